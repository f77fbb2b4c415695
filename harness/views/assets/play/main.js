import { find, pageData } from "../page/data.js";
import { Tiling } from "../page/tiling.js";
import { Viewer } from "../replay/viewer.js";
import { addNewMapForm, addRuleForms, addSuiteForm } from "./map_forms.js";
import { SketchHistory, firstMap } from "./sketch.js";
import { Controller, loadMapQuery } from "./controller.js";
import { addToolbar } from "./toolbar.js";
import { addVariantForms } from "./variant_forms.js";

/**
 * Searches that look unlike each other, and that all apply.
 * @param {import("../page/scene.js").Scene} scene
 * @returns {Record<string, string>[]}
 */
function firstVariants(scene) {
  const classics = [{ algorithm: "dijkstra" }, { algorithm: "astar" }];
  if (!(scene instanceof Tiling)) return [...classics, { algorithm: "bidirectional-dijkstra" }];
  const typed = { algorithm: "astar", heuristic: "formula", h: "dx + dy" };
  return [...classics, typed, { algorithm: scene.staggered ? "greedy" : "jps" }];
}

async function startPlay() {
  const data = pageData();
  const map = data.row ? { row: data.row } : { ...firstMap(), rules: data.rules };
  const { scene } = await loadMapQuery(map);
  const ofSuite = data.variants.map((/** @type {number} */ suite) => ({ suite }));
  const variants = ofSuite.length > 0 ? ofSuite : firstVariants(scene).map((options) => ({ options }));
  const controller = new Controller(new Viewer(scene), new SketchHistory({ map, variants }), data.catalogue);
  for (const add of [addToolbar, addVariantForms, addSuiteForm, addNewMapForm, addRuleForms]) add(controller);
  await controller.travel(0);
}

startPlay().catch((error) => {
  Object.assign(find(document, "#problem", HTMLElement), { textContent: error.message, hidden: false });
});
