// Draws frames on two canvases. The lower has a pixel for each dot, and the browser enlarges it, so
// cells have no seams. The upper has the screen's own resolution, for letters.

import { contextOf, Dots } from "./dots.js";
import { SHAPES } from "./glyphs.js";
import { blankFrame, cssColor } from "./terminal.js";

/** @typedef {import("./terminal.js").Frame} Frame */

const FONTS = 'ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace';
const ADVANCE_EMS = 0.6;
const LINE_EMS = 1.2;
const SPACE = 0x20;

export class Painter {
  #dots;
  #letters;
  /** What the upper canvas shows. */
  #lettered = blankFrame({ cols: 0, rows: 0 });

  /** @param {HTMLCanvasElement} dots @param {HTMLCanvasElement} letters */
  constructor(dots, letters) {
    this.#dots = new Dots(contextOf(dots));
    this.#letters = contextOf(letters);
  }

  /** @param {Frame} frame */
  paint(frame) {
    this.#fit(frame);
    this.#dots.paint(frame);
    const { cols, rows, codes, inks } = frame;
    for (let row = 0, at = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++, at++) {
        this.#letter(col, row, SHAPES.has(codes[at]) ? SPACE : codes[at], inks[at]);
      }
    }
  }

  /** Sizing a canvas wipes it, so that waits for the frame that fills it. @param {Frame} frame */
  #fit(frame) {
    const { canvas } = this.#letters;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    const { cols, rows } = this.#lettered;
    const sameCells = cols === frame.cols && rows === frame.rows;
    if (sameCells && canvas.width === width && canvas.height === height) return;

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
