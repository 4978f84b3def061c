// The engine, as WebAssembly. Its side of these types and calls is in src/platform/web and src/cli/exports.rs.

/**
 * @typedef {{ type: "key", name: string, down: boolean, withCtrl: boolean, withAlt: boolean }
 *   | { type: "action", name: string, down: boolean }
 *   | { type: "padButton", player: number, name: string, down: boolean }
 *   | { type: "padAxis", player: number, axis: number, value: number }
 *   | { type: "padAdded", player: number, vendor: number }
 *   | { type: "padRemoved", player: number }
 *   | { type: "pointerMoved", x: number, y: number, isTouch: boolean }
 *   | { type: "pointerButton", name: string, down: boolean }
 *   | { type: "wheel", notches: number }
 *   | { type: "typed", text: string }
 *   | { type: "layout", caps: Record<string, string> }
 *   | { type: "window", width: number, height: number, refreshRate: number, isFullScreen: boolean }} PageEvent
 */

/**
 * @typedef {{ type: "fullScreen", on: boolean }
 *   | { type: "scale", times: number }
 *   | { type: "rumble", player: number, strength: number, seconds: number }} Effect
 */

/** @typedef {(event: PageEvent) => void} Send */
/** @typedef {[number, number]} Pair */
/** @typedef {{ size: Pair, corner: Pair, scaled: Pair }} GameScreen */
/** @typedef {{ actions: string[], keys: string[], playtest: boolean }} Controls */
/** @typedef {{ name: string, recording: string | null, log: string }} BugReport */

/**
 * @typedef {object} PageFrame
 * @property {GameScreen | null} screen
 * @property {Controls | null} controls
 * @property {{ level: "log" | "info" | "warn" | "error", text: string }[]} lines
 * @property {BugReport | null} report
 * @property {boolean} isRunning
 * @property {Effect[]} effects
 * @property {boolean} wantsText
 * @property {boolean} quit
 */

const PACK_FOLDER = "/pack";
const COMPLAINTS_KEPT = 20;

class Engine {
  /** @param {EmscriptenModule} wasm @param {string[]} complaints */
  constructor(wasm, complaints) {
    this.wasm = wasm;
    /** The last lines of its standard error, where a panic says its cause. */
    this.complaints = complaints;
  }

  /** @param {Download} download */
  static async load({ engine, files }) {
    /** @type {string[]} */
    const complaints = [];
    const wasm = await window.createLedge({
      wasmBinary: engine,
      preRun: [({ ENV }) => (ENV.LEDGE_DATA_DIR = SAVES_FOLDER)],
      printErr(line) {
        console.error(line);
        if (complaints.push(line) > COMPLAINTS_KEPT) complaints.shift();
      },
    });
    for (const [path, bytes] of files) putFile(wasm.FS, `${PACK_FOLDER}/${path}`, bytes);
    return new Engine(wasm, complaints);
  }

  /** @param {string} choices */
  start(choices) {
    const refusal = this.wasm.ccall("ledge_start", "string", ["string", "string"], [PACK_FOLDER, choices]);
    if (refusal) throw new Error(refusal);
  }

  /**
   * @param {number} now In ms.
   * @param {PageEvent[]} events
   * @returns {PageFrame}
   */
  frame(now, events) {
    return JSON.parse(this.wasm.ccall("ledge_frame", "string", ["number", "string"], [now, JSON.stringify(events)]));
  }

  /**
   * Has it draw with `context` from now on, or with none, in software. Returns why it cannot, or nothing.
   * @param {WebGL2RenderingContext | null} context
   */
  useWebGL(context) {
    const [{ GL }, attributes] = [this.wasm, { majorVersion: 2, enableExtensionsByDefault: false }];
    if (context) GL.makeContextCurrent(GL.registerContext(context, attributes));
    return this.wasm.ccall("ledge_use_webgl", "string", ["number"], [context ? 1 : 0]);
  }

  /**
   * Draws the last frame's picture. Returns its pixels, good until the next call, unless it was drawn with WebGL.
   * @param {GameScreen} screen
   */
  draw({ size: [width, height] }) {
    const address = this.wasm._ledge_draw();
    if (address === 0) return null;
    return new ImageData(new Uint8ClampedArray(this.wasm.HEAPU8.buffer, address, 4 * width * height), width, height);
  }

  /**
   * The next samples, left and right in turn. Good until the next call.
   * @param {number} length For each ear.
   */
  mix(length) {
    const address = this.wasm._ledge_mix(length);
    return new Float32Array(this.wasm.HEAPU8.buffer, address, 2 * length);
  }
}

/**
 * @param {EmscriptenFiles} files
 * @param {string} path
 * @param {Uint8Array | string} contents
 */
function putFile(files, path, contents) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, contents);
}
