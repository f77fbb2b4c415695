import { Tiling } from "../page/tiling.js";

/**
 * A map and its ends, in one of the forms that harness/views/play/map_query.hpp lists.
 * @typedef {object} MapRequest
 * @property {{ instance: number, query: number }} [row]
 * @property {{ columns: number, rows: number, multipliers: number[], cells: string }} [grid]
 * @property {{ kind: string, width: number, height: number, seed: number }} [generate]
 * @property {Record<string, string>} [rules]
 * @property {number[]} [ends] Nodes.
 *
 * @typedef {{ suite?: number, options?: Record<string, string> }} Choice One of the suite's variants, or options.
 * @typedef {{ map: MapRequest, variants: Choice[] }} Sketch All that the user has drawn and chosen.
 */

/**
 * Whether the user can paint on it. A request has a byte for each cell, which limits the multipliers.
 * @param {import("../page/scene.js").Scene} scene
 * @returns {scene is Tiling}
 */
export function isDrawable(scene) {
  return scene instanceof Tiling && scene.exact.length === 0;
}

const hexDigits = new TextEncoder().encode("0123456789abcdef");

/**
 * @param {{ columns: number, rows: number, multipliers: number[], cells: Uint8Array }} tiles
 * @returns {NonNullable<MapRequest["grid"]>}
 */
export function gridOf({ columns, rows, multipliers, cells }) {
  const digits = new Uint8Array(2 * cells.length);
  for (let i = 0; i < cells.length; i++) {
    digits[2 * i] = hexDigits[cells[i] >> 4];
    digits[2 * i + 1] = hexDigits[cells[i] & 15];
  }
  return { columns, rows, multipliers, cells: new TextDecoder().decode(digits) };
}

/**
 * Open ground, with an end towards each side.
 * @param {number} columns
 * @param {number} rows
 * @param {(x: number, y: number) => boolean} isWall
 * @returns {MapRequest}
 */
export function plainMap(columns, rows, isWall = () => false) {
  const isOpen = (/** @type {number} */ node) => !isWall(node % columns, Math.floor(node / columns));
  const cells = Uint8Array.from({ length: columns * rows }, (_, node) => Number(isOpen(node)));
  const [middle, inset] = [Math.floor(rows / 2) * columns, Math.floor(columns / 8)];
  const ends = [middle + inset, middle + columns - 1 - inset];
  return { grid: gridOf({ columns, rows, multipliers: [1], cells }), ends };
}

/** A cup that opens towards the start. With these ends, a heuristic that overestimates misses the best path. */
export function firstMap() {
  const cup = plainMap(32, 20, (x, y) => x >= 13 && x <= 20 && y >= 4 && y <= 14 && (x === 20 || y === 4 || y === 14));
  return { ...cup, ends: [14 * 32 + 4, 6 * 32 + 27] };
}

const mostUndos = 200;

/** The sketch as it is and as it was. The present one outlasts a reload of its tab. */
export class SketchHistory {
  /** @param {Sketch} opening */
  constructor(opening) {
    const kept = sessionStorage.getItem(location.pathname);
    /** @type {Sketch[]} They are never changed, so they share what they have in common. */
    this.sketches = [kept ? JSON.parse(kept) : opening];
    this.at = 0;
    addEventListener("pagehide", () => sessionStorage.setItem(location.pathname, JSON.stringify(this.present)));
  }

  get present() {
    return this.sketches[this.at];
  }

  /** @param {Sketch} sketch */
  add(sketch) {
    this.sketches = [...this.sketches.slice(Math.max(0, this.at + 1 - mostUndos), this.at + 1), sketch];
    this.at = this.sketches.length - 1;
  }

  /** @param {number} steps Negative to undo. */
  canGo(steps) {
    return this.at + steps >= 0 && this.at + steps < this.sketches.length;
  }
}
