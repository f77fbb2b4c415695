# How fast can an optimal search be, and how many queries repay its preprocessing?
instances:
  - generate: {kind: cave, width: 256, seed: 1}
    random: {count: 100}
    group: cave
  - generate: {kind: rooms, width: 255, seed: 1}
    random: {count: 100}
    group: rooms
  - generate: {kind: maze, width: 254, corridor: 4, seed: 1}
    random: {count: 100}
    group: maze
variants:
  - algorithm: astar
  - algorithm: astar
    heuristic: landmarks
  - algorithm: [bidirectional-dijkstra, bidirectional-astar, jps, jps-plus, hierarchy]
