import { ink } from "./surface.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./surface.js").Surface} Surface */

const pathColour = "#c81e4a";

/** @param {Surface} surface */
function pathWidth({ scale }) {
  return Math.min(4, Math.max(2, scale * 0.22));
}

/**
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Position[]} path
 * @param {string} colour
 */
export function drawPath(surface, scene, path, colour = pathColour) {
  surface.stroke(scene.linesOf(path), "#ffffffb0", pathWidth(surface) + 2);
  surface.stroke(scene.linesOf(path), colour, pathWidth(surface));
}

/**
 * Wider than a returned path, so that it shows on both sides where the two agree.
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Position[]} path
 */
export function drawOptimalPath(surface, scene, path) {
  surface.stroke(scene.linesOf(path), "#22b07dc0", pathWidth(surface) * 2.25);
}

/**
 * Stripes the first illegal step, and rings the place where it goes wrong.
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Position[]} path
 * @param {import("./scene.js").Fault} fault
 */
export function drawFault(surface, scene, path, { step, spot }) {
  const lines = scene.linesOf(step.map((index) => path[index]));
  surface.stroke(lines, ink, pathWidth(surface), [2, 2 * pathWidth(surface) + 2]);
  const radius = Math.max(11, Math.min(22, surface.scale * 0.6));
  surface.disc(spot, radius, { outline: "#fff", width: 5 });
  surface.disc(spot, radius, { fill: "#c81e4a22", outline: pathColour, width: 2 });
}

/**
 * Where the badges of the start and the goal stand, and their radius in pixels. Neither hides the other.
 * @param {{ scale: number }} surface
 * @param {Scene} scene
 * @param {Position[]} ends
 */
export function endBadges(surface, scene, ends) {
  const radius = Math.max(7, Math.min(10, surface.scale * 0.4));
  const places = ends.map((end) => scene.badgePlace(surface, end));
  if (places.length < 2) return { places, radius };
  const [[x0, y0], [x1, y1]] = places;
  const push = Math.max(0, radius / surface.scale - Math.hypot(x1 - x0, y1 - y0) / 2);
  const heading = Math.atan2(y1 - y0, x1 - x0);
  const [across, down] = [push * Math.cos(heading), push * Math.sin(heading)];
  /** @type {Position[]} */
  const apart = [
    [x0 - across, y0 - down],
    [x1 + across, y1 + down],
  ];
  return { places: apart, radius };
}

/**
 * @param {Surface} surface
 * @param {Scene} scene
 * @param {Position[]} ends The start and the goal.
 */
export function drawEnds(surface, scene, ends) {
  const { places, radius } = endBadges(surface, scene, ends);
  places.forEach((place, i) => {
    surface.disc(place, radius, { fill: ink, outline: "#fff", width: 1.5 });
    surface.write("SG"[i], place, { size: radius * 1.3, colour: "#fff", weight: 700 });
  });
}
