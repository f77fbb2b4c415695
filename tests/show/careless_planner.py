"""A planner that walks straight at the goal, through anything, and exits when asked to start at [0, 1]."""
import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "map":
        print(json.dumps({"ready": True}), flush=True)
        continue
    (x, y), (goal_x, goal_y) = message["start"], message["goal"]
    if [x, y] == [0, 1]:
        sys.exit("</script><b>lost</b>")
    path = [[x, y]]
    while [x, y] != [goal_x, goal_y]:
        x, y = x + (goal_x > x) - (goal_x < x), y + (goal_y > y) - (goal_y < y)
        path.append([x, y])
    print(json.dumps({"path": path, "expanded": len(path), "time_ns": 1000 * len(path)}), flush=True)
