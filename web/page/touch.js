// Buttons on a touch screen, one for each of the game's actions. Fingers may slide from one to another.

/** Row by row. A corner presses both of its neighbours. */
const DIRECTION_PAD = [
  ["up", "left"], ["up"], ["up", "right"],
  ["left"], [], ["right"],
  ["down", "left"], ["down"], ["down", "right"],
];
/** @type {Map<string, string>} */
const ARROWS = new Map([["left", "←"], ["right", "→"], ["up", "↑"], ["down", "↓"]]);
const MOST_LARGE_BUTTONS = 6;

class TouchButtons {
  #root = element("touch", HTMLDivElement);
  /** @type {Map<number, string[]>} The actions under each finger that came down on a button. */
  #fingers = new Map();
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Map<Element | null, string[]>} */
  #actionsOf = new Map();
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#root.hidden = !matchMedia("(pointer: coarse)").matches;
    addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") this.#root.hidden = false;
    });
    this.#root.addEventListener("pointerdown", (event) => this.#place(event));
    addEventListener("pointermove", (event) => this.#fingers.has(event.pointerId) && this.#place(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.#fingers.delete(event.pointerId) && this.#update());
    }
    // A long or a double press would otherwise bring up a menu or a magnifier.
    for (const type of ["touchstart", "contextmenu"]) {
      this.#root.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
    whenFocusIsLost(() => this.#releaseAll());
  }

  /** Until the next touch. */
  hide() {
    if (this.#fingers.size === 0) this.#root.hidden = true;
  }

  /** For good. */
  remove() {
    this.#root.remove();
  }

  /** @param {string[]} actions */
  make(actions) {
    if (this.#actionsOf.size > 0) return;
    const cells = DIRECTION_PAD.map((cell) => {
      const own = cell.filter((action) => actions.includes(action));
      return this.#area(own, cell.length === 1 ? ARROWS.get(own[0]) : undefined);
    });
    element("directions", HTMLDivElement).replaceChildren(...cells);

    const others = actions.filter((action) => !ARROWS.has(action) && action !== "pause");
    const buttons = element("buttons", HTMLDivElement);
    buttons.replaceChildren(...others.map((action) => this.#area([action], action.replaceAll("_", " "))));
    buttons.style.setProperty("--columns", String(others.length > 4 ? 3 : 2));
    buttons.classList.toggle("crowded", others.length > MOST_LARGE_BUTTONS);
    // Out of the thumbs' way.
    if (actions.includes("pause")) this.#root.append(this.#area(["pause"], "pause"));
  }

  /**
   * @param {string[]} actions
   * @param {string} [label] With none it is not seen.
   */
  #area(actions, label) {
    const area = document.createElement("div");
    this.#actionsOf.set(area, actions);
    if (label !== undefined) {
      Object.assign(area, { className: "button", textContent: label, role: "button", ariaLabel: actions[0] });
    }
    return area;
  }

  /** @param {PointerEvent} event */
  #place({ pointerId, clientX, clientY }) {
    const under = this.#actionsOf.get(document.elementFromPoint(clientX, clientY));
    // A thumb that drifts off the edge keeps what it held.
    this.#fingers.set(pointerId, under ?? this.#fingers.get(pointerId) ?? []);
    this.#update();
  }

  #releaseAll() {
    this.#fingers.clear();
    this.#update();
  }

  #update() {
    const held = new Set([...this.#fingers.values()].flat());
    for (const name of new Set([...this.#held, ...held])) {
      if (held.has(name) !== this.#held.has(name)) this.#send({ type: "action", name, down: held.has(name) });
    }
    this.#held = held;
    for (const [area, actions] of this.#actionsOf) area?.classList.toggle("held", held.has(actions[0]));
  }
}
