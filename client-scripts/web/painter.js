// Draws frames on two canvases. The lower has a pixel for each dot, and the browser enlarges it, so
// cells have no seams. The upper has the screen's own resolution, for letters.

import { DOT_COLS, DOT_ROWS, SHAPES } from "./glyphs.js";
import { blankFrame, cssColor } from "./terminal.js";

/** @typedef {import("./terminal.js").Frame} Frame */

const FONTS = 'ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace';
const ADVANCE_EMS = 0.6;
const LINE_EMS = 1.2;
const SPACE = 0x20;

/** ImageData's bytes, as a little-endian word. @param {number} color @returns {number} */
function pixelOf(color) {
  return 0xff000000 | ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16);
}

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

export class Painter {
  #dots;
  #letters;
  #image = new ImageData(1, 1);
  /** What the upper canvas shows. */
  #lettered = blankFrame({ cols: 0, rows: 0 });

  /** @param {HTMLCanvasElement} dots @param {HTMLCanvasElement} letters */
  constructor(dots, letters) {
    this.#dots = contextOf(dots);
    this.#letters = contextOf(letters);
  }

  /** @param {Frame} frame */
  paint(frame) {
    this.#fit(frame);
    const { cols, rows, codes, inks, papers } = frame;
    const pixels = new Int32Array(this.#image.data.buffer);
    const stride = cols * DOT_COLS;
    for (let row = 0, at = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++, at++) {
        const shape = SHAPES.get(codes[at]);
        this.#letter(col, row, shape === undefined ? codes[at] : SPACE, inks[at]);
        const ink = pixelOf(inks[at]);
        const paper = pixelOf(papers[at]);
        let to = row * DOT_ROWS * stride + col * DOT_COLS;
        for (let y = 0, dots = shape ?? 0; y < DOT_ROWS; y++, dots >>= DOT_COLS, to += stride) {
          pixels[to] = dots & 1 ? ink : paper;
          pixels[to + 1] = dots & 2 ? ink : paper;
        }
      }
    }
    this.#dots.putImageData(this.#image, 0, 0);
  }

  /** Sizing a canvas wipes it, so that waits for the frame that fills it. @param {Frame} frame */
  #fit(frame) {
    const { canvas } = this.#letters;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    const { cols, rows } = this.#lettered;
    const sameCells = cols === frame.cols && rows === frame.rows;
    if (sameCells && canvas.width === width && canvas.height === height) return;

    this.#image = new ImageData(frame.cols * DOT_COLS, frame.rows * DOT_ROWS);
    Object.assign(this.#dots.canvas, { width: this.#image.width, height: this.#image.height });
    this.#lettered = blankFrame(frame);
    Object.assign(canvas, { width, height });
    const fontPixels = Math.min(width / frame.cols / ADVANCE_EMS, height / frame.rows / LINE_EMS);
    this.#letters.font = `${fontPixels}px ${FONTS}`;
    this.#letters.textAlign = "center";
    this.#letters.textBaseline = "middle";
  }

  /** @param {number} col @param {number} row @param {number} code @param {number} ink */
  #letter(col, row, code, ink) {
    const { cols, rows, codes, inks } = this.#lettered;
    const at = row * cols + col;
    if (codes[at] === code && (code === SPACE || inks[at] === ink)) return;
    codes[at] = code;
    inks[at] = ink;

    const context = this.#letters;
    const cellWidth = context.canvas.width / cols;
    const cellHeight = context.canvas.height / rows;
    const left = Math.round(col * cellWidth);
    const top = Math.round(row * cellHeight);
    const width = Math.round((col + 1) * cellWidth) - left;
    const height = Math.round((row + 1) * cellHeight) - top;
    context.clearRect(left, top, width, height);
    if (code === SPACE) return;

    // Ink past the cell's edge would stay behind when the letter goes.
    context.save();
    context.beginPath();
    context.rect(left, top, width, height);
    context.clip();
    context.fillStyle = cssColor(ink);
    context.fillText(String.fromCodePoint(code), (col + 0.5) * cellWidth, top + height / 2);
    context.restore();
  }
}
