// Turns a frame into arguments for console.log. A frame's letters may be other visitors' nicknames,
// so a percent sign is escaped, and styles are made from numbers and pixels alone.
//
// Chromium's DevTools never frees a message that it has shown, so each is as small as it can be:
// a compressed image or two, and a span for each run of letters.

import { contextOf, Dots } from "./dots.js";
import { SHAPES } from "./glyphs.js";
import { cssColor } from "./terminal.js";

/** @typedef {import("./terminal.js").Frame} Frame */

/** A console keeps its last line in view, so this pushes the frame before out of sight. */
const GAP = "\n".repeat(60);
/** Firefox needs what Chromium takes for granted. */
const FONT = "display:inline-block;font-size:13px";
const ROW_PIXELS = 16;
/** A cell in the image. A console enlarges it smoothly, and would blur dots of one pixel. */
const CELL = { width: 4, height: 8 };
/** Characters for each cell. Flat pictures take fewer as PNG, and so stay exact. */
const EXACT_MOST = 5;
/** Each is tried if the one before made too long an image. */
const LOSSY_QUALITIES = [0.85, 0.5, 0.1];
/** Firefox drops a style of 10,000 characters, so a frame is cut into bands, each with an image. */
const IMAGE_MOST = 9800;
const BAND_CELLS = 1000;

const [small, large] = [0, 1].map(() =>
  contextOf(document.createElement("canvas"), { alpha: false, willReadFrequently: true }));
const dots = new Dots(small);

/** Firefox shows a message before it has loaded its images, so the last ones go behind them. */
const LOADS_LATE = navigator.userAgent.includes("Firefox");
/** By a band's place and size. @type {Map<string, string>} */
const lastBackdrops = new Map();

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

/** @param {Frame} frame @returns {string} a data URL */
function imageOf(frame) {
  const width = frame.cols * CELL.width;
  const height = frame.rows * CELL.height;
  dots.paint(frame);
  Object.assign(large.canvas, { width, height });
  large.imageSmoothingEnabled = false;
  large.drawImage(small.canvas, 0, 0, width, height);
  let image = large.canvas.toDataURL("image/png");
  if (image.length <= EXACT_MOST * frame.codes.length) return image;
  for (const quality of LOSSY_QUALITIES) {
    image = large.canvas.toDataURL("image/webp", quality);
    if (image.length <= IMAGE_MOST) break;
  }
  return image;
}

/** @param {number} rows @returns {string} */
function lineOf(rows) {
  return `${FONT};line-height:${rows * ROW_PIXELS}px`;
}

/** For a space that takes no room, and spreads under all the lines. @param {Frame} frame */
function backdropOf(frame) {
  const below = (frame.rows - 1) * ROW_PIXELS;
  return `${lineOf(1)};padding:0 ${frame.cols - 1}ch ${below}px 0;` +
    `margin:0 -${frame.cols}ch -${below}px 0;background:url(${imageOf(frame)}) 0 0/100% 100%`;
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

/** @param {Frame} frame @param {number} row @returns {number} rows with no letter, from that on */
function blankRowsAt({ cols, rows, codes }, row) {
  const letter = codes.subarray(row * cols).findIndex((code) => !SHAPES.has(code));
  return letter < 0 ? rows - row : Math.floor(letter / cols);
}

/** @param {Frame} frame @param {number} band @returns {string[]} from back to front */
function backdropsOf(frame, band) {
  const place = `${band} ${frame.cols} ${frame.rows}`;
  const last = lastBackdrops.get(place);
  const backdrop = backdropOf(frame);
  if (LOADS_LATE) lastBackdrops.set(place, backdrop);
  return last ? [last, backdrop] : [backdrop];
}

/** @param {Frame} frame @param {number} band @returns {{format: string, styles: string[]}} */
function formatBand(frame, band) {
  const styles = backdropsOf(frame, band);
  let format = "%c ".repeat(styles.length);
  for (let row = 0; row < frame.rows; ) {
    // The backdrop hangs from the first line, which must be of the usual height.
    const blanks = row && blankRowsAt(frame, row);
    if (blanks) {
      format += "%c ";
      styles.push(lineOf(blanks));
    }
    const rowEnd = (row + 1) * frame.cols;
    for (let from = row * frame.cols; !blanks && from < rowEnd; ) {
      const { to, ink } = spanAt(frame, from, rowEnd);
      format += `%c${escaped(frame.codes.subarray(from, to))}`;
      styles.push(`${lineOf(1)};color:${cssColor(ink)}`);
      from = to;
    }
    format += "%c\n";
    styles.push("");
    row += blanks || 1;
  }
  return { format, styles };
}

/** @param {Frame} frame @returns {string[]} */
export function formatColor({ cols, rows, codes, inks, papers }) {
  const height = Math.floor(BAND_CELLS / cols);
  const bands = Array.from({ length: Math.ceil(rows / height) }, (_, band) => {
    /** @param {Uint32Array} cells */
    const cut = (cells) => cells.slice(band * height * cols, (band + 1) * height * cols);
    return formatBand({
      cols,
      rows: Math.min(height, rows - band * height),
      codes: cut(codes),
      inks: cut(inks),
      papers: cut(papers),
    }, band);
  });
  const text = bands.map(({ format }) => format).join("");
  return [GAP + text, ...bands.flatMap(({ styles }) => styles)];
}
