// Runs a finder of the npm package `pathfinding` as a planner: node adapter.mjs FINDER [HEURISTIC]
import { createInterface } from "node:readline";
import PF from "pathfinding";

const [finderName, heuristicName] = process.argv.slice(2);
const Finder = Reflect.get(PF, finderName);
const heuristic = heuristicName && Reflect.get(PF.Heuristic, heuristicName);
if (!Finder || (heuristicName && !heuristic)) throw new Error("pathfinding has no such finder or heuristic");

/** @type {Record<string, number>} */
const diagonalMovements = {
  4: PF.DiagonalMovement.Never,
  8: PF.DiagonalMovement.OnlyWhenNoObstacles,
  "8-cut-one": PF.DiagonalMovement.IfAtMostOneObstacle,
  "8-cut-any": PF.DiagonalMovement.Always,
};

/** @type {number[][]} */
let walls = [];
let finder;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  let reply;
  if (message.type === "query") {
    // A search leaves its marks in the grid, so each needs a new one.
    const grid = new PF.Grid(walls);
    const began = process.hrtime.bigint();
    const path = finder.findPath(...message.start, ...message.goal, grid);
    reply = { path, time_ns: Number(process.hrtime.bigint() - began) };
  } else if (message.moves === "4" || message.diagonal / message.straight === Math.SQRT2) {
    walls = message.rows.map((/** @type {string} */ row) => [...row].map((cell) => Number(cell === "@")));
    finder = new Finder({ diagonalMovement: diagonalMovements[message.moves], heuristic });
    reply = { ready: true };
  } else {
    reply = { ready: false, reason: "pathfinding knows only costs: octile" };
  }
  console.log(JSON.stringify(reply));
}
