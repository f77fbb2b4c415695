import { find } from "../page/data.js";
import { loadScene } from "../page/scene.js";
import { emptyResult } from "../replay/result.js";
import { Editor } from "./editor.js";
import { PanelUpdater } from "./panel_updater.js";
import { Refusal, callServer } from "./server.js";
import { gridOf, isDrawable } from "./sketch.js";

/** @typedef {import("../page/tiling.js").Tiling} Tiling */
/** @typedef {import("./sketch.js").MapRequest} MapRequest */
/** @typedef {import("./sketch.js").Choice} Choice */
/** @typedef {{ scene: import("../page/scene.js").Scene, ends: number[], rules: Record<string, string> }} MapQuery */

/**
 * The scene, ends and rules of a map. A tiled one also gets plain ground to erase with, and terrain if it has none.
 * @param {MapRequest} map
 * @returns {Promise<MapQuery>}
 */
export async function loadMapQuery(map) {
  const { scene: data, ends, rules } = await callServer("map", map);
  const scene = await loadScene(data);
  if (!isDrawable(scene)) return { scene, ends, rules };
  const own = scene.multipliers;
  const lacking = (own.length === 1 ? [1, 2, 5] : [1]).filter((multiplier) => !own.includes(multiplier));
  if (lacking.length === 0 || own.length + lacking.length > 255) return { scene, ends, rules };
  const grid = { ...gridOf(scene), multipliers: [...own, ...lacking] };
  return { scene: await loadScene((await callServer("map", { grid, rules, ends })).scene), ends, rules };
}

/** Holds the sketch, and keeps the viewer showing its searches. */
export class Controller {
  /**
   * @param {import("../replay/viewer.js").Viewer} viewer
   * @param {import("./sketch.js").SketchHistory} history
   * @param {any} catalogue As harness/views/play/choices.cpp writes it.
   */
  constructor(viewer, history, catalogue) {
    this.viewer = viewer;
    this.history = history;
    this.catalogue = catalogue;
    this.editor = new Editor(this);
    /** @type {PanelUpdater[]} */ this.updaters = [];
    /** @type {Choice[]} */ this.variants = [];
    /** @type {number[]} */ this.ends = [];
    /** @type {Record<string, string>} */ this.rules = {};
    /** @type {MapRequest["row"]} The suite's row that the map began as. */ this.row = undefined;
    /** @type {MapRequest | null} Null after an edit, until it is needed. */ this.request = null;
    /** Counts the changes of the whole sketch, so that one which a later has overtaken is dropped. */
    this.turn = 0;
    /** @type {(() => void)[]} Each is called when there is a new sketch for its form to show. */
    this.forms = [];
  }

  /** The map as the server is to be asked about it. Until it is edited, a suite's row is just named. */
  get map() {
    const { row, ends } = this;
    this.request ??= isDrawable(this.viewer.stage.scene) ? this.drawnMap() : { row, ends: [...ends] };
    return this.request;
  }

  /** @returns {MapRequest} */
  drawnMap() {
    const tiling = /** @type {Tiling} */ (this.viewer.stage.scene);
    return { row: this.row, grid: gridOf(tiling), rules: this.rules, ends: [...this.ends] };
  }

  /** @param {number} index */
  nameOf(index) {
    const { suite, options } = this.variants[index];
    return options?.algorithm ?? this.catalogue.variants[suite ?? 0].name;
  }

  /**
   * Shows the user what the server refuses, and then gives nothing.
   * @template T
   * @param {() => Promise<T>} work
   */
  async attempt(work) {
    const problem = find(document, "#problem", HTMLElement);
    problem.hidden = true;
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      Object.assign(problem, { textContent: error.message, hidden: false, onclick: () => (problem.hidden = true) });
    }
  }

  /** Call it when the scene's cells or `ends` have been changed in place. */
  takeEdit() {
    const { stage } = this.viewer;
    this.request = null;
    stage.ends = this.ends.map((node) => stage.scene.positionOf(node));
    this.viewer.redraw();
    for (const updater of this.updaters) updater.refresh();
  }

  /** Makes all that has changed one step to undo. */
  commit() {
    this.history.add({ map: this.map, variants: this.variants });
    this.showForms();
  }

  /**
   * Adds a form that is slow to build, and that a stroke leaves as it is.
   * @param {() => unknown} subject What it shows, as JSON.
   * @param {() => void} show
   */
  addFormOf(subject, show) {
    let shown = "";
    this.forms.push(() => {
      const now = JSON.stringify([this.turn, subject()]);
      if (now !== shown) show();
      shown = now;
    });
  }

  showForms() {
    for (const show of this.forms) show();
  }

  /** @param {number} steps Through the history: negative to undo, or 0 to drop what is not committed. */
  async travel(steps) {
    if (!this.history.canGo(steps)) return;
    this.history.at += steps;
    await this.open(this.history.present.map, this.history.present.variants);
  }

  /**
   * Turns to another map or other variants, as one step to undo.
   * @param {Partial<import("./sketch.js").Sketch>} change
   */
  async change({ map = this.map, variants = this.variants }) {
    if (await this.open(map, variants)) this.commit();
  }

  /**
   * For a variant that may still be being typed.
   * @param {number} index
   * @param {Choice} choice
   */
  tryVariant(index, choice) {
    if (JSON.stringify(choice) === JSON.stringify(this.variants[index])) return;
    this.variants = this.variants.map((old, i) => (i === index ? choice : old));
    this.updaters[index].stop();
    this.updaters[index].refresh();
  }

  /**
   * Shows a sketch, and returns whether it did. If the server refuses the map, all stays as it was.
   * @param {MapRequest} map
   * @param {Choice[]} variants
   */
  async open(map, variants) {
    const turn = ++this.turn;
    document.body.setAttribute("aria-busy", "true");
    const mapQuery = await this.attempt(() => loadMapQuery(map));
    const blank = (/** @type {any} */ look) =>
      emptyResult({ name: "", look, status: "", reason: "" }, mapQuery?.scene.size ?? 0);
    const blanks = await Promise.all(this.catalogue.looks.slice(0, variants.length).map(blank));
    if (turn !== this.turn) return false;
    if (mapQuery) this.show(mapQuery, map, variants, blanks);
    else this.showForms();
    document.body.setAttribute("aria-busy", "false");
    return mapQuery !== undefined;
  }

  /**
   * @param {MapQuery} mapQuery
   * @param {MapRequest} map
   * @param {Choice[]} variants
   * @param {import("../replay/result.js").Result[]} blanks For each panel to show until it has an answer.
   */
  show({ scene, ends, rules }, map, variants, blanks) {
    const { viewer, updaters } = this;
    const old = viewer.stage.scene;
    const isLikeTheOld = scene.size === old.size && scene.width === old.width && scene.height === old.height;
    Object.assign(this, { ends, rules, variants, row: map.row, request: map.generate ? null : map });
    Object.assign(viewer.stage, { scene, pointed: -1, ends: ends.map((node) => scene.positionOf(node)) });
    for (const updater of updaters) updater.stop();
    for (; updaters.length > variants.length; updaters.pop()) viewer.removeLastPanel();
    blanks.forEach((blank, i) => {
      blank.outcome.name = this.nameOf(i);
      if (i === updaters.length) updaters.push(new PanelUpdater(this, viewer.addPanel(blank, this.editor), i));
      else if (!isLikeTheOld) updaters[i].panel.show(blank);
      updaters[i].refresh();
    });
    if (!isLikeTheOld) Object.assign(viewer.camera, { home: viewer.camera.wholeMap, moved: false });
    viewer.takeResults();
    this.showForms();
    viewer.arrange();
  }
}
