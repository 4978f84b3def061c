// Gamepads, which may come and go. Each goes to the first player who has none.

const PLAYERS = 4;
/** The browsers' standard layout, which goes by position. A number is a trigger's axis. */
const PAD_BUTTONS = [
  "pad_a", "pad_b", "pad_x", "pad_y", "pad_left_shoulder", "pad_right_shoulder", 4, 5, "pad_back", "pad_start",
  "pad_stick_click", "pad_right_stick_click", "pad_up", "pad_down", "pad_left", "pad_right",
];
const STICK_AXES = 4;

class Pads {
  /** @type {({ index: number, values: Map<string | number, number> } | undefined)[]} By player. */
  #players = Array.from({ length: PLAYERS });
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** Browsers have no events for a pad's buttons. */
  poll() {
    const pads = connectedPads();
    this.#players.forEach((held, player) => {
      if (!held || pads.some((pad) => pad.index === held.index)) return;
      this.#players[player] = undefined;
      this.#send({ type: "padRemoved", player });
    });
    for (const pad of pads) {
      const own = this.#players.findIndex((held) => held?.index === pad.index);
      const player = own >= 0 ? own : this.#players.indexOf(undefined);
      if (player < 0) continue;
      if (own < 0) this.#send({ type: "padAdded", player, vendor: vendorOf(pad) });
      const { values } = (this.#players[player] ??= { index: pad.index, values: new Map() });
      /** @type {(control: string | number, value: number) => void} */
      const tell = (control, value) => {
        if (value === (values.get(control) ?? 0)) return;
        values.set(control, value);
        if (typeof control === "number") this.#send({ type: "padAxis", player, axis: control, value });
        else this.#send({ type: "padButton", player, name: control, down: value > 0 });
      };
      pad.axes.slice(0, STICK_AXES).forEach((value, axis) => tell(axis, value));
      pad.buttons.slice(0, PAD_BUTTONS.length).forEach(({ pressed, value }, index) => {
        const control = PAD_BUTTONS[index];
        tell(control, typeof control === "number" ? value : Number(pressed));
      });
    }
  }

  /** @param {{ player: number, strength: number, seconds: number }} rumble */
  rumble({ player, strength, seconds }) {
    const pad = connectedPads().find(({ index }) => index === this.#players[player]?.index);
    const effect = { duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: strength };
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}

/**
 * The USB number of its maker, or 0. Chromium writes "Vendor: 054c", and Firefox starts with it.
 * @param {Gamepad} pad
 */
function vendorOf({ id }) {
  return parseInt(/(?:Vendor: |^)([\da-f]{3,4})\b/.exec(id)?.[1] ?? "0", 16);
}

/** @returns {Gamepad[]} None where the browser, or the page round an iframe, refuses them. */
function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return [];
  }
}
