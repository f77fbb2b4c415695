# How do the fastest optimal searches compare on every query of the MovingAI benchmarks?
# First download a family or more, from the top of the checkout: starbench fetch dao
# If you have the files already, point `scen` at them.
instances:
  - scen: ../movingai/**/*.scen
variants:
  - algorithm: [jps, jps-plus, hierarchy]
