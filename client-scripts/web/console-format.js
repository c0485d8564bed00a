// Turns a frame into arguments for console.log. A frame's letters may be other visitors' nicknames,
// so a percent sign is escaped, and styles are made from numbers alone.

import { DOT_COLS, DOT_ROWS, SHAPES } from "./glyphs.js";
import { cssColor } from "./terminal.js";

/** @typedef {import("./terminal.js").Frame} Frame */

/** A console keeps its last line in view, so this pushes the frame before out of sight. */
const GAP = "\n".repeat(60);
/** A whole number of pixels leaves no seam between rows. */
const FONT = "font-size:13px;line-height:16px";
const STRIPES = 4;

/** @param {Uint32Array} codes @returns {string} */
function escaped(codes) {
  const letters = codes.map((code) => (code >= 0x20 && code < 0x7f ? code : 0x20));
  return String.fromCharCode(...letters).replaceAll("%", "%%");
}

/** @param {Frame} frame @returns {string[]} */
export function formatPlain({ cols, rows, codes }) {
  const lines = Array.from({ length: rows }, (_, row) =>
    escaped(codes.subarray(row * cols, (row + 1) * cols)));
  // Some consoles undo the escapes only if there is something to substitute.
  return [`${GAP}${lines.join("\n")}%s`, ""];
}

/**
 * One row of dots across some cells, as a gradient with hard stops.
 * @param {Frame} frame
 * @param {number} from
 * @param {number} to
 * @param {number} dotRow
 * @returns {string}
 */
function gradientOf({ codes, inks, papers }, from, to, dotRow) {
  /** @type {number[]} */
  const colors = [];
  for (let at = from; at < to; at++) {
    const dots = (SHAPES.get(codes[at]) ?? 0) >> (dotRow * DOT_COLS);
    colors.push(dots & 1 ? inks[at] : papers[at], dots & 2 ? inks[at] : papers[at]);
  }
  const stops = colors.flatMap((color, dot) => color === colors[dot + 1] ? [] :
    `${cssColor(color)} 0 ${(((dot + 1) * 100) / colors.length).toFixed(1)}%`);
  return `linear-gradient(90deg,${stops})`;
}

/**
 * A console is slow for each styled span, so the picture is the background of a few long ones.
 * @param {Frame} frame
 * @param {number} from
 * @param {number} to
 * @param {number} ink
 * @returns {string}
 */
function styleOf(frame, from, to, ink) {
  // Each stripe hangs from the top, behind the shorter ones.
  const stripes = Array.from({ length: STRIPES }, (_, stripe) => {
    const gradient = gradientOf(frame, from, to, (stripe * DOT_ROWS) / STRIPES);
    return `${gradient} 0 0/100% ${((stripe + 1) * 100) / STRIPES}% no-repeat`;
  });
  // Spans end between pixels, so each reaches under the next.
  return `${FONT};padding-right:1px;margin-right:-1px;color:${cssColor(ink)};background:${stripes}`;
}

/**
 * The cells from `from` on whose letters have one ink.
 * @param {Frame} frame
 * @param {number} from
 * @param {number} rowEnd
 * @returns {{to: number, ink: number}}
 */
function spanAt({ codes, inks }, from, rowEnd) {
  let ink;
  let to = from;
  for (; to < rowEnd; to++) {
    if (SHAPES.has(codes[to])) continue;
    ink ??= inks[to];
    if (inks[to] !== ink) break;
  }
  return { to, ink: ink ?? 0 };
}

/** @param {Frame} frame @returns {string[]} */
export function formatColor(frame) {
  let format = GAP;
  const styles = [];
  for (let row = 0, from = 0; row < frame.rows; row++) {
    const rowEnd = (row + 1) * frame.cols;
    while (from < rowEnd) {
      const { to, ink } = spanAt(frame, from, rowEnd);
      format += `%c${escaped(frame.codes.subarray(from, to))}`;
      styles.push(styleOf(frame, from, to, ink));
      from = to;
    }
    format += "%c\n";
    styles.push("");
  }
  return [format, ...styles];
}
