import { find, numberText } from "../page/data.js";
import { loadPath } from "../page/scene.js";
import { boxAround } from "../page/surface.js";
import { applyChange } from "./changes.js";
import { loadResults } from "./result.js";
import { bindActions } from "./viewer.js";

/** The queries of a page, of which the viewer shows one at a time. Most pages have only one. */
export class Episode {
  /**
   * @param {import("./viewer.js").Viewer} viewer Its scene is the map before the first change.
   * @param {any[]} queries As the program wrote them.
   * @param {import("./changes.js").Change[]} changes What happened to the map before each.
   * @param {[number, number]} span The numbers of the episode's first and last queries, which the page may lack.
   */
  constructor(viewer, queries, changes, span) {
    this.span = span;
    this.viewer = viewer;
    this.queries = queries;
    this.changes = changes;
    /** The query that is shown, and the one that has last been asked for. */
    this.shown = -1;
    this.wanted = 0;
    this.slider = find(document, "#query", HTMLInputElement);
    this.slider.max = String(queries.length - 1);
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    find(document, "#episode", HTMLElement).hidden = queries.length === 1;
    bindActions([
      ["earlier", ["[", "{"], (stride) => this.show(this.wanted - stride)],
      ["later", ["]", "}"], (stride) => this.show(this.wanted + stride)],
    ]);
    viewer.player.ended = () => this.playOn();
  }

  /** After a pause to look at the path, playing goes on with the next query. */
  async playOn() {
    const { viewer, shown } = this;
    await new Promise((resume) => setTimeout(resume, 400));
    const isUntouched = this.wanted === shown && !viewer.player.frame && viewer.stage.step === viewer.player.last;
    if (!isUntouched || shown + 1 === this.queries.length) return;
    await this.show(shown + 1);
    viewer.player.toggle();
  }

  /** @param {number} index */
  async show(index) {
    const { viewer, queries, changes } = this;
    const { stage } = viewer;
    const wanted = (this.wanted = Math.max(0, Math.min(queries.length - 1, index)));
    const query = queries[wanted];
    const [results, ends] = await Promise.all([loadResults(query, stage.scene.size), loadPath(query.ends)]);
    if (wanted !== this.wanted) return;
    while (this.shown < wanted) applyChange(stage.scene, changes[++this.shown], "after");
    while (this.shown > wanted) applyChange(stage.scene, changes[this.shown--], "before");
    Object.assign(stage, { ends, changed: changes[wanted].nodes });
    const isFirst = viewer.panels.length === 0;
    results.forEach((result, i) => (isFirst ? viewer.addPanel(result) : viewer.panels[i].show(result)));

    // No line breaks inside `[3, 4]`.
    find(document, "h1", HTMLElement).textContent = query.heading.replace(/(?<=\[\d+,) /g, "\u00a0");
    find(document, "#facts", HTMLElement).textContent = query.facts;
    find(document, "#progress", HTMLElement).textContent = this.progress();
    this.slider.valueAsNumber = wanted;
    viewer.takeResults();
    viewer.player.jump(Infinity);
    // The view holds still through an episode.
    const margin = stage.scene.size < 5000 || queries.length > 1 ? Infinity : 12;
    if (isFirst) viewer.camera.home = boxAround(this.placesUsed(results), margin, stage.scene);
    viewer.arrange();
    document.body.dataset.query = String(query.number);
  }

  progress() {
    const { queries, span } = this;
    const { number, change } = queries[this.shown];
    const count = this.changes[this.shown].nodes.length;
    const changed = change ? ` · ${numberText(count)} ${count === 1 ? "cell" : "cells"} changed` : "";
    const [first, last] = [queries[0].number, queries[queries.length - 1].number];
    const held = first === span[0] && last === span[1] ? "" : ` (this page has ${first} to ${last})`;
    return `Query ${number} of ${span[0]} to ${span[1]}${held}${changed}`;
  }

  /**
   * Every place that some panel draws on.
   * @param {import("./result.js").Result[]} results
   */
  *placesUsed(results) {
    const { scene, ends } = this.viewer.stage;
    yield* ends;
    for (const { search, path, optimalPath } of results) {
      yield* path;
      yield* optimalPath;
      for (const node of search.events.node) yield scene.positionOf(node);
    }
  }
}
