// The WebSocket to the server, as docs/web.md describes it. It comes back after a drop, and lets go
// while the page is hidden.

/** @typedef {import("./terminal.js").Terminal} Terminal */
/** @typedef {import("./terminal.js").Size} Size */

/** @typedef {{scene: string, seed: string}} Place the server chooses what is empty */

/**
 * `waiting` tries again by itself at `retryAt`, a time of performance.now(). `paused` does so when
 * the page is shown. `ended` and `rejected` wait for start().
 * @typedef {object} Status
 * @property {"connecting" | "live" | "waiting" | "paused" | "ended" | "rejected"} state
 * @property {string} [title] for the visitor
 * @property {string} [reason] the server's line
 * @property {number} [retryAt]
 */

const CLOSE = { ended: 1000, stopping: 1001, rejected: 1008, refused: 1013 };
const TITLES = new Map([
  [CLOSE.stopping, "The server is stopping"],
  [CLOSE.refused, "The server cannot take you now"],
]);

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30000;
/** A still picture and a dead link are both silent, and a page cannot see WebSocket's own pings. */
const PING_AFTER_MS = 4000;
const ANSWER_PATIENCE_MS = 12000;
/** A glance at another tab keeps the game. The server's own patience is `stall-seconds`. */
const HIDDEN_PATIENCE_MS = 20000;

/**
 * Doubles with each failure, with jitter so that a restarted server's visitors do not come at once.
 * @param {number} failures
 * @returns {number}
 */
export function retryDelayMs(failures) {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (1 - Math.random() / 3);
}

export class Link {
  /** @type {Status} */
  status = { state: "connecting" };
  /** Called when `status` or `place` has changed. @type {() => void} */
  onChange = () => {};

  #terminal;
  #look;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #encoder = new TextEncoder();

  /**
   * @param {Terminal} terminal
   * @param {Place} place
   * @param {{colors: string, glyphs: string, fps?: string}} look
   * @param {AbortSignal} [signal] hangs up for good
   */
  constructor(terminal, place, look, signal) {
    this.place = place;
    this.#terminal = terminal;
    this.#look = look;
    // The server draws only as fast as its queries are answered, so silence pauses the picture.
    terminal.onAnswer = (text) => document.hidden || this.send(text);
    document.addEventListener("visibilitychange", () => this.#watchOver(), { signal });
    addEventListener("online", () => this.status.state === "waiting" && this.start(), { signal });
    signal?.addEventListener("abort", () => this.#hangUp());
  }

  /** Begins a new visit to `place`. */
  start() {
    if (document.hidden) return this.#pause();
    this.#hangUp();
    this.#terminal.reset();
    const size = this.#terminal.size;
    const socket = (this.#socket = new WebSocket(this.#address()));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => sizeText(size) !== sizeText(this.#terminal.size) && this.#sendSize();
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code, reason }) => this.#closed(code, reason);
    this.#awaitAnswer();
    this.#report({ state: "connecting" });
  }

  /** @param {string} text as a terminal would send it */
  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(this.#encoder.encode(text));
  }

  /** @param {Size} size */
  resize(size) {
    if (sizeText(size) === sizeText(this.#terminal.size)) return;
    this.#terminal.resize(size);
    this.#sendSize();
  }

  #sendSize() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(`resize ${sizeText(this.#terminal.size)}`);
  }

  /** @returns {URL} */
  #address() {
    const url = new URL("../ws", import.meta.url);
    url.protocol = url.protocol.replace("http", "ws");
    url.search = queryOf({ ...this.place, ...this.#look, size: sizeText(this.#terminal.size) });
    return url;
  }

  /** @param {ArrayBuffer | string} data */
  #receive(data) {
    if (typeof data !== "string") {
      this.#terminal.write(new Uint8Array(data));
      const isFirst = this.status.state === "connecting";
      if (isFirst) this.#report({ state: "live" });
      if (isFirst || !document.hidden) this.#watchOver();
      return;
    }
    const [, scene, seed = ""] = /^showing ([a-z]+)(?: (.*))?$/.exec(data) ?? [];
    if (!scene) return;
    this.#failures = 0;
    this.place = { scene, seed };
    this.onChange();
  }

  /** @param {number} code @param {string} reason */
  #closed(code, reason) {
    const wasLive = this.status.state === "live";
    if (document.hidden && wasLive) return this.#pause();
    this.#hangUp();
    if (code === CLOSE.ended) {
      this.#terminal.lastWords().then((words) =>
        this.#report({ state: "ended", title: "The visit has ended", reason: words || reason }));
    } else if (code === CLOSE.rejected) {
      // Most likely it is the place that is wrong.
      if (!wasLive) this.place = { scene: "", seed: "" };
      this.#report({ state: "rejected", title: "The server said no", reason });
    } else {
      const delay = retryDelayMs(this.#failures++);
      const title = TITLES.get(code) ?? (wasLive ? "The link dropped" : "The server is not there");
      this.#timer = setTimeout(() => this.start(), delay);
      this.#report({ state: "waiting", title, reason, retryAt: performance.now() + delay });
    }
  }

  #awaitAnswer() {
    this.#timer = setTimeout(() => this.#closed(0, ""), ANSWER_PATIENCE_MS);
  }

  #ping() {
    this.#socket?.send("ping");
    this.#awaitAnswer();
  }

  #watchOver() {
    if (this.status.state === "paused" && !document.hidden) this.start();
    if (this.status.state !== "live") return;
    clearTimeout(this.#timer);
    if (document.hidden) this.#timer = setTimeout(() => this.#pause(), HIDDEN_PATIENCE_MS);
    else this.#timer = setTimeout(() => this.#ping(), PING_AFTER_MS);
  }

  #pause() {
    this.#hangUp();
    this.#report({ state: "paused", title: "Paused while the page is hidden" });
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close(CLOSE.ended);
    this.#socket = undefined;
  }

  /** @param {Status} status */
  #report(status) {
    this.status = status;
    this.onChange();
  }
}

/** @param {Size} size @returns {string} */
function sizeText({ cols, rows }) {
  return `${cols}x${rows}`;
}

/** Leaves out the empty fields. @param {Record<string, string>} fields @returns {string} */
export function queryOf(fields) {
  return new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
}
