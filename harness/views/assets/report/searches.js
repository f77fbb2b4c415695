import { addTerrainKey, mix } from "../page/colours.js";
import { unpack } from "../page/data.js";
import { drawEnds, drawFault, drawPath } from "../page/routes.js";
import { loadPath, loadScene } from "../page/scene.js";
import { Surface, boxAround, viewOf } from "../page/surface.js";
import { figureCard, leastPicturePixels } from "./charts.js";
import { aside, fillSection, html, offeredCommand, tabButtons, toolbar, variantLabel } from "./elements.js";
import { Level } from "./results.js";

/**
 * @typedef {import("./results.js").Results} Results
 * @typedef {{ variant: number, facts: string[], shades: string, path: string,
 *   fault: import("../page/scene.js").Fault | null }} SearchPanel
 * @typedef {{ group: string, map: string, caption: string, scene: any, ends: string, panels: SearchPanel[] }} SearchPicture
 */

/** With more panels than this in all, the reader chooses one picture at a time. */
const mostPanelsAtOnce = 12;
const searchChoice = { group: "" };
/** @type {Map<SearchPicture, HTMLElement>} A map is slow to draw, so each picture is made once. */
const searchCards = new Map();

/**
 * @param {Results} results
 * @param {SearchPicture} picture
 * @param {HTMLElement} panels Has a canvas for each of the picture's.
 */
async function drawSearches({ variants }, picture, panels) {
  const [scene, ends] = await Promise.all([loadScene(picture.scene), loadPath(picture.ends)]);
  const paths = await Promise.all(picture.panels.map(({ path }) => loadPath(path)));
  const shades = await Promise.all(
    picture.panels.map(async (panel) => new Uint8Array(await unpack(panel.shades))),
  );
  function* searched() {
    yield* [...ends, ...paths.flat()];
    for (let node = 0; node < scene.size; node++)
      if (shades.some((own) => own[node] > 0)) yield scene.positionOf(node);
  }
  const part = boxAround(searched(), 8, scene);
  const isSmallPart =
    scene.size > 3000 &&
    (part.right - part.left) * (part.bottom - part.top) < 0.4 * scene.width * scene.height;
  const box = isSmallPart ? part : boxAround(ends, Infinity, scene);
  const shape = Math.min(2.6, Math.max(0.8, (box.right - box.left) / (box.bottom - box.top)));
  panels.style.setProperty("--shape", String(shape));
  // Names and weights need room, and so does a long map.
  panels.classList.toggle("roomy", shape > 1.7 || scene.size < 500);
  const key = html("ul", { className: "legend" });
  addTerrainKey(key, scene);
  panels.after(key);

  panels.querySelectorAll("canvas").forEach((canvas, i) => {
    const { variant, fault } = picture.panels[i];
    const colour = parseInt(variants[variant].colour.slice(1), 16);
    // Paler over terrain and under names, which must show through.
    const strength = scene.terrain.length > 0 || scene.size < 50 ? 0.55 : 1;
    const tints = Array.from({ length: 17 }, (_, shade) =>
      shade === 0 ? -1 : mix(0xffffff, colour, strength * (0.3 + shade / 32)),
    );
    new ResizeObserver(() => {
      if (canvas.clientHeight < leastPicturePixels || canvas.dataset.drawn === String(canvas.clientWidth))
        return;
      const surface = new Surface(canvas, viewOf(box, canvas));
      scene.draw(
        surface,
        (node) => tints[shades[i][node]],
        () => {
          drawPath(surface, scene, paths[i]);
          if (fault) drawFault(surface, scene, paths[i], fault);
        },
      );
      drawEnds(surface, scene, ends);
      canvas.dataset.drawn = String(canvas.clientWidth);
    }).observe(canvas);
  });
}

/**
 * @param {Results} results
 * @param {SearchPicture} picture
 */
function searchCard(results, picture) {
  let card = searchCards.get(picture);
  if (!card) {
    const panels = html(
      "div",
      { className: "panels" },
      ...picture.panels.map(({ variant, facts }) =>
        html(
          "div",
          {},
          html("h4", {}, variantLabel(results.variants[variant])),
          aside(facts.map((fact) => fact.replace(" ", "\xa0")).join(" · ")),
          html("canvas", {}),
        ),
      ),
    );
    const title =
      picture.map === picture.group || results.scopes[2].level !== Level.group
        ? picture.map
        : `${picture.group}: ${picture.map}`;
    panels.style.setProperty("--panels", String(picture.panels.length));
    searchCards.set(picture, (card = figureCard("search", title, picture.caption, [panels])));
    drawSearches(results, picture, panels);
  }
  card
    .querySelectorAll(".panels > div")
    .forEach((panel, i) => panel.toggleAttribute("hidden", results.hidden.has(picture.panels[i].variant)));
  return card;
}

/** @param {Results} results */
export function showSearches(results) {
  const { scope, variants, shown } = results;
  const show = (/** @type {import("./elements.js").Child[]} */ contents) =>
    fillSection("searches", "Searches", results.place, contents);
  if (results.scopes.length === 1) return show([]);
  if (shown.every((variant) => variants[variant].is_outside))
    return show([aside("Outside planners show no search, since they report only their paths and counts.")]);
  /** @type {SearchPicture[]} */
  const pictures = results.data.searches.filter((/** @type {SearchPicture} */ picture) =>
    results.covers(picture),
  );
  if (pictures.length === 0) {
    const command = results.command("plot", ["map"], scope.level === Level.map ? { map: scope.map } : {});
    return show([offeredCommand("This report holds no picture of a search here. This draws one:", command)]);
  }
  if (pictures.length === 1 || pictures.length * shown.length <= mostPanelsAtOnce)
    return show(pictures.map((picture) => searchCard(results, picture)));
  const chosen = pictures.find(({ group }) => group === searchChoice.group) ?? pictures[0];
  const tabs = tabButtons(
    "searches",
    pictures.map(({ group }) => group),
    pictures.indexOf(chosen),
    (i) => {
      searchChoice.group = pictures[i].group;
      results.changed();
    },
  );
  show([toolbar(tabs), searchCard(results, chosen)]);
}
