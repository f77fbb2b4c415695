# What do the heuristic and the tie-breaker each save, and which variants still find the shortest path?
name: demo
instances:
  - generate: {kind: cave, width: 160, height: 120, seed: 3}
    random: {count: 60}
    group: cave
  - generate: {kind: rooms, width: 127, height: 127, seed: 1}
    random: {count: 60}
    group: rooms
  - generate: {kind: random, width: 128, height: 128, density: 0.05, seed: 1}
    random: {count: 60}
    group: field
variants:
  - algorithm: dijkstra
    open_list: heap                  # one open list throughout, so that times compare the searches
  - algorithm: astar                 # lists sweep: 3 heuristics x 2 tie-breakers
    heuristic: [euclidean, octile, manhattan]
    tie_break: [high-g, low-g]
    open_list: heap
  - algorithm: greedy
    open_list: heap
