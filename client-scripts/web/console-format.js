// Turns a frame into arguments for console.log. A frame's letters may be other visitors' nicknames,
// so a percent sign is escaped, and styles are made from numbers alone.

import { DOT_COLS, DOT_ROWS, SHAPES } from "./glyphs.js";
import { cssColor } from "./terminal.js";

/** @typedef {import("./terminal.js").Frame} Frame */

/** The dots that stand for the upper and the lower half of a cell. */
const UPPER_DOT = 1 << (DOT_COLS * (DOT_ROWS / 4));
const LOWER_DOT = 1 << (DOT_COLS * (DOT_ROWS / 2));

/** @param {number} code @returns {string} */
function letterOf(code) {
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : " ";
}

/** @param {Frame} frame @returns {string[]} */
export function formatPlain({ cols, rows, codes }) {
  const lines = Array.from({ length: rows }, (_, row) =>
    Array.from(codes.subarray(row * cols, (row + 1) * cols), letterOf).join(""));
  return ["%s", lines.join("\n")];
}

/**
 * Backgrounds fill a line where a font's blocks may not.
 * @param {Frame} frame
 * @param {number} at
 * @returns {string}
 */
function styleOf({ codes, inks, papers }, at) {
  const ink = cssColor(inks[at]);
  const paper = cssColor(papers[at]);
  const dots = SHAPES.get(codes[at]);
  if (dots === undefined) return `color:${ink};background:${paper}`;
  const upper = dots & UPPER_DOT ? ink : paper;
  const lower = dots & LOWER_DOT ? ink : paper;
  return `background:${upper === lower ? upper : `linear-gradient(${upper} 50%,${lower} 50%)`}`;
}

/** @param {Frame} frame @returns {string[]} */
export function formatColor(frame) {
  let format = "";
  const styles = [];
  for (let row = 0, at = 0; row < frame.rows; row++) {
    if (row) {
      format += "%c\n";
      styles.push("");
    }
    for (let col = 0; col < frame.cols; col++, at++) {
      const style = styleOf(frame, at);
      if (style !== styles.at(-1)) {
        format += "%c";
        styles.push(style);
      }
      format += letterOf(frame.codes[at]).replace("%", "%%");
    }
  }
  return [format, ...styles];
}
