"""A planner with the search fault that its argument names, or with none. A second may follow a `+`."""
import heapq
import itertools
import json
import math
import random
import sys

FAULT, _, SECOND_FAULT = sys.argv[1].partition("+")
OPEN_SIDES = {"4": 3, "8": 2, "8-cut-one": 1, "8-cut-any": 0}
DIRECTIONS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


class Planner:
    def __init__(self, message):
        self.cells = {(x, y) for y, row in enumerate(message["rows"]) for x, c in enumerate(row) if c == "."}
        if FAULT == "swapped-axes":
            self.cells = {(y, x) for x, y in self.cells}
        if FAULT == "word-boundary":
            self.cells = {(x, y) for x, y in self.cells if x < 64}
        self.moves = {"corner-rule-mismatch": "8-cut-one", "diagonal-wall-leak": "8-cut-any",
                      "four-moves": "4", "two-faults": "4", "four-moves-near": "4",
                      "like-a-game": "8-cut-any",
                      "one-rule-looser": "8-cut-one" if message["moves"] == "8" else "8-cut-any",
                      }.get(FAULT, message["moves"])
        self.straight = message["straight"]
        self.diagonal = self.straight if FAULT == "unit-diagonals" else message["diagonal"]
        self.weights = None if FAULT == "ignores-weights" else message.get("weights")
        self.lightest = min(map(self.weight, self.cells), default=1)
        self.closed = set()

    def weight(self, cell):
        return self.weights[cell[1]][cell[0]] if self.weights else 1

    def steps(self, cell, directions=DIRECTIONS):
        x, y = cell
        for dx, dy in directions:
            sides = ((x + dx, y) in self.cells) + ((x, y + dy) in self.cells)
            if (x + dx, y + dy) in self.cells and not (dx and dy and sides < OPEN_SIDES[self.moves]):
                mean = (self.weight(cell) + self.weight((x + dx, y + dy))) / 2
                weight = self.weight((x + dx, y + dy)) if FAULT in ("enter", "like-a-game") else mean
                yield (x + dx, y + dy), weight * (self.diagonal if dx and dy else self.straight)

    def pruned_directions(self, cell, parent):
        """Jump point search's pruning as it is where corners may be cut."""
        if FAULT != "jps-wrong-corner-rule" or parent is None:
            return DIRECTIONS
        dx, dy = cell[0] - parent[0], cell[1] - parent[1]
        if dx and dy:
            natural, forced = [(dx, dy), (dx, 0), (0, dy)], {(-dx, 0): (-dx, dy), (0, -dy): (dx, -dy)}
        else:
            natural, forced = [(dx, dy)], {(dy, dx): (dx + dy, dy + dx), (-dy, -dx): (dx - dy, dy - dx)}
        return natural + [to for (x, y), to in forced.items() if (cell[0] + x, cell[1] + y) not in self.cells]

    def estimate(self, cell, start, goal):
        dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        if FAULT in ("manhattan-with-diagonals", "cell-cost-below-one"):
            return dx + dy
        if FAULT == "inconsistent-h-no-reopening":
            return dx + dy if cell == (1, 0) else 0
        octile = self.lightest * (min(dx, dy) * self.diagonal + abs(dx - dy) * self.straight)
        if FAULT == "cross-product-tiebreak":
            return octile + 0.001 * abs(dx * abs(start[1] - goal[1]) - dy * abs(start[0] - goal[0]))
        return octile

    def settle(self, start, goal, parents, guided=True):
        """Yields each cell as it is closed."""
        closed = self.closed if FAULT == "stale-closed-set" else set()
        best, order = {start: 0}, itertools.count(0, -1)
        parents[start] = None
        queue = [(0, 0, start)]
        while queue:
            cell = heapq.heappop(queue)[-1]
            if cell in closed and cell != start:
                continue
            closed.add(cell)
            yield cell
            for to, cost in self.steps(cell, self.pruned_directions(cell, parents[cell])):
                is_better = best[cell] + cost < best.get(to, math.inf) - 1e-9
                is_frozen = to in closed or (FAULT == "open-node-never-improved" and to in best)
                if is_better and not is_frozen:
                    best[to], parents[to] = best[cell] + cost, cell
                    h = self.estimate(to, start, goal) if guided else 0
                    heapq.heappush(queue, (round(best[to] + h, 9), next(order), to))

    def first_meeting(self, start, goal):
        ahead, behind, seen = {}, {}, (set(), set())
        for pair in zip(self.settle(start, goal, ahead, False), self.settle(goal, start, behind, False)):
            for side, cell in enumerate(pair):
                seen[side].add(cell)
                if cell in seen[1 - side]:
                    return trace(ahead, cell) + trace(behind, cell)[-2::-1]
        return None

    def find_path(self, start, goal):
        if FAULT == "bidirectional-dijkstra-early-stop":
            return self.first_meeting(start, goal)
        if FAULT == "beeline":
            return [start, goal]
        if (FAULT == "flaky" and random.random() < 0.1) or (FAULT == "four-moves-near" and goal[0] > 30):
            return None
        if SECOND_FAULT == "loses" and (start[0] + goal[1]) % 4 == 0:
            return None
        if SECOND_FAULT == "garbles" and (start[0] + goal[1]) % 4 == 0:
            return [start, (-5, -5), goal]
        parents = {}
        for cell in self.settle(start, goal, parents):
            if cell == goal and not (FAULT in ("start-equals-goal", "two-faults") and cell == start):
                return trace(parents, cell)
        if FAULT == "unreachable-goal":
            return trace(parents, min(parents, key=lambda cell: math.dist(cell, goal)))
        return None


def trace(parents, cell):
    path = [cell]
    while parents[path[-1]] is not None:
        path.append(parents[path[-1]])
    return path[::-1]


REWRITES = {"reversed": lambda path: path[::-1], "no-start": lambda path: path[1:],
            "any-angle": lambda path: path[:1] + path[2:] if len(path) > 2 and is_bent(*path[:3]) else path}


def is_bent(a, b, c):
    return sorted((abs(a[0] - c[0]), abs(a[1] - c[1]))) == [1, 2]


remembered = {}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "map":
        planner = Planner(message)
        reply = {"ready": True, "weights": True}
    else:
        ends = tuple(message["start"]), tuple(message["goal"])
        path = planner.find_path(*ends)
        if FAULT == "cache-outlives-map":
            path = remembered.setdefault(ends, path)
        reply = {"path": path and REWRITES.get(FAULT, list)(path)}
    print(json.dumps(reply), flush=True)
