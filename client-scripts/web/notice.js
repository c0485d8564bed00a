// The card that says why there is no picture, and what happens next.

import { element } from "./elements.js";

/** @typedef {import("./link.js").Status} Status */

const COUNTDOWN_MS = 250;

const notice = element("notice", HTMLElement);
const countdown = element("notice-countdown", HTMLElement);
export const retryButton = element("notice-retry", HTMLButtonElement);
let timer = 0;

/** @param {number} retryAt */
function countDown(retryAt) {
  const seconds = Math.max(Math.ceil((retryAt - performance.now()) / 1000), 1);
  countdown.textContent = `Trying again in ${seconds} s`;
  timer = setTimeout(countDown, COUNTDOWN_MS, retryAt);
}

/** @param {Status} status */
export function showStatus({ state, title, reason = "", retryAt }) {
  clearTimeout(timer);
  document.body.dataset.state = state;
  countdown.textContent = state === "connecting" ? "Connecting…" : "";
  if (state === "live") {
    retryButton.blur();
    notice.hidden = true;
  }
  // While a retry connects, the last reason stays.
  if (!title) return;

  notice.hidden = false;
  element("notice-title", HTMLElement).textContent = title;
  element("notice-reason", HTMLElement).textContent = reason;
  retryButton.textContent = retryAt ? "Try now" : "Start again";
  retryButton.focus();
  if (retryAt) countDown(retryAt);
}
