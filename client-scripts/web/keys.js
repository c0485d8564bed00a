// Sends keys in the kitty keyboard protocol, which the server always reads. Unlike a terminal's
// plain bytes it has releases, and an Escape that needs no wait.

/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./terminal.js").Terminal} Terminal */

const ACTION = { press: 1, repeat: 2, release: 3 };
const MODIFIERS = { none: 1, control: 5 };

/** By KeyboardEvent.key, the number and the last letter of the sequence. */
const NAMED_KEYS = new Map([
  ["Tab", "9u"], ["Enter", "13u"], ["Escape", "27u"], ["Backspace", "127u"],
  ["ArrowUp", "1A"], ["ArrowDown", "1B"], ["ArrowRight", "1C"], ["ArrowLeft", "1D"],
  ["Home", "1H"], ["End", "1F"], ["Delete", "3~"], ["PageUp", "5~"], ["PageDown", "6~"],
]);

/** @param {string} key @returns {string | undefined} */
function spell(key) {
  return [...key].length === 1 ? `${key.codePointAt(0)}u` : NAMED_KEYS.get(key);
}

/** @param {KeyboardEvent} event @returns {boolean} */
function isForBrowser(event) {
  const { key, target } = event;
  if (target instanceof HTMLInputElement && !target.readOnly) return true;
  if (target instanceof HTMLElement && target.matches("button, a")) {
    if (["Tab", "Enter", " "].includes(key)) return true;
  }
  // Shift-Tab is the way out of the picture for a visitor with no mouse.
  if (event.metaKey || (event.shiftKey && key === "Tab")) return true;
  // With AltGr or Option, a sign is being typed.
  if (event.altKey) return !/^[^\p{L}\p{N} ]$/u.test(key);
  const leaves = key === "d" || (key === "c" && !String(getSelection()));
  return event.ctrlKey && !leaves;
}

export class Keys {
  #link;
  #terminal;
  /** The key that each finger or physical key holds. @type {Map<string | number, string>} */
  #held = new Map();

  /** @param {Link} link @param {Terminal} terminal */
  constructor(link, terminal) {
    this.#link = link;
    this.#terminal = terminal;
  }

  /**
   * Takes the page's key presses while a visit is on. After one, Enter starts the next.
   * @param {AbortSignal} [signal]
   */
  listen(signal) {
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    addEventListener("keyup", ({ code }) => this.release(code), { signal });
    addEventListener("blur", () => this.#held.forEach((_, by) => this.release(by)), { signal });
  }

  /**
   * A second press by the same holder is a repeat.
   * @param {string} key as KeyboardEvent.key
   * @param {string | number} holder
   */
  press(key, holder) {
    const repeats = this.#held.get(holder) === key;
    if (!repeats) this.release(holder);
    this.#held.set(holder, key);
    this.#send(key, repeats && this.#terminal.wantsReleases ? ACTION.repeat : ACTION.press);
  }

  /** @param {string | number} holder */
  release(holder) {
    const key = this.#held.get(holder);
    this.#held.delete(holder);
    if (key && this.#terminal.wantsReleases) this.#send(key, ACTION.release);
  }

  /** @param {Iterable<string>} keys a text, or a list of keys */
  type(keys) {
    for (const key of keys) {
      this.press(key, "typist");
      this.release("typist");
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (!spell(event.key) || isForBrowser(event)) return;
    const { state, title } = this.#link.status;
    if (title && event.key === "Enter") this.#link.start();
    if (state !== "live") return;
    event.preventDefault();
    const control = event.ctrlKey && !event.altKey;
    if (control) return this.#send(event.key, ACTION.press, MODIFIERS.control);
    // Some releases never come, as on a Mac while Command is down.
    if (!event.repeat) this.release(event.code);
    this.press(event.key, event.code);
  }

  /** @param {string} key @param {number} action @param {number} [modifiers] */
  #send(key, action, modifiers = MODIFIERS.none) {
    const spelled = spell(key);
    if (!spelled) return;
    this.#link.send(`\x1b[${spelled.slice(0, -1)};${modifiers}:${action}${spelled.slice(-1)}`);
  }
}
