// The canvas, the room that it has, and the display's rate.

/** How many frames are timed for each guess at the display's rate, which browsers do not tell. */
const FRAMES_TIMED = 30;
const MOUSE_REST_MS = 2000;

class Display {
  #stage = element("stage", HTMLDivElement);
  #canvas = element("screen", HTMLCanvasElement);
  // A canvas that has had WebGL can have nothing else.
  #softwareCanvas = element("software-screen", HTMLCanvasElement);
  #hasWebGL = false;
  /** @type {number[]} */
  #times = [];
  #refreshRate = 60;
  #lastTold = "";
  #restTimer = 0;
  #send;
  #engine;

  /**
   * @param {Send} send
   * @param {Engine} engine
   */
  constructor(send, engine) {
    this.#send = send;
    this.#engine = engine;
    this.#useWebGL();
    this.#canvas.addEventListener("webglcontextlost", (event) => {
      // Or the browser would never give it back.
      event.preventDefault();
      this.#useSoftware("WebGL is lost for now");
    });
    this.#canvas.addEventListener("webglcontextrestored", () => this.#useWebGL());

    watchPointer(this.#stage, send);
    for (const type of ["pointermove", "pointerdown"]) this.#stage.addEventListener(type, () => this.#stirMouse());

    const button = element("full-screen", HTMLButtonElement);
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", () => this.setFullScreen(!document.fullscreenElement));
    this.#stirMouse();
  }

  /**
   * Tells the engine if the room or the rate has changed.
   * @param {number} now In ms.
   */
  poll(now) {
    if (this.#times.push(now) > FRAMES_TIMED) {
      const times = this.#times.splice(0);
      const gaps = times.slice(1).map((time, index) => time - times[index]);
      // The mean of the middle half: some browsers round their clocks, and a slow frame says nothing of the display.
      const usual = gaps.sort((a, b) => a - b).slice(FRAMES_TIMED / 4, -FRAMES_TIMED / 4);
      this.#refreshRate = Math.round((1000 * usual.length) / Math.max(1, usual.reduce((sum, gap) => sum + gap)));
    }
    const room = this.#stage.getBoundingClientRect();
    const [width, height] = [room.width, room.height].map((length) => Math.round(length * devicePixelRatio));
    const [refreshRate, isFullScreen] = [this.#refreshRate, Boolean(document.fullscreenElement)];
    const told = [width, height, devicePixelRatio, refreshRate, isFullScreen].join();
    if (told !== this.#lastTold) this.#send({ type: "window", width, height, refreshRate, isFullScreen });
    this.#lastTold = told;
  }

  /** @param {GameScreen} screen */
  show(screen) {
    // A canvas is cleared when it changes size, so that comes first.
    if (this.#hasWebGL) placeCanvas(this.#canvas, screen);
    const pixels = this.#engine.draw(screen);
    [this.#canvas.hidden, this.#softwareCanvas.hidden] = [Boolean(pixels), !pixels];
    if (!pixels) return;
    if (this.#hasWebGL) this.#useSoftware("WebGL has failed");
    placeCanvas(this.#softwareCanvas, screen);
    this.#softwareCanvas.getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
  }

  #useWebGL() {
    if (new URLSearchParams(location.search).get("renderer") === "software") {
      return this.#useSoftware("the address asks for it");
    }
    const context = this.#canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    const refusal = context ? this.#engine.useWebGL(context) : "this browser has no WebGL 2";
    this.#hasWebGL = true;
    if (refusal) this.#useSoftware(refusal);
  }

  /** @param {string} cause */
  #useSoftware(cause) {
    console.warn(`drawing in software, with no shaders: ${cause}`);
    this.#engine.useWebGL(null);
    this.#hasWebGL = false;
  }

  /** @param {boolean} on */
  setFullScreen(on) {
    if (!document.fullscreenEnabled || on === Boolean(document.fullscreenElement)) return;
    const page = document.documentElement;
    const change = on ? page.requestFullscreen() : document.exitFullscreen();
    change.catch((error) => console.warn(`cannot change to or from full screen: ${error}`));
  }

  /** The page's own buttons fade while the mouse rests. */
  #stirMouse() {
    document.body.classList.remove("mouse-at-rest");
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => document.body.classList.add("mouse-at-rest"), MOUSE_REST_MS);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {GameScreen} screen
 */
function placeCanvas(canvas, { size, corner, scaled }) {
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  // Browsers round a box's place and size, but not a transform.
  const [left, top, width, height] = [...corner, ...scaled].map((length) => length / devicePixelRatio);
  canvas.style.transform = `matrix(${[width / size[0], 0, 0, height / size[1], left, top]})`;
}
