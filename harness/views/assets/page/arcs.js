import { cssColour } from "./colours.js";
import { numberText } from "./data.js";
import { nodeRadius } from "./nodes.js";
import { Specks } from "./specks.js";
import { resizeCanvas } from "./surface.js";

/** @typedef {import("./network.js").Network} Network */
/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./surface.js").Surface} Surface */

/**
 * All the arcs between two nodes.
 * @typedef {object} Street
 * @property {Position[]} line
 * @property {number[]} there The weights of those that follow the line, cheapest first and each once.
 * @property {number[]} back
 */

export const arcColour = "#a9b1bf";
const faintArcColour = 0xd3d8e0;

/**
 * The line for an arc. Between nodes of one column it bows out, if there are others in between to miss.
 * @param {Network} network
 * @param {Position} from
 * @param {Position} to
 * @returns {Position[]}
 */
export function arcLine(network, from, to) {
  const drop = to[1] - from[1];
  const isBetween = (/** @type {number} */ y) => (y - from[1]) * (to[1] - y) > 0;
  if (from[0] !== to[0] || !network.columns.get(from[0])?.some(isBetween)) return [from, to];
  const bow = Math.min(0.7, 0.22 * Math.abs(drop));
  return Array.from({ length: 17 }, (_, i) => [
    from[0] + bow * Math.sin((Math.PI * i) / 16),
    from[1] + (drop * i) / 16,
  ]);
}

/**
 * The place `share` of the way along a line of equal pieces.
 * @param {Position[]} line
 * @param {number} share
 * @returns {Position}
 */
function along(line, share) {
  const at = share * (line.length - 1);
  const piece = Math.min(Math.floor(at), line.length - 2);
  const [[x0, y0], [x1, y1]] = [line[piece], line[piece + 1]];
  return [x0 + (x1 - x0) * (at - piece), y0 + (y1 - y0) * (at - piece)];
}

/**
 * @param {Surface} surface
 * @param {Position[]} line
 * @returns {Position[]}
 */
function arrowHead(surface, line) {
  const [from, to] = [line[0], line[line.length - 1]];
  const share = 1 - (nodeRadius(surface) + 4) / surface.scale / Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [[x, y], behind] = [along(line, Math.max(share, 0.5)), along(line, Math.max(share, 0.5) - 0.01)];
  const heading = Math.atan2(y - behind[1], x - behind[0]);
  /** @type {(turn: number) => Position} */
  const barb = (turn) => [
    x - (8 / surface.scale) * Math.cos(heading + turn),
    y - (8 / surface.scale) * Math.sin(heading + turn),
  ];
  return [barb(0.45), [x, y], barb(-0.45)];
}

/**
 * @param {Surface} surface
 * @param {Network} network
 */
function streetsShown({ box }, network) {
  const { arcs, places, weights, size, directed } = network;
  /** @type {Map<number, Street>} */
  const streets = new Map();
  /** @type {(a: number, b: number, least: number, most: number) => boolean} */
  const misses = (a, b, least, most) => Math.max(a, b) < least - 1 || Math.min(a, b) > most + 1;
  for (let arc = 0; arc < weights.length; arc++) {
    const low = Math.min(arcs[2 * arc], arcs[2 * arc + 1]);
    const high = Math.max(arcs[2 * arc], arcs[2 * arc + 1]);
    if (misses(places[2 * low], places[2 * high], box.left, box.right)) continue;
    if (misses(places[2 * low + 1], places[2 * high + 1], box.top, box.bottom)) continue;
    const street = streets.get(low * size + high) ?? {
      line: arcLine(network, network.positionOf(low), network.positionOf(high)),
      there: [],
      back: [],
    };
    streets.set(low * size + high, street);
    const sides = !directed ? [street.there, street.back] : [arcs[2 * arc] === low ? street.there : street.back];
    for (const side of sides) {
      if (!side.includes(weights[arc])) side.push(weights[arc]);
      side.sort((a, b) => a - b);
    }
  }
  return [...streets.values()];
}

/**
 * The ways along a street that need an arrow and a weight of their own. It has none if both are alike.
 * @param {Street} street
 */
function oneWays({ line, there, back }) {
  if (String(there) === String(back)) return [];
  const ways = [
    { line, weights: there },
    { line: [...line].reverse(), weights: back },
  ];
  return ways.filter(({ weights }) => weights.length > 0);
}

/**
 * @param {Surface} surface
 * @param {Network} network
 */
function plotArcs(surface, { arcs, places }) {
  const specks = new Specks(surface, 1);
  for (let end = 0; end < arcs.length; end += 2) {
    const x = places[2 * arcs[end]];
    const y = places[2 * arcs[end] + 1];
    const across = places[2 * arcs[end + 1]] - x;
    const down = places[2 * arcs[end + 1] + 1] - y;
    const steps = Math.ceil(Math.max(Math.abs(across), Math.abs(down)) * surface.scale);
    for (let i = 0; i < steps; i++)
      specks.put(x + (across * i) / steps, y + (down * i) / steps, faintArcColour);
  }
  specks.show();
}

/** The arcs as last drawn. A road map has too many to draw again for each panel and frame. */
const arcLayer = {
  canvas: document.createElement("canvas"),
  network: {},
  view: "",
  streets: /** @type {Street[]} */ ([]),
};

/**
 * @param {Surface} surface
 * @param {Network} network
 */
export function drawArcs(surface, network) {
  const { context, scale } = surface;
  const view = JSON.stringify([surface.box, context.canvas.width]);
  if (arcLayer.network === network && arcLayer.view === view) {
    return context.drawImage(arcLayer.canvas, 0, 0, surface.width, surface.height);
  }
  Object.assign(context, { fillStyle: "#fff" }).fillRect(0, 0, surface.width, surface.height);
  const areTooMany = scale < 4 && network.weights.length > 20000;
  const streets = areTooMany ? [] : streetsShown(surface, network);
  const lines = streets.map(({ line }) => line);
  if (areTooMany) {
    plotArcs(surface, network);
  } else if (network.isLabelled(surface)) {
    const heads = streets.flatMap(oneWays).map(({ line }) => arrowHead(surface, line));
    surface.stroke([...lines, ...heads], arcColour, 1.5);
  } else {
    surface.stroke(lines, cssColour(faintArcColour), 1 / devicePixelRatio);
  }
  Object.assign(arcLayer, { network, view, streets });
  resizeCanvas(arcLayer.canvas, context.canvas.width, context.canvas.height);
  arcLayer.canvas.getContext("2d")?.drawImage(context.canvas, 0, 0);
}

/**
 * Places along a line, from `share` of the way outwards.
 * @param {Position[]} line
 * @param {number} share
 */
function* placesAlong(line, share) {
  for (let off = 0; off < 0.7; off += 0.04) {
    for (const at of [share - off, share + off]) if (at > 0 && at < 1) yield along(line, at);
  }
}

/**
 * One weight for each street that `drawArcs` has just drawn, or one with an arrow for each way if they differ.
 * Parallel arcs read `3 or 5`.
 * @param {Surface} surface
 */
export function writeWeights(surface) {
  /** @type {(weights: number[], arrow: string, line: Position[], share: number) => void} */
  const write = (weights, arrow, line, share) => {
    const text = weights.slice(0, 3).map(numberText).join(" or ") + (weights.length > 3 ? " or more" : "");
    surface.labels.at(text + arrow, placesAlong(line, share), { size: 12, colour: "#414a5a" });
  };
  for (const street of arcLayer.streets) {
    const ways = oneWays(street);
    if (ways.length < 2) write(ways[0]?.weights ?? street.there, "", street.line, 0.5);
    for (const { line, weights } of ways.length < 2 ? [] : ways) {
      const [[x0, y0], [x1, y1]] = [line[0], line[line.length - 1]];
      const octant = Math.round((4 * Math.atan2(y1 - y0, x1 - x0)) / Math.PI) & 7;
      write(weights, ` ${"→↘↓↙←↖↑↗"[octant]}`, line, 0.68);
    }
  }
}
