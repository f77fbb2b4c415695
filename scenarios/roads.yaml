# What helps on a road graph: coordinates, landmarks, searching from both ends, or a hierarchy?
# The files are in the DIMACS format. The USA graphs run the same way, gzipped as they come.
instances:
  - graph: maps/town.gr
    coordinates: maps/town.co
    queries: maps/town.p2p
variants:
  - algorithm: [dijkstra, bidirectional-dijkstra, hierarchy]
  - algorithm: astar
    heuristic: [euclidean, landmarks]
