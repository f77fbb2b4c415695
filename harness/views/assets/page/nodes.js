import { arcColour } from "./arcs.js";
import { cssColour } from "./colours.js";
import { Specks } from "./specks.js";
import { ink } from "./surface.js";

/** @typedef {import("./network.js").Network} Network */
/** @typedef {import("./surface.js").Surface} Surface */

/** @param {{ scale: number }} surface */
export function nodeRadius({ scale }) {
  return Math.min(17, Math.max(1.25, scale * 0.24));
}

/**
 * @param {Surface} surface
 * @param {Network} network
 * @param {import("./colours.js").Tint} tint
 */
export function drawNodes(surface, network, tint) {
  const radius = nodeRadius(surface);
  const labelled = network.isLabelled(surface);
  if (radius < 3 && !network.isSmall) {
    const specks = new Specks(surface, 2 * radius);
    for (let node = 0; node < network.size; node++)
      specks.put(network.places[2 * node], network.places[2 * node + 1], tint(node));
    return specks.show();
  }
  network.eachShown(surface, (node) => {
    const [colour, place] = [tint(node), network.positionOf(node)];
    const fill = colour < 0 ? "#fff" : cssColour(colour);
    const size = colour < 0 ? radius : Math.max(radius, 3.5);
    if (colour >= 0 || radius >= 3 || labelled)
      surface.disc(place, size, { fill, outline: labelled ? ink : arcColour });
    if (labelled) surface.labels.keepClear(place, radius);
    return true;
  });
}

/**
 * Each name inside its node if it fits, and otherwise beside it.
 * @param {Surface} surface
 * @param {Network} network
 */
export function writeNames(surface, network) {
  const radius = nodeRadius(surface);
  const inside = { size: Math.max(10, radius * 0.85), weight: 600 };
  const longestName = 30;
  network.eachShown(surface, (node) => {
    const [letters, place] = [[...network.nodeName(node)], network.positionOf(node)];
    const name = letters.slice(0, longestName).join("") + (letters.length > longestName ? "…" : "");
    if (radius >= 6 && surface.widthOf(name, inside) <= 2 * radius - 3) surface.write(name, place, inside);
    else surface.labels.beside([name], place, radius, { size: 12, weight: 600, halo: "#fff" });
    return true;
  });
}
