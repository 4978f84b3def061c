// The mouse, and the first finger, which stands for it.

/** By their bits in `PointerEvent.buttons`. */
const MOUSE_BUTTONS = ["mouse_left", "mouse_right", "mouse_middle"];

/**
 * @param {HTMLElement} stage
 * @param {Send} send
 */
function watchPointer(stage, send) {
  let held = 0;
  const hold = (/** @type {number} */ buttons) => {
    MOUSE_BUTTONS.forEach((name, bit) => {
      if (((held ^ buttons) >> bit) & 1) send({ type: "pointerButton", name, down: Boolean((buttons >> bit) & 1) });
    });
    held = buttons;
  };
  // A second button that goes down or up is told of as a move.
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    stage.addEventListener(type, ({ isPrimary, clientX, clientY, pointerType, buttons }) => {
      if (!isPrimary) return;
      const [x, y] = [clientX * devicePixelRatio, clientY * devicePixelRatio];
      send({ type: "pointerMoved", x, y, isTouch: pointerType === "touch" });
      if (type === "pointerdown" || held !== 0) hold(buttons);
    });
  }
  addEventListener("pointerup", (event) => event.isPrimary && hold(0));
  addEventListener("pointercancel", () => hold(0));
  whenFocusIsLost(() => hold(0));
  stage.addEventListener("wheel", ({ deltaY }) => send({ type: "wheel", notches: -Math.sign(deltaY) }));
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
