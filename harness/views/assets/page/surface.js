import { LabelPlacer } from "./labels.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {{ x: number, y: number, scale: number }} View The place at the centre, and pixels a unit. */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */
/** @typedef {{ size: number, colour?: string, weight?: number, room?: number, halo?: string }} TextStyle */

export const ink = "#1c2330";
/** Pixels a unit from which there is room for names, weights and arrows. */
export const labelledScale = 36;
const imageBuffer = document.createElement("canvas");
const fontOf = (/** @type {number} */ size, /** @type {number} */ weight) =>
  `${weight} ${size}px system-ui, sans-serif`;

/**
 * The box around some places, widened by `margin` but kept near the map.
 * @param {Iterable<Position>} places
 * @param {number} margin
 * @param {{ width: number, height: number }} scene
 * @returns {Box}
 */
export function boxAround(places, margin, { width, height }) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of places) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return {
    left: Math.max(left - margin, left < 0 ? -2 : 0),
    top: Math.max(top - margin, top < 0 ? -2 : 0),
    right: Math.min(right + margin, right > width ? width + 2 : width),
    bottom: Math.min(bottom + margin, bottom > height ? height + 2 : height),
  };
}

/**
 * The view that shows all of a box.
 * @param {Box} box
 * @param {HTMLCanvasElement} canvas
 * @returns {View}
 */
export function viewOf({ left, top, right, bottom }, canvas) {
  const rim = 12;
  const scale = Math.min(
    (canvas.clientWidth - rim) / (right - left),
    (canvas.clientHeight - rim) / (bottom - top),
    110,
  );
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

/**
 * Setting a canvas's size, even to what it is, allocates it anew.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function resizeCanvas(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** A cleared canvas, drawn on in a map's units through a view. Widths and radii are in pixels. */
export class Surface {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   */
  constructor(canvas, view) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.scale = view.scale;
    const [left, top] = [view.x - this.width / 2 / view.scale, view.y - this.height / 2 / view.scale];
    /** @type {Box} */
    this.box = { left, top, right: 2 * view.x - left, bottom: 2 * view.y - top };
    resizeCanvas(canvas, Math.round(this.width * devicePixelRatio), Math.round(this.height * devicePixelRatio));
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.resetTransform();
    this.context.clearRect(0, 0, canvas.width, canvas.height);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.labels = new LabelPlacer(this);
    Object.assign(this.context, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  /**
   * @param {Position} place
   * @returns {[number, number]}
   */
  pixel([x, y]) {
    return [(x - this.box.left) * this.scale, (y - this.box.top) * this.scale];
  }

  /** @param {Position} place */
  shows([x, y]) {
    const { left, top, right, bottom } = this.box;
    return x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1;
  }

  /**
   * @param {Iterable<Position[]>} lines
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   */
  stroke(lines, colour, width, dashes = []) {
    const { context, scale, box } = this;
    context.beginPath();
    for (const line of lines) {
      for (let i = 0, lastX = 0, lastY = 0; i < line.length; i++) {
        const x = (line[i][0] - box.left) * scale;
        const y = (line[i][1] - box.top) * scale;
        // From afar, a long path has far more points than can be seen.
        if (i === 0) context.moveTo(x, y);
        else if (i === line.length - 1 || Math.abs(x - lastX) + Math.abs(y - lastY) >= 2) context.lineTo(x, y);
        else continue;
        lastX = x;
        lastY = y;
      }
    }
    Object.assign(context, { strokeStyle: colour, lineWidth: width });
    context.setLineDash(dashes);
    context.stroke();
    context.setLineDash([]);
  }

  /**
   * @param {Position} place
   * @param {number} radius
   * @param {{ fill?: string, outline?: string, width?: number }} style
   */
  disc(place, radius, { fill, outline, width = 1 }) {
    const { context } = this;
    const [x, y] = this.pixel(place);
    if (fill) context.fillStyle = fill;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    if (fill) context.fill();
    if (outline) Object.assign(context, { strokeStyle: outline, lineWidth: width }).stroke();
  }

  /**
   * Stretches an image over a box.
   * @param {ImageData} image
   * @param {Box} box
   * @param {boolean} smooth
   */
  paste(image, { left, top, right, bottom }, smooth) {
    const { context, scale } = this;
    resizeCanvas(imageBuffer, image.width, image.height);
    imageBuffer.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = smooth;
    context.drawImage(
      imageBuffer,
      ...this.pixel([left, top]),
      (right - left) * scale,
      (bottom - top) * scale,
    );
  }

  /**
   * @param {string} text
   * @param {Position} place
   * @param {TextStyle} style
   */
  write(text, place, { size, colour = ink, weight = 400, room, halo }) {
    const { context } = this;
    const [x, y] = this.pixel(place);
    Object.assign(context, { font: fontOf(size, weight), fillStyle: colour });
    if (halo) Object.assign(context, { strokeStyle: halo, lineWidth: 3.5 }).strokeText(text, x, y, room);
    context.fillText(text, x, y, room);
  }

  /**
   * @param {string} text
   * @param {TextStyle} style
   */
  widthOf(text, { size, weight = 400 }) {
    return Object.assign(this.context, { font: fontOf(size, weight) }).measureText(text).width;
  }
}
