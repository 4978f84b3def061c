// Loads the game, then runs the loop: the devices' events go to the engine, and its frames to the page.

async function main() {
  const [panel, speaker] = [new Panel(), new Speaker()];
  /** @type {PageEvent[]} */
  const events = [];
  // From the start, so that keys do not scroll while the game loads.
  const keys = new Keys((event) => events.push(event));
  takeFocus();
  try {
    /** @type {Pack} */
    const pack = JSON.parse(document.body.dataset.pack ?? "");
    const progress = element("progress", HTMLProgressElement);
    const engine = await Engine.load(await download(pack, (share) => (progress.value = share)));
    keepSaves(engine.wasm.FS, () => panel.notify("This browser has refused to keep the game's save."));
    engine.start(pack.choices);
    // What was pressed while it loaded was not meant for the first screen.
    keys.releaseAll();
    events.length = 0;
    keys.learnLayout();
    new Loop(engine, events, { panel, speaker, keys }).start();
  } catch (error) {
    console.error(error);
    keys.isPlaying = false;
    panel.showEnd("The game could not be loaded", error instanceof Error ? error.message : String(error));
  }
}

/** In an iframe, keys go to the page round it until this one has the focus. */
function takeFocus() {
  focus();
  addEventListener("pointerdown", () => focus(), { capture: true });
}

class Loop {
  #engine;
  #events;
  #devices;
  #isOver = false;

  /**
   * @param {Engine} engine
   * @param {PageEvent[]} events What the next frame takes.
   * @param {{ panel: Panel, speaker: Speaker, keys: Keys }} early
   */
  constructor(engine, events, early) {
    const send = (/** @type {PageEvent} */ event) => void (this.#isOver || events.push(event));
    this.#engine = engine;
    this.#events = events;
    const [display, typing] = [new Display(send, engine), new Typing(send)];
    this.#devices = { ...early, display, typing, pads: new Pads(send), touch: new TouchButtons(send) };
    element("make-report", HTMLButtonElement).addEventListener("click", () => early.keys.tap("f9"));
  }

  start() {
    element("loading", HTMLDivElement).hidden = true;
    element("tools", HTMLDivElement).hidden = false;
    const next = (/** @type {number} */ now) => {
      try {
        // Most browsers give a hidden page no frames at all.
        if (!document.hidden) this.#frame(now);
      } catch (error) {
        // The engine was cut off half way through something, and cannot be asked for a report.
        console.error(error);
        this.#end("The game has crashed", [...this.#engine.complaints, error].join("\n").trim());
      }
      if (!this.#isOver) requestAnimationFrame(next);
    };
    requestAnimationFrame(next);
  }

  /** @param {number} now In ms. */
  #frame(now) {
    const { display, keys, pads, panel, speaker, touch, typing } = this.#devices;
    display.poll(now);
    pads.poll();
    const events = this.#events.splice(0);
    for (const event of events) {
      if (event.type === "padButton") speaker.wake();
      if (event.type === "padButton" || (event.type === "key" && keys.bound.includes(event.name))) touch.hide();
    }

    const frame = this.#engine.frame(now, events);
    if (frame.screen) display.show(frame.screen);
    if (frame.isRunning) speaker.play(now, this.#engine);
    for (const effect of frame.effects) {
      if (effect.type === "fullScreen") display.setFullScreen(effect.on);
      if (effect.type === "rumble") pads.rumble(effect);
    }
    typing.allow(frame.wantsText);
    if (frame.controls) {
      keys.bound = frame.controls.keys;
      touch.make(frame.controls.actions);
      element("make-report", HTMLButtonElement).hidden = !frame.controls.playtest;
    }
    for (const { level, text } of frame.lines) {
      console[level](text);
      if (level === "error") this.#end("The game has stopped at an error", text);
    }
    if (frame.quit && !this.#isOver) this.#end("The game has ended");
    if (frame.report) panel.offer(frame.report, !this.#isOver);
  }

  /**
   * @param {string} heading
   * @param {string} [error]
   */
  #end(heading, error) {
    const { keys, panel, touch, typing } = this.#devices;
    typing.allow(false);
    [this.#isOver, keys.isPlaying] = [true, false];
    touch.remove();
    element("tools", HTMLDivElement).hidden = true;
    panel.showEnd(heading, error);
  }
}
