import { viewOf } from "../page/surface.js";

/** @typedef {import("../page/scene.js").Position} Position */

/** Zooms and pans the view that the panels share. */
export class Camera {
  /**
   * @param {import("./panel.js").Stage} stage
   * @param {() => HTMLCanvasElement} canvas Any one, since they are all of one size.
   * @param {() => void} changed
   */
  constructor(stage, canvas, changed) {
    this.stage = stage;
    this.canvas = canvas;
    this.changed = changed;
    /** @type {import("../page/surface.js").Box} What `reset` shows. */
    this.home = this.wholeMap;
    /** The user has chosen the view. */
    this.moved = false;
    /** There is more to see than the view shows, so a finger pans it and does not scroll the page. */
    this.zoomed = false;
  }

  get wholeMap() {
    const { width, height } = this.stage.scene;
    return { left: 0, top: 0, right: width, bottom: height };
  }

  reset() {
    this.stage.view = viewOf(this.home, this.canvas());
    this.settle(false);
  }

  /**
   * @param {number} factor
   * @param {Position} fixed The place that stays where it is on the screen.
   */
  zoom(factor, [x, y] = [this.stage.view.x, this.stage.view.y]) {
    const { view, scene } = this.stage;
    const farthest = viewOf(this.wholeMap, this.canvas()).scale * 0.8;
    const scale = Math.max(farthest, Math.min(view.scale * factor, scene.closestScale));
    const shrink = view.scale / scale;
    this.stage.view = { x: x + (view.x - x) * shrink, y: y + (view.y - y) * shrink, scale };
    this.settle(true);
  }

  /**
   * Drags the map by some pixels.
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const { view } = this.stage;
    view.x -= across / view.scale;
    view.y -= down / view.scale;
    this.settle(true);
  }

  /** @param {boolean} moved */
  settle(moved) {
    const { view, scene } = this.stage;
    view.x = Math.max(0, Math.min(view.x, scene.width));
    view.y = Math.max(0, Math.min(view.y, scene.height));
    this.moved = moved;
    this.zoomed = moved && view.scale > 1.05 * viewOf(this.home, this.canvas()).scale;
    this.changed();
  }
}
