# How much path length does weighted A* give up for its speed?
# A weight of w promises a path within w times the shortest. Compare that with the cost ratios.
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
    weight: [1, 1.1, 1.25, 1.5, 2, 5]
    open_list: heap                  # pinned, or the times would compare queues
  - algorithm: greedy
    open_list: heap
