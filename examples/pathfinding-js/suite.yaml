# Do the finders of the npm package `pathfinding` return shortest paths? Run `npm install` here first.
name: pathfinding-js
moves: 8-cut-one    # The rule of its default jump point finder.

instances:
  - generate: {kind: random, width: 32, height: 32, seed: 1}
    random: {count: 500, seed: 1}

variants:
  - {name: astar, command: [node, adapter.mjs, AStarFinder]}
  - {name: bi-dijkstra, command: [node, adapter.mjs, BiDijkstraFinder]}
  - {name: jps, command: [node, adapter.mjs, JumpPointFinder]}
  - {name: jps-octile, command: [node, adapter.mjs, JumpPointFinder, octile]}
