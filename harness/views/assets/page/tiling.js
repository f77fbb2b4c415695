import { unpack } from "./data.js";
import { labelledScale } from "./surface.js";
import { drawTiles } from "./tiles.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./surface.js").Surface} Surface */

const wallColour = 0x828b9b;
/** A search over dear ground is as grey as the usual wall. */
const wallColourOnTerrain = 0x434b5a;

/** Rows of equal tiles, one for each node. Its fields are those of harness/core/space/scene.hpp. */
export class Tiling {
  /** @param {any} data As the program wrote it. */
  static async load(data) {
    const [cells, exact] = await Promise.all([data.cells, data.exact ?? new ArrayBuffer(0)].map(unpack));
    return new Tiling(data, new Uint8Array(cells), new Float32Array(exact));
  }

  /**
   * @param {any} data
   * @param {Uint8Array} cells 0 is a wall; any other value k has the cost `multipliers[k - 1]`.
   * @param {Float32Array} exact By node, on a map with too many multipliers for that; otherwise empty.
   */
  constructor(data, cells, exact) {
    this.exact = exact;
    this.cells = cells;
    /** Whoever changes `cells` adds one to this. */
    this.version = 0;
    this.size = cells.length;
    /** @type {number} */ this.width = data.width;
    /** @type {number} */ this.height = data.height;
    /** @type {number} */ this.columns = data.columns;
    /** @type {number} */ this.rows = data.rows;
    /** @type {number[]} */ this.multipliers = data.multipliers;
    /** @type {import("./scene.js").TerrainBand[]} */ this.terrain = data.terrain;
    /** @type {Position} */ this.origin = data.origin;
    /** @type {Position} */ this.pitch = data.pitch;
    /** @type {Position} */ this.stagger = data.stagger;
    /** @type {Position} */ this.anchor = data.anchor;
    /** @type {Position[]} */ this.outline = data.outline;
    this.staggered = this.stagger.some((shift) => shift !== 0);
    /** Pixels a unit. */
    this.closestScale = 160;
    const colour = (/** @type {number} */ band) => parseInt(this.terrain[band]?.colour.slice(1) ?? "ffffff", 16);
    /** @type {number[]} By cell value. */
    this.groundColours = [this.terrain.length > 0 ? wallColourOnTerrain : wallColour, ...data.bands.map(colour)];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Position}
   */
  centre(x, y) {
    const { origin, pitch, stagger } = this;
    return [origin[0] + x * pitch[0] + (y & 1) * stagger[0], origin[1] + y * pitch[1] + (x & 1) * stagger[1]];
  }

  /** @param {number} node */
  centreOf(node) {
    return this.centre(node % this.columns, Math.floor(node / this.columns));
  }

  /**
   * Where a path through the node passes, which may be a corner of its tile.
   * @param {number} node
   * @returns {Position}
   */
  positionOf(node) {
    const place = this.centreOf(node);
    place[0] += this.anchor[0];
    place[1] += this.anchor[1];
    return place;
  }

  /**
   * The tile at a place, which is the one with the nearest centre; -1 for none.
   * @param {Position} place
   */
  nodeAt(place) {
    const [column, row] = place.map((at, axis) => Math.round((at - this.origin[axis]) / this.pitch[axis]));
    let [nearest, least] = [-1, Infinity];
    for (let y = row - 1; y <= row + 1; y++) {
      for (let x = column - 1; x <= column + 1; x++) {
        const centre = this.centre(x, y);
        const distance = Math.hypot(centre[0] - place[0], centre[1] - place[1]);
        const inside = x >= 0 && y >= 0 && x < this.columns && y < this.rows;
        if (distance < least) [nearest, least] = [inside ? y * this.columns + x : -1, distance];
      }
    }
    return nearest;
  }

  /** @param {number} node */
  nodeName(node) {
    return `[${node % this.columns}, ${Math.floor(node / this.columns)}]`;
  }

  /**
   * What it costs to be there; 0 for a wall.
   * @param {number} node
   */
  multiplierAt(node) {
    return this.cells[node] === 0 ? 0 : this.exact[node] || this.multipliers[this.cells[node] - 1];
  }

  /**
   * The columns and rows that a surface shows, less the last of each.
   * @param {Surface} surface
   */
  tilesShown({ box }) {
    const { origin, pitch } = this;
    const reach = this.staggered ? 1.2 : 0.5;
    return {
      left: Math.max(0, Math.ceil((box.left - origin[0]) / pitch[0] - reach)),
      top: Math.max(0, Math.ceil((box.top - origin[1]) / pitch[1] - reach)),
      right: Math.min(this.columns, Math.ceil((box.right - origin[0]) / pitch[0] + reach)),
      bottom: Math.min(this.rows, Math.ceil((box.bottom - origin[1]) / pitch[1] + reach)),
    };
  }

  /**
   * Calls `visit` with each node in view, until it returns false.
   * @param {Surface} surface
   * @param {(node: number) => boolean} visit
   */
  eachShown(surface, visit) {
    const { left, top, right, bottom } = this.tilesShown(surface);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) if (!visit(row * this.columns + column)) return;
    }
  }

  /** @param {Position[]} path */
  linesOf(path) {
    return [path];
  }

  /**
   * Draws the map, with whatever `drawLines` draws in its proper layer.
   * @param {Surface} surface
   * @param {import("./colours.js").Tint} tint
   * @param {() => void} drawLines
   */
  draw(surface, tint, drawLines) {
    drawTiles(surface, this, tint);
    drawLines();
  }

  /**
   * How to show a search's tree: the lines' width, or 0 for none, and whether its nodes need dots to be seen.
   * @param {Surface} surface
   * @param {boolean} isSparse
   */
  treeStyle({ scale }, isSparse) {
    return { width: isSparse || scale >= 14 ? 1 : 0, faint: !isSparse, dots: isSparse && scale < 9 };
  }

  /** @param {Surface} surface */
  ringRadius({ scale }) {
    return Math.min(scale / 2, 11);
  }

  /**
   * Where the badge of an end stands. In a large tile it steps aside, for what is written there.
   * @param {{ scale: number }} surface
   * @param {Position} end
   * @returns {Position}
   */
  badgePlace({ scale }, [x, y]) {
    const centred = this.anchor.every((offset) => offset === 0);
    return [scale < labelledScale || !centred ? x : x - 0.5 + 11 / scale, y];
  }

  /**
   * Writes g, h and f at each node, if the view is close enough.
   * @param {Surface} surface
   * @param {(node: number) => import("./scene.js").Values | null} valuesAt
   */
  writeValues(surface, valuesAt) {
    const { scale } = surface;
    if (scale < 52) return;
    const inset = this.staggered ? 0.8 : 1;
    this.eachShown(surface, (node) => {
      const values = valuesAt(node);
      if (!values) return true;
      const [x, y] = this.centreOf(node);
      const style = { colour: values.colour, room: scale * inset - 4, halo: "#ffffffa0" };
      surface.write(values.f, [x, y - 0.3], { ...style, size: Math.min(14, scale / 5), weight: 600 });
      const size = Math.min(12, scale / 6.5);
      surface.write(`${values.g}  ${values.h}`, [x, y + 0.33 * inset], { ...style, size });
      return true;
    });
  }
}
