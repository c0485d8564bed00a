// The buttons around the picture: keys for fingers, a field for a phone's keyboard, and the tools.

import { element } from "./elements.js";

/** @typedef {import("./keys.js").Keys} Keys */

const REPEAT_DELAY_MS = 250;
const REPEAT_GAP_MS = 40;
const TOOLS_SHOWN_MS = 3000;

/**
 * An arrow that is held repeats, as on a keyboard.
 * @param {HTMLElement} button
 * @param {Keys} keys
 */
function makeKey(button, keys) {
  const key = button.dataset.key ?? "";
  let timer = 0;
  /** @param {number} delay */
  const hold = (delay) => {
    keys.press(key, `button ${key}`);
    clearTimeout(timer);
    if (key.startsWith("Arrow")) timer = setTimeout(hold, delay, REPEAT_GAP_MS);
  };
  button.addEventListener("pointerdown", ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    hold(REPEAT_DELAY_MS);
  });
  button.addEventListener("lostpointercapture", () => {
    clearTimeout(timer);
    keys.release(`button ${key}`);
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  // A keyboard or a screen reader clicks with no pointer.
  button.addEventListener("click", (event) => {
    if (event instanceof PointerEvent && event.pointerType) return;
    if (event.detail) return;
    keys.type([key]);
    button.blur();
  });
}

/**
 * Phone keyboards compose words and report no keys, so text is sent when it is done.
 * @param {Keys} keys
 */
function offerTyping(keys) {
  const form = element("typing", HTMLFormElement);
  const field = element("typed", HTMLInputElement);
  element("type", HTMLButtonElement).addEventListener("click", () => {
    form.hidden = false;
    field.focus();
  });
  field.addEventListener("blur", () => (form.hidden = true));
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Backspace" && !field.value) keys.type([key]);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keys.type(field.value);
    form.reset();
    field.blur();
  });
}

/** navigator.clipboard is missing on plain HTTP, which is how most servers start out. */
function copyLink() {
  const toast = element("copied", HTMLElement);
  const field = element("copied-link", HTMLInputElement);
  toast.hidden = false;
  field.value = location.href;
  field.focus();
  field.select();
  const copied = document.execCommand("copy");
  element("copied-title", HTMLElement).textContent = copied ? "Link copied" : "Copy this link";
  field.onblur = () => {
    toast.hidden = true;
    getSelection()?.removeAllRanges();
  };
  if (copied) setTimeout(() => field.blur(), TOOLS_SHOWN_MS);
}

function offerFullScreen() {
  const button = element("full-screen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
}

/** The controls and the cursor get out of the picture while they are not used. */
function hideToolsAtRest() {
  let timer = 0;
  const wake = () => {
    document.body.classList.remove("resting");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("resting"), TOOLS_SHOWN_MS);
  };
  addEventListener("pointermove", wake);
  element("controls", HTMLElement).addEventListener("pointerdown", wake);
  wake();
}

/** @param {Keys} keys */
export function setUpControls(keys) {
  for (const button of document.querySelectorAll("button")) {
    // A button that took the focus would take Space and Enter from the game.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    if (button.dataset.key) makeKey(button, keys);
  }
  // A laptop's touch screen is not its main pointer, and shows itself only when it is used.
  document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchend", () => document.body.classList.add("touch"), { once: true });
  element("copy", HTMLButtonElement).addEventListener("click", copyLink);
  offerTyping(keys);
  offerFullScreen();
  hideToolsAtRest();
}
