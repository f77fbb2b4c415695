import { endBadges } from "../page/routes.js";
import { isDrawable } from "./sketch.js";

/** @typedef {import("../page/tiling.js").Tiling} Tiling */
/** @typedef {import("../page/scene.js").Position} Position */

/**
 * The tiles under a line, each sharing a side with the one before, so that no diagonal step slips through.
 * @param {Tiling} tiling
 * @param {Position} from
 * @param {Position} to
 */
function nodesAlong(tiling, [x0, y0], [x1, y1]) {
  const samples = Math.ceil(4 * Math.hypot(x1 - x0, y1 - y0)) + 1;
  /** @type {Set<number>} */
  const nodes = new Set();
  for (let i = 1; i <= samples; i++) {
    const x = x0 + ((x1 - x0) * i) / samples;
    for (const share of [(i - 1) / samples, i / samples]) nodes.add(tiling.nodeAt([x, y0 + (y1 - y0) * share]));
  }
  nodes.delete(-1);
  return nodes;
}

/** The tool that paints tiles and drags the ends. It changes the scene in place, for every panel to show. */
export class Editor {
  /** @param {import("./controller.js").Controller} controller */
  constructor(controller) {
    this.controller = controller;
    /** @type {number | null} The multiplier to paint, 0 for walls, or null to leave the drag to the camera. */
    this.brush = 0;
    /** Across, in tiles. */
    this.brushSize = 1;
    /** What this drag does: it moves that end, or else paints that cell value. */
    this.end = -1;
    this.value = 0;
    /** @type {Position} */
    this.last = [0, 0];
    this.hasChanged = false;
  }

  get stage() {
    return this.controller.viewer.stage;
  }

  /**
   * 0 for the start or 1 for the goal, if its badge or its node is there; or else -1.
   * @param {Position} place
   */
  endAt(place) {
    const { scene, ends, view } = this.stage;
    const { places, radius } = endBadges(view, scene, ends);
    const pixels = places.map(([x, y]) => Math.hypot(x - place[0], y - place[1]) * view.scale);
    const nearer = Number(pixels[1] < pixels[0]);
    if (pixels[nearer] <= radius + 2) return nearer;
    return this.controller.ends.lastIndexOf(scene.nodeAt(place, 20 / view.scale));
  }

  /** @param {Position} place */
  cursorAt(place) {
    if (this.endAt(place) >= 0) return "grab";
    return this.brush !== null && isDrawable(this.stage.scene) ? "cell" : "move";
  }

  /** @param {Position} place */
  press(place) {
    const { scene } = this.stage;
    this.end = this.endAt(place);
    this.last = place;
    this.hasChanged = false;
    if (this.end >= 0) return true;
    if (this.brush === null || !isDrawable(scene)) return false;
    // A stroke that begins on its own paint rubs it out.
    const first = scene.nodeAt(place);
    const rubs = first >= 0 && scene.multiplierAt(first) === this.brush;
    this.value = scene.multipliers.indexOf(rubs ? 1 : this.brush) + 1;
    this.drag(place);
    return true;
  }

  /** @param {Position} place */
  drag(place) {
    const { scene, view } = this.stage;
    if (this.end >= 0) {
      const node = scene.nodeAt(place, 40 / view.scale);
      if (node < 0 || node === this.controller.ends[this.end] || scene.multiplierAt(node) === 0) return;
      this.controller.ends[this.end] = node;
    } else if (isDrawable(scene)) {
      const { version } = scene;
      for (const node of nodesAlong(scene, this.last, place)) this.dab(scene, node);
      this.last = place;
      if (scene.version === version) return;
    }
    this.hasChanged = true;
    this.controller.takeEdit();
  }

  /**
   * Paints around a tile, but puts no wall on an end.
   * @param {Tiling} tiling
   * @param {number} middle
   */
  dab(tiling, middle) {
    const { columns, rows, cells } = tiling;
    const [x, y] = tiling.centreOf(middle);
    const [column, row] = [middle % columns, Math.floor(middle / columns)];
    const reach = Math.ceil(this.brushSize / 2);
    for (let j = Math.max(0, row - reach); j <= Math.min(rows - 1, row + reach); j++) {
      for (let i = Math.max(0, column - reach); i <= Math.min(columns - 1, column + reach); i++) {
        const [node, centre] = [j * columns + i, tiling.centre(i, j)];
        if (cells[node] === this.value || Math.hypot(centre[0] - x, centre[1] - y) > this.brushSize / 2) continue;
        if (this.value === 0 && this.controller.ends.includes(node)) continue;
        cells[node] = this.value;
        tiling.version++;
      }
    }
  }

  release() {
    if (this.hasChanged) this.controller.commit();
  }

  cancel() {
    if (this.hasChanged) this.controller.travel(0);
  }
}
