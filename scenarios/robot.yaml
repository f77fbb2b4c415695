# How much longer is the route for a wider robot?
# The cart does not fit through the narrow door. Queries are in metres, in the map's world frame.
instances:
  - map: maps/office.yaml
    group: small-robot
    robot_radius: 0.1
    frame: world
    queries: &errands
      - {start: [-2.0, 1.5], goal: [2.0, 1.5]}
      - {start: [-2.0, 1.5], goal: [2.0, -1.3]}
  - map: maps/office.yaml
    group: cart
    robot_radius: 0.3
    frame: world
    queries: *errands
variants:
  - algorithm: [dijkstra, astar, jps]
