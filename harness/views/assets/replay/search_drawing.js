import { cssColour } from "../page/colours.js";
import { linkKind, searchColours } from "./search.js";

/** @typedef {import("../page/scene.js").Position} Position */
/** @typedef {import("../page/scene.js").Scene} Scene */
/** @typedef {import("../page/surface.js").Surface} Surface */
/** @typedef {import("./search.js").Search} Search */

/** More links than this would hide the map, and slow the playing. */
const mostLinks = 3000;
/** For the links and the values of the forward and the backward half. */
const halfColours = ["#1f69b0", "#0b6b4b"];

/**
 * The latest event of each node whose link may be in view, or none if there are too many.
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Search} search
 */
function eventsShown(surface, scene, search) {
  /** @type {number[]} */
  const events = [];
  if (!search.leaps) {
    scene.eachShown(surface, (node) => search.tint(node) < 0 || events.push(...search.eventsAt(node)) <= mostLinks);
    return events.length > mostLinks ? [] : events;
  }
  const { node, origin } = search.events;
  const shows = (/** @type {number} */ event) => event >= 0 && surface.shows(scene.positionOf(node[event]));
  for (let event = 0; event < search.applied; event++) {
    if (search.latest[search.slot(event)] !== event + 1) continue;
    if ((shows(event) || shows(origin[search.queuing(event)])) && events.push(event) > mostLinks) return [];
  }
  return events;
}

/**
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Search} search
 * @param {number[]} events
 */
function drawDots(surface, scene, search, events) {
  /** @type {Map<number, Position[]>} */
  const byColour = new Map();
  for (const event of events) {
    const closed = searchColours[search.backward(event) ? "backward" : "forward"][1];
    const colour = !search.expands(event) || search.again(event) ? search.colours[event + 1] : closed;
    if (!byColour.has(colour)) byColour.set(colour, []);
    byColour.get(colour)?.push(scene.positionOf(search.events.node[event]));
  }
  for (const [colour, places] of byColour) {
    const fill = cssColour(colour);
    surface.context.fillStyle = fill;
    for (const place of places) {
      const [x, y] = surface.pixel(place);
      if (events.length > 300) surface.context.fillRect(x - 1.5, y - 1.5, 3, 3);
      else surface.disc(place, 3, { fill, outline: "#1f4f80", width: 0.75 });
    }
  }
}

/**
 * Joins each node to its parent, by the way that the search went. Where it leaps over cells, this also makes
 * the nodes large enough to see.
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Search} search
 */
export function drawTree(surface, scene, search) {
  const { width, faint, dots } = scene.treeStyle(surface, search.isSparse);
  if (width === 0) return;
  const { node, origin, way } = search.events;
  const events = eventsShown(surface, scene, search);
  /** @type {Position[][][]} Forward and backward, and then the shortcuts of each. */
  const kinds = [[], [], [], []];
  for (const event of events) {
    const queued = search.queuing(event);
    if (queued < 0 || origin[queued] < 0) continue;
    const turn = search.leaps ? way[queued] : linkKind.straight;
    const nodes = turn < 0 ? [node[origin[queued]], node[event]] : [node[origin[queued]], turn, node[event]];
    const kind = Number(search.backward(event)) + (turn === linkKind.shortcut ? 2 : 0);
    kinds[kind].push(...scene.linesOf(nodes.map((one) => scene.positionOf(one))));
  }
  kinds.forEach((lines, kind) => {
    const colour = halfColours[kind % 2] + (faint ? "50" : "90");
    surface.stroke(lines, colour, Math.min(width, kind < 2 ? Infinity : 1.5), kind < 2 ? [] : [2, 4]);
  });
  if (dots) drawDots(surface, scene, search, events);
}

/** @param {number} value */
function briefly(value) {
  return value < 100 ? String(Number(value.toFixed(1))) : value.toFixed(0);
}

/**
 * Writes g, h and f at each node. Those of a backward search are green, and each has a prime.
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Search} search
 */
export function drawValues(surface, scene, search) {
  scene.writeValues(surface, (node) => {
    const shown = search.eventShown(node);
    const event = shown < 0 ? -1 : search.queuing(shown);
    if (event < 0) return null;
    const backward = search.backward(event);
    const text = (/** @type {"g" | "h" | "f"} */ key) =>
      `${key}${backward ? "′" : ""} ${briefly(search.events[key][event])}`;
    return { g: text("g"), h: text("h"), f: text("f"), colour: backward ? halfColours[1] : "#123f6d" };
  });
}
