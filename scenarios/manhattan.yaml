# What happens to A* with the Manhattan heuristic once diagonal moves are allowed?
# With 4 moves it is exact on open ground. With 8 it overestimates, and promises only a factor of sqrt 2.
instances:
  - generate: {kind: random, width: 256, density: 0.2, seed: 1}
    random: {count: 200}
    moves: 4
    group: 4-moves
  - generate: {kind: random, width: 256, density: 0.2, seed: 1}
    random: {count: 200}
    moves: 8
    group: 8-moves
variants:
  - algorithm: astar
    heuristic: [octile, manhattan]
    open_list: heap                  # pinned, or the times would compare queues
