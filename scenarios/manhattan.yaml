# What happens to A* with the Manhattan heuristic once diagonal moves are allowed?
# It overestimates, so it expands fewer nodes but promises only a factor of sqrt 2.
# With `moves: 4` it is admissible, and every path is optimal again.
moves: 8
instances:
  - generate: {kind: random, width: 256, density: 0.2, seed: 1}
    random: {count: 200}
variants:
  - algorithm: astar
    heuristic: [octile, manhattan]
    open_list: heap                  # pinned, or the times would compare queues
