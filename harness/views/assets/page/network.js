import { arcLine, drawArcs, writeWeights } from "./arcs.js";
import { unpack } from "./data.js";
import { drawNodes, nodeRadius, writeNames } from "./nodes.js";
import { labelledScale } from "./surface.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./surface.js").Surface} Surface */

/** Dots for nodes, and lines between them. See Tiling for what the methods are for. */
export class Network {
  /** @param {any} data As the program wrote it. */
  static async load(data) {
    const [places, arcs, weights] = await Promise.all([data.places, data.arcs, data.weights].map(unpack));
    return new Network(data, new Float32Array(places), new Uint32Array(arcs), new Float64Array(weights));
  }

  /**
   * @param {any} data
   * @param {Float32Array} places x and y, by node.
   * @param {Uint32Array} arcs From and to, by arc.
   * @param {Float64Array} weights
   */
  constructor(data, places, arcs, weights) {
    this.places = places;
    this.arcs = arcs;
    this.weights = weights;
    this.size = places.length / 2;
    /** @type {number} */ this.width = data.width;
    /** @type {number} */ this.height = data.height;
    /** @type {boolean} */ this.directed = data.directed;
    /** @type {string[]} Empty when the nodes are numbered from 1. */ this.names = data.names;
    /** @type {import("./scene.js").TerrainBand[]} */ this.terrain = [];
    this.closestScale = 5000;
    /** Each of its nodes is worth a shape of its own, however far the view. */
    this.isSmall = this.size <= 1000;
    /** @type {Map<number, number[]>} In a small one, the y of the nodes at each x. */
    this.columns = new Map();
    for (let node = 0; this.isSmall && node < this.size; node++) {
      const [x, y] = this.positionOf(node);
      this.columns.set(x, [...(this.columns.get(x) ?? []), y]);
    }
  }

  /**
   * @param {number} node
   * @returns {Position}
   */
  positionOf(node) {
    return [this.places[2 * node], this.places[2 * node + 1]];
  }

  /**
   * The nearest node within `reach`; -1 for none.
   * @param {Position} place
   * @param {number} reach
   */
  nodeAt([x, y], reach) {
    let nearest = -1;
    for (let node = 0, least = reach ** 2; node < this.size; node++) {
      const squared = (this.places[2 * node] - x) ** 2 + (this.places[2 * node + 1] - y) ** 2;
      if (squared < least) [nearest, least] = [node, squared];
    }
    return nearest;
  }

  /** @param {number} node */
  nodeName(node) {
    return this.names[node] ?? String(node + 1);
  }

  multiplierAt() {
    return 1;
  }

  /**
   * @param {Surface} surface
   * @param {(node: number) => boolean} visit
   */
  eachShown(surface, visit) {
    const { places } = this;
    const { left, top, right, bottom } = surface.box;
    for (let node = 0; node < this.size; node++) {
      const x = places[2 * node];
      const y = places[2 * node + 1];
      if (x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1 && !visit(node)) return;
    }
  }

  /**
   * Whether the view is close enough for names, weights and arrows. A small graph is nothing without them.
   * @param {{ scale: number }} surface
   */
  isLabelled({ scale }) {
    return scale >= (this.size <= 40 ? 12 : labelledScale);
  }

  /** @param {Position[]} path */
  linesOf(path) {
    return path.slice(1).map((to, i) => arcLine(this, path[i], to));
  }

  /**
   * @param {Surface} surface
   * @param {import("./colours.js").Tint} tint
   * @param {() => void} drawLines
   */
  draw(surface, tint, drawLines) {
    drawArcs(surface, this);
    // Specks would hide a path, while named nodes should stand on top of it.
    if (!this.isLabelled(surface)) {
      drawNodes(surface, this, tint);
      return drawLines();
    }
    drawLines();
    drawNodes(surface, this, tint);
    writeNames(surface, this);
    writeWeights(surface);
  }

  /** @param {Surface} surface */
  treeStyle(surface) {
    return { width: this.isLabelled(surface) ? 3 : 1, faint: false, dots: false };
  }

  /** @param {Surface} surface */
  ringRadius(surface) {
    return nodeRadius(surface) + 3;
  }

  /**
   * @param {{ scale: number }} surface
   * @param {Position} end
   * @returns {Position}
   */
  badgePlace(surface, [x, y]) {
    const aside = this.isLabelled(surface) ? (nodeRadius(surface) + 4) / surface.scale : 0;
    return [x - aside, y - aside * 0.6];
  }

  /**
   * Where there is no room for all three it writes f alone.
   * @param {Surface} surface
   * @param {(node: number) => import("./scene.js").Values | null} valuesAt
   */
  writeValues(surface, valuesAt) {
    if (!this.isLabelled(surface)) return;
    this.eachShown(surface, (node) => {
      const values = valuesAt(node);
      if (!values) return true;
      const { g, h, f, colour } = values;
      const style = { size: 11, colour, halo: "#fff" };
      [[`${g}  ${h}  ${f}`], [g, h, f], [f]].some((lines) =>
        surface.labels.beside(lines, this.positionOf(node), nodeRadius(surface), style),
      );
      return true;
    });
  }
}
