import { find } from "../page/data.js";
import { setText } from "../replay/panel.js";
import { emptyResult, loadResults } from "../replay/result.js";
import { Refusal, callServer } from "./server.js";

/**
 * Keeps one panel's answer up to date. It has one call under way at a time, and then asks about the map as it
 * has become, so a slow planner skips strokes and holds up no other.
 */
export class PanelUpdater {
  /**
   * @param {import("./controller.js").Controller} controller
   * @param {import("../replay/panel.js").Panel} panel
   * @param {number} index Into the controller's variants.
   */
  constructor(controller, panel, index) {
    this.controller = controller;
    this.panel = panel;
    this.index = index;
    this.look = panel.result.outcome.look;
    /** @type {AbortController | null} Of the call under way. */
    this.call = null;
    this.isOutdated = false;
  }

  /** Drops the call under way, whose answer is of no more use. */
  stop() {
    this.call?.abort();
    this.call = null;
  }

  async refresh() {
    this.isOutdated = true;
    if (this.call) return;
    const call = (this.call = new AbortController());
    this.panel.element.setAttribute("aria-busy", "true");
    while (this.isOutdated) {
      this.isOutdated = false;
      const request = { ...this.controller.map, variants: [this.controller.variants[this.index]] };
      const { result, facts } = await this.ask(request, call.signal);
      if (call.signal.aborted) return;
      result.outcome.look = this.look;
      this.panel.show(result);
      if (result.outcome.verdict === "broken") this.offerCause(request);
      if (facts) setText(find(document, "#facts", HTMLElement), facts);
      this.controller.viewer.takeResults();
    }
    this.call = null;
    this.panel.element.setAttribute("aria-busy", "false");
  }

  /**
   * @param {object} request
   * @param {AbortSignal} signal
   */
  async ask(request, signal) {
    const { size } = this.controller.viewer.stage.scene;
    const name = this.controller.nameOf(this.index);
    try {
      const query = await callServer("search", request, signal);
      return { result: (await loadResults(query, size))[0], facts: query.facts };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The server reads the options as it would a command's flags.
      const reason = error.message.replace(/^--/, "");
      return { result: await emptyResult({ name, look: this.look, status: "cannot run", reason }, size) };
    }
  }

  /**
   * Finding a cause tries the planner on many maps, so it waits to be asked.
   * @param {object} request
   */
  offerCause(request) {
    const reason = this.panel.part(".reason");
    const button = reason.appendChild(document.createElement("button"));
    button.textContent = "Why?";
    button.onclick = async () => {
      Object.assign(button, { textContent: "Testing it…", disabled: true });
      const reply = await this.controller.attempt(() => callServer("cause", request));
      if (!button.isConnected) return;
      button.remove();
      if (!reply) return;
      const note = reason.appendChild(document.createElement("output"));
      note.textContent = reply.outcomes[0].cause || "No known mistake explains it.";
      Object.assign(note, { title: "Click to close", onclick: () => note.remove() });
    };
  }
}
