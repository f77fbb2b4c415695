import { unpack } from "./data.js";
import { Network } from "./network.js";
import { Tiling } from "./tiling.js";

/**
 * A map as the shapes that the program describes. Neighbouring nodes are about one unit apart. Both classes
 * have the same methods, so that nothing else need know which it has.
 * @typedef {Tiling | Network} Scene
 *
 * @typedef {[number, number]} Position In the units of the scene, with y downwards.
 * @typedef {{ label: string, colour: string }} TerrainBand
 * @typedef {{ step: [number, number], spot: Position }} Fault The indexes of a path's first illegal step.
 * @typedef {{ g: string, h: string, f: string, colour: string }} Values
 */

/**
 * @param {any} data As the program wrote it.
 * @returns {Promise<Scene>}
 */
export function loadScene(data) {
  return (data.shape === "tiling" ? Tiling : Network).load(data);
}

/**
 * The places along a path. A faulty one may leave the map.
 * @param {string | ArrayBuffer} packed
 * @returns {Promise<Position[]>}
 */
export async function loadPath(packed) {
  const numbers = new Float32Array(await unpack(packed));
  return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}
