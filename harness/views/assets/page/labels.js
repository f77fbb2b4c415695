/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./surface.js").TextStyle} TextStyle */

/** The side, in pixels, of the squares by which room is reckoned. */
const labelGrain = 2;
/** Where a label may stand around its node, the best first. */
const labelSides = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]];

/**
 * Writes labels so that none covers another, or leaves the canvas. The first to ask for a spot has it, and one
 * that finds no room is left out. Text keeps its size, so zooming in makes room.
 */
export class LabelPlacer {
  /** @param {import("./surface.js").Surface} surface */
  constructor(surface) {
    this.surface = surface;
    this.columns = Math.ceil(surface.width / labelGrain);
    this.rows = Math.ceil(surface.height / labelGrain);
    /** By square. It is made when it is first needed. */
    this.taken = new Uint8Array();
  }

  /**
   * Takes the room around a pixel.
   * @param {[number, number]} centre
   * @param {number} width
   * @param {number} height
   * @param {boolean} onlyIfFree
   */
  claim([x, y], width, height, onlyIfFree) {
    const { columns, rows } = this;
    const edges = [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
    const [left, top, right, bottom] = edges.map((edge) => Math.floor(edge / labelGrain));
    if (onlyIfFree && (left < 0 || top < 0 || right >= columns || bottom >= rows)) return false;
    if (this.taken.length === 0) this.taken = new Uint8Array(columns * rows);
    const strips = [];
    for (let row = Math.max(0, top); row <= Math.min(rows - 1, bottom) && right >= 0; row++) {
      const first = row * columns;
      strips.push(this.taken.subarray(first + Math.max(0, left), first + Math.min(columns, right + 1)));
    }
    if (onlyIfFree && strips.some((strip) => strip.includes(1))) return false;
    for (const strip of strips) strip.fill(1);
    return true;
  }

  /**
   * Keeps labels off a disc.
   * @param {Position} place
   * @param {number} radius
   */
  keepClear(place, radius) {
    this.claim(this.surface.pixel(place), 2 * radius, 1.2 * radius, false);
    this.claim(this.surface.pixel(place), 1.2 * radius, 2 * radius, false);
  }

  /**
   * Writes at the first of `places` that has room, on a white plate that hides any line there.
   * @param {string} text
   * @param {Iterable<Position>} places
   * @param {TextStyle} style
   */
  at(text, places, style) {
    const { surface } = this;
    const width = surface.widthOf(text, style) + 4;
    for (const place of places) {
      const [x, y] = surface.pixel(place);
      if (!this.claim([x, y], width, style.size, true)) continue;
      surface.context.fillStyle = "#fff";
      surface.context.fillRect(x - width / 2, y - style.size / 2 - 1, width, style.size + 1);
      return surface.write(text, place, style);
    }
  }

  /**
   * Writes some lines next to a disc, and returns whether there was room.
   * @param {string[]} lines
   * @param {Position} place
   * @param {number} radius
   * @param {TextStyle} style
   */
  beside(lines, [x, y], radius, style) {
    const { surface } = this;
    const width = Math.max(...lines.map((line) => surface.widthOf(line, style))) + 4;
    const height = lines.length * style.size;
    for (const [across, down] of labelSides) {
      const gap = (across && down ? 0.6 : 1) * radius + 2 * labelGrain;
      const middle = x + (across * (gap + width / 2)) / surface.scale;
      const centre = y + (down * (gap + height / 2)) / surface.scale;
      if (!this.claim(surface.pixel([middle, centre]), width, height, true)) continue;
      const lineAt = (/** @type {number} */ i) => centre + ((i + 0.5) * style.size - height / 2) / surface.scale;
      lines.forEach((line, i) => surface.write(line, [middle, lineAt(i)], style));
      return true;
    }
    return false;
  }
}
