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

  /** By `colors`. `name` picks the server's look, and `term` does so until it has asked. */
  const LOOKS = new Map([
    ["true", { name: "ttyscape-console", term: "", format: formatColor, size: "64x20", fps: 5 }],
    ["none", { name: "ttyscape-plain", term: "dumb", format: formatPlain, size: "80x24", fps: 10 }],
  ]);
  const LIMITS = { cols: [20, 200], rows: [8, 60], fps: [1, 30] };

  /** @typedef {"scene" | "seed" | "size" | "fps" | "colors"} OptionName */
  /** @typedef {Partial<Record<OptionName, string | number>>} Options */

  /** @param {keyof LIMITS} name @param {string | number | undefined} value @returns {number} */
  function within(name, value) {
    const [least, most] = LIMITS[name];
    if (Number(value) >= least && Number(value) <= most) return Number(value);
    throw new RangeError(`ttyscape: ${name} must be from ${least} to ${most}`);
  }

  /** @param {Options} options */
  function settle({ scene = "", seed = "", colors = "true", size, fps }) {
    const look = LOOKS.get(String(colors).toLowerCase());
    if (!look) throw new RangeError('ttyscape: colors must be "true" or "none"');
    const [, cols, rows] = /^\s*(\d+)\s*x\s*(\d+)\s*$/i.exec(String(size ?? look.size)) ?? [];
    if (!cols) throw new RangeError('ttyscape: size must be as "64x20"');
    return {
      ...look,
      place: { scene: String(scene), seed: String(seed) },
      size: { cols: within("cols", cols), rows: within("rows", rows) },
      fps: within("fps", fps ?? look.fps),
    };
  }

  /**
   * Logs the newest frame, at most `fps` times a second. Clearing lets the console free the last.
   * @param {import("./web/terminal.js").Terminal} terminal
   * @param {ReturnType<typeof settle>} settings
   * @param {() => boolean} isLive
   */
  function logFrames(terminal, { format, fps }, isLive) {
    /** @type {import("./web/terminal.js").Frame | undefined} */
    let waiting;
    let resting = false;
    const log = () => {
      resting = Boolean(waiting) && isLive();
      if (!waiting || !resting) return;
      console.clear();
      console.log(...format(waiting));
      waiting = undefined;
      setTimeout(log, 1000 / fps);
    };
    terminal.onFrame = () => {
      waiting = terminal.read();
      if (!resting) log();
    };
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
    const terminal = new Terminal(settings.name, settings.size);
    const link = new Link(terminal, settings.place, { term: settings.term, signal });
    const keys = new Keys(link, terminal);
    logFrames(terminal, settings, () => !signal.aborted && link.status.state === "live");
    link.onChange = () => logStatus(link.status);
    keys.listen(signal);
    followPointer(document.documentElement, { link, terminal, keys, signal });
    addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && link.status.title) link.start();
    }, { signal });
    link.start();
  }

  const global = /** @type {{ttyscape?: {start: typeof start, stop: typeof stop}}} */ (globalThis);
  global.ttyscape?.stop();
  global.ttyscape = { start, stop };
  start(Object.fromEntries(new URLSearchParams(location.search)));
})();
