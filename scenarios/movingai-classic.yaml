# How do the classic searches compare on the MovingAI benchmarks?
# They are slow enough to want a sample. jps is here to link these figures to movingai.yaml's.
# First download a family or more, from the top of the checkout: starbench fetch dao
instances:
  - scen: ../movingai/**/*.scen
    sample: 20                       # rows from each file, evenly spread
variants:
  - algorithm: [bfs, dijkstra, greedy, astar, jps]
  - algorithm: astar
    weight: 1.5
