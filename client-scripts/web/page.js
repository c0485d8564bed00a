// The page: a terminal that fills the window, at the scene and seed that the address names.

import { setUpControls } from "./controls.js";
import { element } from "./elements.js";
import { Keys } from "./keys.js";
import { Link, queryOf } from "./link.js";
import { retryButton, showStatus } from "./notice.js";
import { Painter } from "./painter.js";
import { followPointer } from "./pointer.js";
import { Terminal } from "./terminal.js";

/** @typedef {import("./terminal.js").Size} Size */
/** @typedef {import("./link.js").Place} Place */

// A cell is 8 CSS pixels wide in a 1280x720 window. A larger window gets both more cells and larger
// ones, since each cell costs the server time and the link bytes.
const USUAL = { cellWidth: 8, area: 1280 * 720 };
const CELL_GROWTH = 0.3;
const LEGIBLE_CELL_WIDTH = 5.5;
const CELL_ASPECT = 2;
/** The sizes that the server fills. */
const LEAST = { cols: 20, rows: 8 };
const MOST = { cols: 400, rows: 120 };
const RESIZE_REST_MS = 100;

/** @param {{clientWidth: number, clientHeight: number}} box @returns {Size} */
export function sizeFor({ clientWidth: width, clientHeight: height }) {
  const cellWidth = Math.max(
    USUAL.cellWidth * ((width * height) / USUAL.area) ** CELL_GROWTH,
    LEGIBLE_CELL_WIDTH,
    width / MOST.cols,
    height / CELL_ASPECT / MOST.rows,
  );
  return {
    cols: Math.max(Math.round(width / cellWidth), LEAST.cols),
    rows: Math.max(Math.round(height / CELL_ASPECT / cellWidth), LEAST.rows),
  };
}

const { scene: sceneAsked = "", seed: seedAsked = "", colors = "", glyphs = "" } =
  Object.fromEntries(
    [...new URLSearchParams(location.search)].map(([name, value]) => [name.toLowerCase(), value]));

/** @param {Place} place */
function showPlace({ scene, seed }) {
  const url = new URL(`./${scene}`, location.href);
  url.search = queryOf({ seed, colors, glyphs });
  if (url.href !== location.href) history.replaceState(null, "", url);
  document.title = [scene, seed, "ttyscape"].filter(Boolean).join(" · ");
}

const screen = element("screen", HTMLElement);
const painter = new Painter(
  element("dots", HTMLCanvasElement), element("letters", HTMLCanvasElement));
export const terminal = new Terminal(sizeFor(screen));
const place = { scene: location.pathname.replace(/.*\//, "") || sceneAsked, seed: seedAsked };
const link = new Link(terminal, place, { colors, glyphs: glyphs || "octants" });
const keys = new Keys(link, terminal);

terminal.onFrame = () => {
  painter.paint(terminal.read());
  document.body.classList.add("painted");
};
link.onChange = () => {
  showStatus(link.status);
  if (link.status.state === "live") showPlace(link.place);
};
retryButton.addEventListener("click", () => link.start());
keys.listen();
followPointer(screen, { link, terminal, keys });
setUpControls(keys);
link.resize(sizeFor(screen));

let resizeTimer = 0;
new ResizeObserver(() => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(() => link.resize(sizeFor(screen)), RESIZE_REST_MS);
}).observe(screen);
link.start();
