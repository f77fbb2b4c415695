import { cssColour } from "../page/colours.js";
import { find, numberText } from "../page/data.js";
import { drawEnds, drawFault, drawOptimalPath, drawPath, endBadges } from "../page/routes.js";
import { Surface, ink } from "../page/surface.js";
import { drawChanges } from "./changes.js";
import { searchColours } from "./search.js";
import { drawTree, drawValues } from "./search_drawing.js";

/** @typedef {import("./result.js").Result} Result */

/**
 * What all the panels share.
 * @typedef {object} Stage
 * @property {import("../page/scene.js").Scene} scene
 * @property {import("../page/scene.js").Position[]} ends
 * @property {ArrayLike<number>} changed The nodes that have changed since the query before.
 * @property {import("../page/surface.js").View} view
 * @property {number} step
 * @property {number} pointed The node under the pointer, or -1.
 * @property {boolean} walking No variant showed a search, so the steps go along the paths instead.
 */

/**
 * Writing the same text again would still have the page laid out anew.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** One variant: its picture, its counters, and what it knows of the node under the pointer. */
export class Panel {
  /**
   * @param {Stage} stage
   * @param {Result} result
   */
  constructor(stage, result) {
    this.stage = stage;
    this.result = result;
    const template = find(document, "#panel", HTMLTemplateElement);
    this.element = find(document.importNode(template.content, true), ".panel", HTMLElement);
    this.canvas = find(this.element, "canvas", HTMLCanvasElement);
    /** @type {HTMLElement[]} By metric, where its value is shown. */
    this.values = [];
    /** The step that the canvas shows, or -1 if it is out of date. */
    this.drawnStep = -1;
    this.show(result);
  }

  /** @param {Result} result */
  show(result) {
    const { name, look, status, verdict, reason, cause, metrics } = result.outcome;
    this.result = result;
    this.drawnStep = -1;
    this.canvas.ariaLabel = `The search by ${name}`;
    Object.assign(this.part(".name"), { textContent: name, title: name });
    this.part(".marker").style.color = look.colour;
    this.part(".marker").dataset.glyph = look.glyph;
    Object.assign(this.part(".badge"), { textContent: status, className: `badge ${verdict}`, hidden: !status });
    this.part(".badge").dataset.status = status;
    const textContent = `${reason}\n${cause}`.trim();
    Object.assign(this.part(".reason"), { textContent, className: `reason ${verdict}`, hidden: !reason });
    this.part("dl").replaceChildren();
    this.values = metrics.map((metric) => {
      const pair = this.part("dl").appendChild(document.createElement("div"));
      pair.appendChild(document.createElement("dt")).textContent = metric.title;
      const value = pair.appendChild(document.createElement("dd"));
      value.dataset.counter = metric.name;
      return value;
    });
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.element, selector, HTMLElement);
  }

  get steps() {
    const { path, search } = this.result;
    return this.stage.walking ? Math.max(0, path.length - 1) : search.steps;
  }

  get finished() {
    return this.stage.step >= this.steps;
  }

  /** Changes only the page's text. Call it after `draw`, which reads the page's layout. */
  write() {
    const { search, outcome } = this.result;
    const { scene, pointed, view } = this.stage;
    const isFinal = this.finished || outcome.unseen;
    const soFar = isFinal ? null : search.counters();
    outcome.metrics.forEach(({ name, text }, i) => {
      setText(this.values[i], !soFar ? text : Object.hasOwn(soFar, name) ? numberText(soFar[name]) : "–");
    });
    this.element.classList.toggle("finished", this.finished);
    const progress = () =>
      search.step === 0 ? "Not started" : `Just expanded ${scene.nodeName(search.events.node[search.applied - 1])}`;
    // Lines break only after a dot, never between a number and its unit.
    setText(this.part(".summary"), isFinal ? outcome.summary.replace(/(?<!·) /g, "\u00a0") : progress());
    const readout = this.part(".readout");
    setText(readout, pointed < 0 ? "" : this.describe(pointed));
    readout.classList.toggle("above", pointed >= 0 && scene.positionOf(pointed)[1] > view.y);
  }

  /**
   * A line for each half of the search that has reached it.
   * @param {number} node
   */
  describe(node) {
    const { search, outcome } = this.result;
    const { scene } = this.stage;
    const facts = search.eventsAt(node).map((event) => {
      const backward = search.backward(event);
      const side = search.twoSided ? (backward ? " backward" : " forward") : "";
      const state = !search.expands(event) ? "open" : search.again(event) ? "closed again" : "closed";
      const queued = search.queuing(event);
      const value = (/** @type {"g" | "h" | "f"} */ key) =>
        `${key}${backward ? "′" : ""} ${numberText(search.events[key][queued])}`;
      return [state + side, ...(queued < 0 ? [] : [value("g"), value("h"), value("f")])].join(" · ");
    });
    const multiplier = scene.multiplierAt(node);
    if (multiplier === 0) return `${scene.nodeName(node)} blocked`;
    const name = scene.nodeName(node) + (multiplier === 1 ? "" : ` (cost ×${Number(multiplier.toPrecision(6))})`);
    return `${name} ${facts.join("\n") || (outcome.unseen ? "" : "not reached")}`;
  }

  /** Winds the search to the stage's step, and draws it if that is news and it is in the window. */
  draw() {
    const { search, outcome, path, optimalPath } = this.result;
    const { scene, ends, changed, view, step, walking, pointed } = this.stage;
    search.seek(step);
    if (this.drawnStep === Math.min(step, this.steps)) return;
    const { top, bottom } = this.canvas.getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight) return;
    this.drawnStep = Math.min(step, this.steps);
    const surface = new Surface(this.canvas, view);
    const trailColour = cssColour(searchColours.trail);
    const trail = (/** @type {number} */ event) => search.ancestry(event).map((node) => scene.positionOf(node));
    const answered = this.finished || walking;
    const { fault } = outcome;

    const badges = endBadges(surface, scene, ends);
    for (const place of badges.places) surface.labels.keepClear(place, badges.radius);
    scene.draw(surface, search.tint, () => {
      drawTree(surface, scene, search);
      drawChanges(surface, scene, changed);
      if (answered) {
        drawOptimalPath(surface, scene, optimalPath);
        drawPath(surface, scene, walking ? path.slice(0, step + 1) : path);
      } else if (search.step > 0) {
        drawPath(surface, scene, trail(search.applied - 1), trailColour);
      }
      if (fault && answered && (!walking || step >= fault.step[1])) drawFault(surface, scene, path, fault);
      for (const event of pointed < 0 ? [] : search.eventsAt(pointed))
        surface.stroke(scene.linesOf(trail(event)), ink, 1.5, [4, 4]);
    });
    drawValues(surface, scene, search);
    drawEnds(surface, scene, ends);
    const ring = Math.max(5, scene.ringRadius(surface));
    if (!answered && search.step > 0)
      surface.disc(scene.positionOf(search.events.node[search.applied - 1]), ring, { outline: trailColour, width: 2 });
    if (pointed >= 0) surface.disc(scene.positionOf(pointed), ring, { outline: ink, width: 1.5 });
  }
}
