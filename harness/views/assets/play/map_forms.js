import { find, numberText } from "../page/data.js";
import { isDrawable, plainMap } from "./sketch.js";

/** @typedef {import("./controller.js").Controller} Controller */

/** @type {Record<string, Record<string, string>>} By key and value, what a rule is called. */
const ruleLabels = {
  moves: {
    4: "4, no diagonals",
    8: "8, around corners",
    "8-cut-one": "8, cutting a corner",
    "8-cut-any": "8, even between walls",
  },
  costs: { octile: "1 and √2", "[10, 14]": "10 and 14", "[1, 1]": "1 and 1", "[1, 2]": "1 and 2" },
  step_cost: { mean: "both cells", enter: "the cell entered", leave: "the cell left", touched: "all cells touched" },
};
/** @type {Record<string, string>} */
const defaultRules = { moves: "8", costs: "octile", step_cost: "mean" };

/** @param {Controller} controller */
export function addRuleForms(controller) {
  for (const [key, labels] of Object.entries(ruleLabels)) {
    const list = find(document, `#${key}`, HTMLSelectElement);
    list.onchange = () =>
      controller.change({ map: { ...controller.drawnMap(), rules: { ...controller.rules, [key]: list.value } } });
    controller.addFormOf(() => controller.rules, () => {
      const value = controller.rules[key] ?? defaultRules[key];
      const values = new Set([...(controller.catalogue[key] ?? Object.keys(labels)), value]);
      list.replaceChildren(...Array.from(values, (one) => new Option(labels[one] ?? one, one, false, one === value)));
    });
  }
  const form = find(document, "#rules", HTMLElement);
  controller.forms.push(() => (form.hidden = !isDrawable(controller.viewer.stage.scene)));
}

/**
 * The suite's maps and queries.
 * @param {Controller} controller
 */
export function addSuiteForm(controller) {
  /** @type {{ group: string, name: string, queries: number, opens_on: number }[]} */
  const instances = controller.catalogue.instances;
  const list = find(document, "#instance", HTMLSelectElement);
  const query = find(document, "#row", HTMLInputElement);
  find(document, "#from-suite", HTMLElement).hidden = instances.length === 0;
  // Once a map is drawn on it is none of the suite's, so choosing the same one again restores it.
  list.add(Object.assign(new Option("(your drawing)", ""), { hidden: true }));
  instances.forEach(({ group, name }, i) => list.add(new Option(`${name} (${group})`, String(i))));
  list.onchange = () => {
    const instance = Number(list.value);
    controller.change({ map: { row: { instance, query: instances[instance].opens_on } } });
  };
  query.onchange = () => {
    const chosen = Math.max(0, Math.min(Number(query.max), Math.floor(query.valueAsNumber) || 0));
    controller.change({ map: { row: { instance: controller.row?.instance ?? 0, query: chosen } } });
  };
  controller.forms.push(() => {
    const { row, map } = controller;
    list.value = row && !map.ends ? String(row.instance) : "";
    const max = Math.max(0, row ? instances[row.instance].queries - 1 : 0);
    Object.assign(query, { max, value: row?.query ?? "", disabled: max === 0, title: `From 0 to ${numberText(max)}` });
  });
}

/**
 * A button for each kind of new map.
 * @param {Controller} controller
 */
export function addNewMapForm(controller) {
  const sides = ["#width", "#height"].map((id) => find(document, id, HTMLInputElement));
  let seed = 0;
  for (const kind of ["empty", ...controller.catalogue.kinds]) {
    const button = find(document, "#kinds", HTMLElement).appendChild(document.createElement("button"));
    Object.assign(button, { id: `new-${kind}`, textContent: kind, title: `A new ${kind} map of that size` });
    button.onclick = () => {
      const [width, height] = sides.map((side) => side.valueAsNumber);
      const most = controller.catalogue.most_nodes;
      sides[0].setCustomValidity(width * height > most ? `A map may have at most ${numberText(most)} cells.` : "");
      if (!sides.every((side) => side.reportValidity())) return;
      const map = kind === "empty" ? plainMap(width, height) : { generate: { kind, width, height, seed: ++seed } };
      controller.change({ map: { ...map, rules: controller.rules } });
    };
  }
  let shown = "";
  controller.forms.push(() => {
    const { scene } = controller.viewer.stage;
    const size = isDrawable(scene) ? [scene.columns, scene.rows] : [32, 20];
    if (shown !== String(size)) sides.forEach((side, i) => (side.valueAsNumber = size[i]));
    shown = String(size);
  });
}
