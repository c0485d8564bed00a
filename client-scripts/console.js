// ttyscape in a browser's developer console. The server's /console loads this script; it can also
// be pasted into the console of any other page of that server. docs/browser.md has the options.

(async () => {
  const script = document.currentScript;
  const server = script instanceof HTMLScriptElement ? script.src : location.href;
  /** @param {string} name */
  const load = (name) => import(new URL(`assets/${name}`, server).href);

  /**
   * @type {[typeof import("./web/terminal.js"), typeof import("./web/link.js"),
   *   typeof import("./web/keys.js"), typeof import("./web/pointer.js"),
   *   typeof import("./web/console-format.js")]}
   */
  const [{ Terminal }, { Link }, { Keys }, { followPointer }, { formatColor, formatPlain }] =
    await Promise.all([
      load("terminal.js"), load("link.js"), load("keys.js"), load("pointer.js"),
      load("console-format.js"),
    ]);

  /** By `colors`. */
  const LOOKS = new Map([
    ["true", { colors: "true", glyphs: "octants", format: formatColor }],
    ["none", { colors: "none", glyphs: "ascii", format: formatPlain }],
  ]);
  const LIMITS = { cols: [20, 160], rows: [8, 50], fps: [1, 30] };
  /** Clearing keeps the console's list short, but it blinks. */
  const FRAMES_KEPT = 100;
  /** Chromium's DevTools holds on to cleared messages, so a forgotten page must not draw on. */
  const UNATTENDED_MS = 120000;
  const UNATTENDED_NOTICE =
    "ttyscape: No key for two minutes, so drawing has stopped. Click the page to go on. " +
    "Closing and opening DevTools frees its memory.";

  /** @typedef {"scene" | "seed" | "size" | "fps" | "colors"} OptionName */
  /** @typedef {Partial<Record<OptionName, string | number>>} Options */

  /**
   * @param {keyof typeof LIMITS} name
   * @param {string | number | undefined} value
   * @returns {number}
   */
  function within(name, value) {
    const [least, most] = LIMITS[name];
    if (Number(value) >= least && Number(value) <= most) return Number(value);
    throw new RangeError(`ttyscape: ${name} must be from ${least} to ${most}`);
  }

  /** @param {Options} options */
  function settle({ scene = "", seed = "", colors = "true", size = "80x24", fps = 10 }) {
    const look = LOOKS.get(String(colors).toLowerCase());
    if (!look) throw new RangeError('ttyscape: colors must be "true" or "none"');
    const [, cols, rows] = /^\s*(\d+)\s*x\s*(\d+)\s*$/i.exec(String(size)) ?? [];
    if (!cols) throw new RangeError('ttyscape: size must be as "80x24"');
    return {
      look,
      place: { scene: String(scene), seed: String(seed) },
      size: { cols: within("cols", cols), rows: within("rows", rows) },
      fps: within("fps", fps),
    };
  }

  /**
   * Logs the newest frame, at most `fps` times a second.
   * @param {import("./web/terminal.js").Terminal} terminal
   * @param {ReturnType<typeof settle>} settings
   * @param {() => boolean} isLive
   * @param {AbortSignal} signal
   */
  function logFrames(terminal, { look, fps }, isLive, signal) {
    /** @type {import("./web/terminal.js").Frame | undefined} */
    let waiting;
    let resting = false;
    let logged = 0;
    const period = 1000 / fps;
    let dueAt = 0;
    let attendedAt = performance.now();
    let stopped = false;
    const log = () => {
      resting = Boolean(waiting) && isLive() && !stopped;
      if (!waiting || !resting) return;
      if (++logged % FRAMES_KEPT === 0) console.clear();
      console.log(...look.format(waiting));
      waiting = undefined;
      stopped = performance.now() - attendedAt > UNATTENDED_MS;
      if (stopped) console.log(UNATTENDED_NOTICE);
      // Half a period's credit lets a frame that comes on time be logged at once.
      dueAt = Math.max(dueAt, performance.now() - period / 2) + period;
      setTimeout(log, dueAt - performance.now());
    };
    terminal.onFrame = () => {
      waiting = terminal.read();
      if (!resting) log();
    };
    const attend = () => {
      attendedAt = performance.now();
      stopped = false;
      if (!resting) log();
    };
    addEventListener("keydown", attend, { signal });
    addEventListener("pointerdown", attend, { signal });
  }

  /** @param {import("./web/link.js").Status} status */
  function logStatus({ state, title, reason, retryAt }) {
    if (!title) return;
    const next = retryAt ? "Trying again soon." : "Enter on the page starts again.";
    console.log("%s", [`ttyscape: ${title}.`, reason, state === "paused" ? "" : next].join(" "));
  }

  let visit = new AbortController();

  function stop() {
    visit.abort();
  }

  /** @param {Options} [options] */
  function start(options = {}) {
    const settings = settle(options);
    stop();
    const { signal } = (visit = new AbortController());
    const terminal = new Terminal(settings.size);
    const { colors, glyphs } = settings.look;
    // DevTools also keeps every WebSocket message, so none is sent in vain.
    const fps = String(Math.ceil(settings.fps));
    const link = new Link(terminal, settings.place, { colors, glyphs, fps }, signal);
    const keys = new Keys(link, terminal);
    logFrames(terminal, settings, () => !signal.aborted && link.status.state === "live", signal);
    link.onChange = () => logStatus(link.status);
    keys.listen(signal);
    document.documentElement.style.minHeight = "100%";
    followPointer(document.documentElement, { link, terminal, keys, signal });
    link.start();
  }

  const global = /** @type {{ttyscape?: {start: typeof start, stop: typeof stop}}} */ (globalThis);
  global.ttyscape?.stop();
  global.ttyscape = { start, stop };
  start(Object.fromEntries(new URLSearchParams(location.search)));
})();
