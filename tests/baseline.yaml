# Has a change made any built-in search expand more nodes or return a longer path? See scripts/baseline.
name: baseline
instances:
  - generate: {kind: random, width: 96, height: 96, seed: 1}
    random: {count: 5, seed: 1}
  - generate: {kind: maze, width: 96, height: 96, seed: 1}
    random: {count: 5, seed: 1}
  - generate: {kind: rooms, width: 96, height: 96, seed: 1}
    random: {count: 5, seed: 1}
  - generate: {kind: cave, width: 96, height: 96, seed: 1}
    random: {count: 5, seed: 1}
variants:
  - algorithm: [bfs, dfs, dijkstra, greedy, astar, bidirectional-dijkstra, bidirectional-astar, jps, jps-plus, hierarchy]
  - {algorithm: astar, heuristic: [manhattan, euclidean, landmarks]}
  - {algorithm: astar, tie_break: [fifo, cross, random, scale-h]}
  - {algorithm: astar, weight: 1.5}
