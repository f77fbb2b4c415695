/** @typedef {import("../page/scene.js").Position} Position */

/**
 * What a press does in place of panning.
 * @typedef {object} Tool
 * @property {(place: Position) => string} cursorAt
 * @property {(place: Position) => boolean} press Returns whether it takes the drag.
 * @property {(place: Position) => void} drag
 * @property {() => void} release
 * @property {() => void} cancel Takes back the drag.
 */

/** A finger that moves fewer pixels than this has tapped. */
const tapSlack = 8;

/** Turns the mouse and the fingers on one canvas into pointing, panning, zooming and the use of a tool. */
export class Gestures {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   * @param {Tool | null} tool
   */
  constructor(canvas, camera, tool) {
    this.canvas = canvas;
    this.camera = camera;
    this.tool = tool;
    /** @type {Map<number, [number, number]>} The pointers that are down, and their pixels. */
    this.pressed = new Map();
    /** @type {"tool" | "pan" | "scroll" | "pinch"} `scroll` is left to the browser. */
    this.mode = "scroll";
    this.travelled = 0;

    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", (event) => this.up(event));
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.point(null));
    canvas.addEventListener("contextmenu", (event) => tool && event.preventDefault());
    canvas.addEventListener("dblclick", (event) => this.mode === "tool" || camera.zoom(2, this.under(event)));
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    // A touch comes after its pointerdown, which has by then chosen who is to have it.
    const claimTouch = (/** @type {Event} */ event) =>
      this.mode !== "scroll" && event.cancelable && event.preventDefault();
    for (const type of ["touchstart", "touchmove"]) canvas.addEventListener(type, claimTouch, { passive: false });
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]} From the middle of the canvas.
   */
  pixelOf({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  /**
   * @param {[number, number]} pixel
   * @returns {Position}
   */
  placeAt([across, down]) {
    const { x, y, scale } = this.camera.stage.view;
    return [x + across / scale, y + down / scale];
  }

  /** @param {MouseEvent} event */
  under(event) {
    return this.placeAt(this.pixelOf(event));
  }

  /** @param {Position | null} place */
  point(place) {
    const { stage } = this.camera;
    const node = place ? stage.scene.nodeAt(place, 20 / stage.view.scale) : -1;
    if (node !== stage.pointed) this.camera.changed();
    stage.pointed = node;
  }

  /** @param {PointerEvent} event */
  down(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.pressed.set(event.pointerId, this.pixelOf(event));
    this.travelled = 0;
    if (this.pressed.size > 1) {
      if (this.mode === "tool") this.tool?.cancel();
      this.mode = "pinch";
    } else if (event.button === 0 && !event.shiftKey && this.tool?.press(this.under(event))) {
      this.mode = "tool";
      this.point(null);
    } else {
      this.mode = event.pointerType === "touch" && !this.camera.zoomed ? "scroll" : "pan";
    }
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.pressed.get(event.pointerId), this.pixelOf(event)];
    if (!from) {
      if (this.tool) this.canvas.style.cursor = this.tool.cursorAt(this.placeAt(to));
      return this.point(this.placeAt(to));
    }
    const other = [...this.pressed.values()].find((pixel) => pixel !== from);
    this.pressed.set(event.pointerId, to);
    this.travelled += Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (this.mode === "tool") this.tool?.drag(this.placeAt(to));
    if (this.mode === "pan") this.camera.pan(to[0] - from[0], to[1] - from[1]);
    if (this.mode === "pinch" && other) {
      const span = (/** @type {number[]} */ [x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      this.camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
      this.camera.zoom(span(to) / span(from), this.placeAt([(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]));
    }
  }

  /** @param {PointerEvent} event */
  up(event) {
    if (!this.pressed.delete(event.pointerId)) return;
    const isWhole = event.type === "pointerup";
    if (this.mode === "tool") return this.tool?.[isWhole ? "release" : "cancel"]();
    if (event.pointerType !== "touch") return;
    this.point(isWhole && this.mode !== "pinch" && this.travelled < tapSlack ? this.under(event) : null);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    // On a page that scrolls, the plain wheel must go on scrolling it.
    if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight + 1) return;
    event.preventDefault();
    this.camera.zoom(Math.exp(-Math.max(-50, Math.min(50, event.deltaY)) / 200), this.under(event));
  }
}
