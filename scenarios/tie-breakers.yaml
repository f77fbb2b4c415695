# On an open map, where many paths are equally short, how much does the tie-breaker matter?
# The first six only order equal f values. The last two change h, and so give up optimality.
instances:
  - generate: {kind: random, width: 256, density: 0}
    random: {count: 100}
    group: empty
  - generate: {kind: random, width: 256, density: 0.05, seed: 1}
    random: {count: 100}
    group: scattered
variants:
  - algorithm: astar
    tie_break: [high-g, low-g, fifo, lifo, random, cross, scale-h, add-cross]
    open_list: heap                  # pinned, or the times would compare queues
