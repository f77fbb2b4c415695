# How much does a heuristic save over Dijkstra, and on which maps?
# It saves most in open country, and least in a maze, where the straight line says little.
# Afterwards, see each kind of map: starbench table RESULTS --by group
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
  - algorithm: [dijkstra, astar]
