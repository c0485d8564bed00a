// A mouse or a finger on the picture. Where the scene has asked for the mouse it gets SGR reports;
// elsewhere a tap is the space bar, which jumps.

/** @typedef {import("./keys.js").Keys} Keys */
/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./terminal.js").Terminal} Terminal */

const BUTTON = { right: 2, none: 3 };
const CONTROL = 16;
const MOVED = 32;
/** Moves are thinned to this gap, so that a fast mouse stays within the server's input budget. */
const MOVE_GAP_MS = 15;

/** From 1. @param {number} share @param {number} count @returns {number} */
function cellAt(share, count) {
  return Math.min(Math.max(Math.floor(share * count), 0), count - 1) + 1;
}

/**
 * @param {HTMLElement} area stands for the whole screen
 * @param {{link: Link, terminal: Terminal, keys: Keys, signal?: AbortSignal}} parts
 */
export function followPointer(area, { link, terminal, keys, signal }) {
  let button = BUTTON.none;
  let lastCell = "";
  let movedAt = 0;

  /** @param {PointerEvent} event @param {"press" | "move" | "release"} action */
  function report(event, action) {
    const box = area.getBoundingClientRect();
    const { cols, rows } = terminal.size;
    const col = cellAt((event.clientX - box.left) / box.width, cols);
    const row = cellAt((event.clientY - box.top) / box.height, rows);
    const cell = event.type === "pointercancel" ? lastCell : `${col};${row}`; // it has no place
    if (action === "move") {
      if (cell === lastCell || event.timeStamp - movedAt < MOVE_GAP_MS) return;
      movedAt = event.timeStamp;
    }
    lastCell = cell;
    const bits = button + (event.ctrlKey ? CONTROL : 0) + (action === "move" ? MOVED : 0);
    link.send(`\x1b[<${bits};${cell}${action === "release" ? "m" : "M"}`);
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button > BUTTON.right) return;
    if (!terminal.wantsMouse) {
      // A click may be meant only to focus the window, so it counts only in a jumping game.
      const jumps = event.pointerType !== "mouse" || (terminal.wantsReleases && !event.button);
      if (jumps) keys.press(" ", event.pointerId);
    } else if (event.isPrimary) {
      button = event.button;
      report(event, "press");
    }
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (terminal.wantsMouse && event.isPrimary) report(event, "move");
  }

  /** @param {PointerEvent} event */
  function up(event) {
    keys.release(event.pointerId);
    if (button === BUTTON.none || !event.isPrimary) return;
    report(event, "release");
    button = BUTTON.none;
  }

  area.addEventListener("pointerdown", down, { signal });
  area.addEventListener("contextmenu", (event) => {
    if (terminal.wantsMouse || terminal.wantsReleases) event.preventDefault();
  }, { signal });
  // Selected text or a link would turn a drag into the browser's own.
  for (const type of ["selectstart", "dragstart"]) {
    area.addEventListener(type, (event) => {
      if (terminal.wantsMouse) event.preventDefault();
    }, { signal });
  }
  // A drag goes on outside the picture.
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", up, { signal });
  addEventListener("pointercancel", up, { signal });
}
