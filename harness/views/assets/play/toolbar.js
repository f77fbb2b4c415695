import { cssColour } from "../page/colours.js";
import { find } from "../page/data.js";
import { bindActions } from "../replay/viewer.js";
import { callServer } from "./server.js";
import { isDrawable } from "./sketch.js";

/** @typedef {import("../page/tiling.js").Tiling} Tiling */
/** @typedef {import("./controller.js").Controller} Controller */
/** @typedef {[brush: number | null, label: string, title: string]} Brush */

const mostTerrainBrushes = 6;

/**
 * @param {number} multiplier
 * @returns {Brush}
 */
function terrainBrush(multiplier) {
  const rounded = Number(multiplier.toPrecision(3));
  return [multiplier, `×${rounded}`, `Paint ground that costs ${rounded} times as much`];
}

/**
 * @param {Controller} controller
 * @param {Tiling} tiling
 */
function showBrushes({ editor }, { multipliers, groundColours }) {
  if (editor.brush && !multipliers.includes(editor.brush)) editor.brush = 0;
  // The last are the user's own.
  const terrain = multipliers.filter((multiplier) => multiplier !== 1).slice(-mostTerrainBrushes);
  /** @type {Brush[]} */
  const brushes = [
    [0, "Wall", "Draw walls. Begin on a wall to rub out"],
    [1, "Erase", "Paint plain ground"],
    ...terrain.sort((a, b) => a - b).map(terrainBrush),
    [null, "Pan", "Drag the map, and draw nothing. With any brush, hold Shift or use the right button"],
  ];
  const buttons = brushes.map(([brush, textContent, title]) => {
    const button = document.createElement("button");
    Object.assign(button, { id: `brush-${brush ?? "pan"}`, textContent, title, onclick: () => choose(brush) });
    button.style.setProperty("--swatch", cssColour(groundColours[multipliers.indexOf(brush ?? 0) + 1]));
    return button;
  });
  const choose = (/** @type {number | null} */ brush) => {
    editor.brush = brush;
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", String(brushes[i][0] === brush)));
  };
  choose(editor.brush);
  find(document, "#brushes", HTMLElement).replaceChildren(...buttons);
}

/**
 * Adds a multiplier to the map's, and paints with it.
 * @param {Controller} controller
 * @param {number} multiplier
 */
async function addBrush(controller, multiplier) {
  const map = controller.drawnMap();
  if (map.grid && !map.grid.multipliers.includes(multiplier)) {
    map.grid.multipliers = [...map.grid.multipliers, multiplier];
    await controller.change({ map });
  }
  controller.editor.brush = multiplier;
  controller.showForms();
}

/**
 * @param {Controller} controller
 * @param {"suite" | "replay"} kind
 * @param {string} name
 */
async function saveFile(controller, kind, name) {
  const reply = await controller.attempt(() => callServer(kind, { ...controller.map, variants: controller.variants }));
  if (!reply) return;
  const href = URL.createObjectURL(new Blob([reply.file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {Controller} controller */
function clearMap(controller) {
  const { scene } = controller.viewer.stage;
  if (!isDrawable(scene)) return;
  scene.cells.fill(Math.max(0, scene.multipliers.indexOf(1)) + 1);
  scene.version++;
  controller.takeEdit();
  controller.commit();
}

/** @param {Controller} controller */
export function addToolbar(controller) {
  bindActions([
    ["undo", ["Ctrl+z"], () => controller.travel(-1)],
    ["redo", ["Ctrl+Shift+z", "Ctrl+y"], () => controller.travel(1)],
    ["clear", [], () => clearMap(controller)],
    ["save-suite", [], () => saveFile(controller, "suite", "drawing.yaml")],
    ["save-replay", [], () => saveFile(controller, "replay", "replay.html")],
  ]);
  const size = find(document, "#brush-size", HTMLSelectElement);
  size.onchange = () => (controller.editor.brushSize = Number(size.value));
  const other = find(document, "#multiplier", HTMLInputElement);
  other.onchange = () => {
    if (other.valueAsNumber > 0) addBrush(controller, other.valueAsNumber);
    other.value = "";
  };
  controller.addFormOf(() => controller.editor.brush, () => {
    const { scene } = controller.viewer.stage;
    const hasTiles = isDrawable(scene);
    if (hasTiles) showBrushes(controller, scene);
    for (const id of ["#drawing-tools", "#save-suite"]) find(document, id, HTMLElement).hidden = !hasTiles;
    const why = scene.terrain.length > 0 ? "has too many multipliers to be" : "cannot be";
    const hint = hasTiles ? "Draw on any panel, and drag S and G." : `Drag S and G. This map ${why} drawn on.`;
    find(document, "#hint", HTMLElement).textContent = hint;
  });
  controller.forms.push(() => {
    find(document, "#undo", HTMLButtonElement).disabled = !controller.history.canGo(-1);
    find(document, "#redo", HTMLButtonElement).disabled = !controller.history.canGo(1);
  });
}
