# What do the searches do on grids small enough to check by hand?
# See one drawn: starbench solve scenarios/worked-grids.yaml --map walls-cut-corners --query 0
instances:
  - name: walls-cut-corners          # the shortest path costs 208
    group: cut-corners
    moves: 8-cut-any
    costs: [10, 14]
    grid: &walls |
      ...@....
      ...@....
      .@.@....
      .@.@.@..
      .@...@..
      .@...@..
      @@@@@@..
      ........
    queries: [{start: [0, 5], goal: [1, 7]}]
  - name: walls                      # 250, once corners cannot be cut
    group: whole-corners
    costs: [10, 14]
    grid: *walls
    queries: [{start: [0, 5], goal: [1, 7]}]
  - name: open-5x5                   # costs 8; Dijkstra expands 24 nodes, and A* with Manhattan 8
    group: open-4-moves
    moves: 4
    generate: {kind: random, width: 5, density: 0}
    queries: [{start: [0, 0], goal: [4, 4]}]
  - name: open-200x120               # A* with octile expands 199, one for each step of its path
    group: open-8-moves
    generate: {kind: random, width: 200, height: 120, density: 0}
    queries: [{start: [0, 0], goal: [199, 119]}]
variants:
  - algorithm: dijkstra
  - algorithm: astar
    heuristic: [manhattan, octile]
