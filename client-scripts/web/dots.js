// Draws all of a frame but its letters, on a canvas with a pixel for each dot.

import { DOT_COLS, DOT_ROWS, SHAPES } from "./glyphs.js";

/** ImageData's bytes, as a little-endian word. @param {number} color @returns {number} */
function pixelOf(color) {
  return 0xff000000 | ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 * @returns {CanvasRenderingContext2D}
 */
export function contextOf(canvas, settings) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

export class Dots {
  #context;
  #image = new ImageData(1, 1);

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
  }

  /** @param {import("./terminal.js").Frame} frame */
  paint({ cols, rows, codes, inks, papers }) {
    const width = cols * DOT_COLS;
    const height = rows * DOT_ROWS;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#context.canvas, { width, height });
    }
    const pixels = new Int32Array(this.#image.data.buffer);
    for (let row = 0, at = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++, at++) {
        const ink = pixelOf(inks[at]);
        const paper = pixelOf(papers[at]);
        let to = row * DOT_ROWS * width + col * DOT_COLS;
        let dots = SHAPES.get(codes[at]) ?? 0;
        for (let y = 0; y < DOT_ROWS; y++, dots >>= DOT_COLS, to += width) {
          pixels[to] = dots & 1 ? ink : paper;
          pixels[to + 1] = dots & 2 ? ink : paper;
        }
      }
    }
    this.#context.putImageData(this.#image, 0, 0);
  }
}
