import { cssColour } from "./colours.js";
import { TileImage } from "./tile_image.js";

/** @typedef {import("./tiling.js").Tiling} Tiling */
/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./surface.js").Surface} Surface */
/** @typedef {import("./surface.js").Box} Box */

const ruleColour = "#1c233018";
/** Pixels a unit from which tiles have their own shape, and lines between them. */
const outlinedScale = 9;

/**
 * Staggered tiles as bricks of two pixels, with every other line of them moved by one.
 * @param {ImageData} image
 * @param {Tiling} tiling
 * @param {Box} range
 */
function asBricks(image, { stagger }, { left, top }) {
  const { width, height } = image;
  const inRows = stagger[0] !== 0;
  const bricks = inRows ? new ImageData(2 * width + 1, height) : new ImageData(width, 2 * height + 1);
  const [from, to] = [image, bricks].map(({ data }) => new Uint32Array(data.buffer));
  const evenIsMoved = stagger[0] + stagger[1] < 0 ? 1 : 0;
  const next = inRows ? 1 : width;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const moved = ((inRows ? top + y : left + x) & 1) ^ evenIsMoved;
      const at = inRows ? y * (2 * width + 1) + 2 * x + moved : (2 * y + moved) * width + x;
      to[at] = to[at + next] = from[y * width + x];
    }
  }
  return bricks;
}

/**
 * The part of the map that an image of a range of tiles covers.
 * @param {Tiling} tiling
 * @param {Box} range
 * @returns {Box}
 */
function boxOfTiles({ origin, pitch, stagger }, { left, top, right, bottom }) {
  const edge = (/** @type {number} */ line, /** @type {number} */ axis) => origin[axis] + (line - 0.5) * pitch[axis];
  return {
    left: edge(left, 0) + Math.min(0, stagger[0]),
    top: edge(top, 1) + Math.min(0, stagger[1]),
    right: edge(right, 0) + Math.max(0, stagger[0]),
    bottom: edge(bottom, 1) + Math.max(0, stagger[1]),
  };
}

/**
 * Each tile a little smaller than its outline, on a ground that shows between them as their borders.
 * @param {Surface} surface
 * @param {Tiling} tiling
 * @param {Box} range
 * @param {ImageData} image
 */
function drawPolygons(surface, tiling, { left, top, right, bottom }, { data }) {
  const { context, scale } = surface;
  const corners = tiling.outline.flatMap(([x, y]) => [x * (scale - 0.8), y * (scale - 0.8)]);
  for (let row = top, at = 0, last = -1; row < bottom; row++) {
    for (let column = left; column < right; column++, at += 4) {
      const colour = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      if (colour !== last) context.fillStyle = cssColour((last = colour));
      const [x, y] = surface.pixel(tiling.centre(column, row));
      context.beginPath();
      for (let i = 0; i < corners.length; i += 2) context.lineTo(x + corners[i], y + corners[i + 1]);
      context.fill();
    }
  }
}

/**
 * @param {Surface} surface
 * @param {Box} box
 */
function drawRules(surface, { left, top, right, bottom }) {
  /** @type {Position[][]} */
  const rules = [];
  for (let x = left; x <= right; x++)
    rules.push([
      [x, top],
      [x, bottom],
    ]);
  for (let y = top; y <= bottom; y++)
    rules.push([
      [left, y],
      [right, y],
    ]);
  surface.stroke(rules, ruleColour, 1);
}

/**
 * @param {Surface} surface
 * @param {Tiling} tiling
 * @param {import("./colours.js").Tint} tint
 */
export function drawTiles(surface, tiling, tint) {
  const { scale } = surface;
  const shown = tiling.tilesShown(surface);
  if (shown.right <= shown.left || shown.bottom <= shown.top) return;
  const tilePixels = scale * devicePixelRatio;
  // A browser that shrinks an image by much skips some of its pixels.
  const { image, range } = TileImage.of(tiling, shown, Math.ceil(0.85 / tilePixels), tint);
  if (tiling.staggered && scale >= outlinedScale) return drawPolygons(surface, tiling, range, image);
  const box = boxOfTiles(tiling, range);
  surface.paste(tiling.staggered && tilePixels >= 2 ? asBricks(image, tiling, range) : image, box, tilePixels < 2);
  if (scale >= outlinedScale) drawRules(surface, box);
}
