// xterm.js as the terminal behind the page and the console client. It keeps the screen and answers
// the server's queries, but is never opened in the document: its renderers make a texture or an
// element for each pair of colours, and in a video nearly every cell has a new pair.

import { Terminal as Emulator } from "./xterm.js";

/** @typedef {{cols: number, rows: number}} Size */

/**
 * The cells of a frame, row by row. Colours are 0xRRGGBB.
 * @typedef {Size & {codes: Uint32Array, inks: Uint32Array, papers: Uint32Array}} Frame
 */

const SPACE = 0x20;
const SYNCHRONIZED_OUTPUT = 2026;
const DEFAULT_INK = 0xffffff;
const DEFAULT_PAPER = 0x000000;

const ANSI_COLORS = [
  0x000000, 0xaa0000, 0x00aa00, 0xaaaa00, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa,
  0x555555, 0xff5555, 0x55ff55, 0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
];
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
const PALETTE = [
  ...ANSI_COLORS,
  ...CUBE_LEVELS.flatMap((red) =>
    CUBE_LEVELS.flatMap((green) => CUBE_LEVELS.map((blue) => (red << 16) | (green << 8) | blue))),
  ...Array.from({ length: 24 }, (_, step) => (8 + 10 * step) * 0x010101),
];

/** @param {number} color @returns {string} */
export function cssColor(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** @param {import("./xterm.js").IBufferCell} cell @returns {number} */
function inkOf(cell) {
  if (cell.isFgRGB()) return cell.getFgColor();
  return cell.isFgPalette() ? PALETTE[cell.getFgColor()] : DEFAULT_INK;
}

/** @param {import("./xterm.js").IBufferCell} cell @returns {number} */
function paperOf(cell) {
  if (cell.isBgRGB()) return cell.getBgColor();
  return cell.isBgPalette() ? PALETTE[cell.getBgColor()] : DEFAULT_PAPER;
}

/** @param {Size} size @returns {Frame} */
export function blankFrame({ cols, rows }) {
  const cells = () => new Uint32Array(cols * rows);
  return { cols, rows, codes: cells().fill(SPACE), inks: cells(), papers: cells() };
}

export class Terminal {
  /** Whether the server has asked for key releases, by the kitty keyboard protocol. */
  wantsReleases = false;
  /** Takes the answers to the server's queries. @type {(text: string) => void} */
  onAnswer = () => {};
  /** Called as each frame is complete. @type {() => void} */
  onFrame = () => {};

  #emulator;
  #frame;

  /** @param {Size} size */
  constructor(size) {
    this.#emulator = new Emulator({ ...size, scrollback: 0, logLevel: "off" });
    this.#frame = blankFrame(size);
    this.#emulator.onData((text) => this.onAnswer(text));
    this.#watch("?", "u", () => this.onAnswer("\x1b[?0u"));
    this.#watch(">", "u", () => (this.wantsReleases = true));
    this.#watch("<", "u", () => (this.wantsReleases = false));
    this.#watch("?", "l", (modes) => modes.includes(SYNCHRONIZED_OUTPUT) && this.onFrame());
  }

  /**
   * Sees a control sequence, and leaves xterm.js to act on it as well.
   * @param {string} prefix
   * @param {string} final
   * @param {(parameters: (number | number[])[]) => unknown} see
   */
  #watch(prefix, final, see) {
    this.#emulator.parser.registerCsiHandler({ prefix, final }, (parameters) => {
      see(parameters);
      return false;
    });
  }

  /** @returns {Size} */
  get size() {
    return { cols: this.#emulator.cols, rows: this.#emulator.rows };
  }

  /** @returns {boolean} */
  get wantsMouse() {
    return this.#emulator.modes.mouseTrackingMode !== "none";
  }

  /** @param {Size} size */
  resize(size) {
    this.#emulator.resize(size.cols, size.rows);
    this.#frame = blankFrame(size);
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    this.#emulator.write(bytes);
  }

  /** Forgets the last visit, even one that was cut in the middle of a sequence. */
  reset() {
    this.#emulator.write("\x1bc", () => (this.wantsReleases = false));
  }

  /** @returns {Promise<string>} the goodbye of a server that has given the screen back */
  async lastWords() {
    await new Promise((resolve) => this.#emulator.write("", () => resolve(undefined)));
    const { normal } = this.#emulator.buffer;
    const lines = Array.from({ length: normal.length }, (_, row) => normal.getLine(row));
    return lines.map((line) => line?.translateToString()).join("").trim();
  }

  /** @returns {Frame} what the screen holds, valid until the next call */
  read() {
    const buffer = this.#emulator.buffer.active;
    const cell = buffer.getNullCell();
    const { cols, rows, codes, inks, papers } = this.#frame;
    for (let row = 0, at = 0; row < rows; row++) {
      const line = buffer.getLine(row);
      for (let col = 0; col < cols; col++, at++) {
        line?.getCell(col, cell);
        const inverse = cell.isInverse();
        codes[at] = cell.isInvisible() ? SPACE : Math.max(cell.getCode(), SPACE);
        inks[at] = inverse ? paperOf(cell) : inkOf(cell);
        papers[at] = inverse ? inkOf(cell) : paperOf(cell);
      }
    }
    return this.#frame;
  }
}
