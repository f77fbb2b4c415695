# Which admissible heuristic is best on an 8-move grid?
# A tighter one expands fewer nodes. Landmarks know about walls, and pay for it in preprocessing.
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
    heuristic: [zero, chebyshev, euclidean, octile, landmarks]
    open_list: heap                  # pinned, or the times would compare queues
