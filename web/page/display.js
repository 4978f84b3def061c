// The canvas, the room that it has, the display's rate, and the pointer.

/** How many frames are timed for each guess at the display's rate, which browsers do not tell. */
const FRAMES_TIMED = 30;
const MOUSE_REST_MS = 2000;

class Display {
  #stage = element("stage", HTMLDivElement);
  #canvas = element("screen", HTMLCanvasElement);
  #context = this.#canvas.getContext("2d", { alpha: false });
  /** @type {number[]} */
  #times = [];
  #refreshRate = 60;
  #lastTold = "";
  #restTimer = 0;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    /** @type {Set<boolean>} Whether each button that is down is the right one. */
    const held = new Set();
    const releaseAll = () => {
      for (const isRight of held) send({ type: "pointerButton", isRight, down: false });
      held.clear();
    };
    this.#stage.addEventListener("pointermove", (event) => this.#pointAt(event));
    this.#stage.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) return;
      this.#pointAt(event);
      held.add(event.button === 2);
      send({ type: "pointerButton", isRight: event.button === 2, down: true });
    });
    addEventListener("pointerup", (event) => event.isPrimary && releaseAll());
    addEventListener("pointercancel", releaseAll);
    whenFocusIsLost(releaseAll);
    this.#stage.addEventListener("contextmenu", (event) => event.preventDefault());

    const button = element("full-screen", HTMLButtonElement);
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", () => this.toggleFullScreen());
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
    const told = [width, height, devicePixelRatio, this.#refreshRate].join();
    if (told !== this.#lastTold) this.#send({ type: "window", width, height, refreshRate: this.#refreshRate });
    this.#lastTold = told;
  }

  /**
   * @param {GameScreen} screen
   * @param {ImageData} pixels
   */
  show({ corner, scaled }, pixels) {
    const canvas = this.#canvas;
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      [canvas.width, canvas.height] = [pixels.width, pixels.height];
    }
    // Browsers round a box's place and size, but not a transform.
    const [left, top, width, height] = [...corner, ...scaled].map((length) => length / devicePixelRatio);
    canvas.style.transform = `matrix(${[width / pixels.width, 0, 0, height / pixels.height, left, top]})`;
    this.#context?.putImageData(pixels, 0, 0);
  }

  toggleFullScreen() {
    if (!document.fullscreenEnabled) return;
    const page = document.documentElement;
    const change = document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen();
    change.catch((error) => console.warn(`cannot change to or from full screen: ${error}`));
  }

  /** @param {PointerEvent} event */
  #pointAt({ isPrimary, clientX, clientY }) {
    if (isPrimary) this.#send({ type: "pointerMoved", x: clientX * devicePixelRatio, y: clientY * devicePixelRatio });
    this.#stirMouse();
  }

  /** The page's own buttons fade while the mouse rests. */
  #stirMouse() {
    document.body.classList.remove("mouse-at-rest");
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => document.body.classList.add("mouse-at-rest"), MOUSE_REST_MS);
  }
}
