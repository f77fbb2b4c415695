# Which standard container makes the best open list, and how far are they from a tuned one?
# All expand the same nodes in the same order, so only the time differs.
repetitions: 3
instances:
  - generate: {kind: cave, width: 256, seed: 1}
    random: {count: 50}
    group: cave
  - generate: {kind: rooms, width: 255, seed: 1}
    random: {count: 50}
    group: rooms
  - generate: {kind: maze, width: 254, corridor: 4, seed: 1}
    random: {count: 50}
    group: maze
variants:
  - algorithm: astar
    open_list: [std-priority-queue, std-make-heap, std-multimap, heap, auto]
