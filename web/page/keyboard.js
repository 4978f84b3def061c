// Keys, by their place on a US keyboard, and which of them the browser may still act on.

/** @type {Record<string, string | undefined>} Codes that are not the engine's name in another letter case. */
const RENAMED_KEYS = {
  ShiftLeft: "left_shift",
  ShiftRight: "right_shift",
  ControlLeft: "left_ctrl",
  ControlRight: "right_ctrl",
  AltLeft: "left_alt",
  AltRight: "right_alt",
  BracketLeft: "left_bracket",
  BracketRight: "right_bracket",
  Equal: "equals",
  Quote: "apostrophe",
  Backquote: "grave",
  NumpadAdd: "keypad_plus",
  NumpadSubtract: "keypad_minus",
  NumpadDecimal: "keypad_period",
};
/** By `key`, not `code`, since the keypad has these too. */
const SCROLLING_KEYS = /^(Arrow.*|Page.*|Home|End| )$/;

/** @param {string} code */
function keyName(code) {
  const plain = code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "keypad_");
  return RENAMED_KEYS[code] ?? plain.replace(/([a-z])([A-Z])/, "$1_$2").toLowerCase();
}

class Keys {
  /** @type {string[]} Those that do something in the game. */
  bound = [];
  /** Once the game has stopped, keys are for the page's own buttons. */
  isPlaying = true;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Record<string, string>} The character on each key, as far as that is known. */
  #caps = {};
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => {
      const name = keyName(event.code);
      if (this.#takes(event, name)) event.preventDefault();
      const isPlain = !(event.shiftKey || event.ctrlKey || event.altKey || event.getModifierState("AltGraph"));
      if (isPlain && event.key.length === 1) this.#learn(name, event.key.toLowerCase());
      if (event.metaKey || this.#held.has(name)) return;
      // A key that was down before the page had the focus is first heard of as a repeat.
      this.#held.add(name);
      send({ type: "key", name, down: true, withCtrl: event.ctrlKey, withAlt: event.altKey });
    });
    addEventListener("keyup", (event) => {
      const name = keyName(event.code);
      // Alt opens the browser's menu as it comes up.
      if (this.#takes(event, name)) event.preventDefault();
      // macOS tells of no key that comes up while Command is down.
      if (event.key === "Meta") this.releaseAll();
      this.#release(name);
    });
    whenFocusIsLost(() => this.releaseAll());
  }

  /** Only some browsers tell the whole layout. In the others each key is learnt when it is pressed. */
  learnLayout() {
    this.#send({ type: "layout", caps: this.#caps });
    const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
    keyboard?.getLayoutMap().then((map) => map.forEach((cap, code) => this.#learn(keyName(code), cap)), () => {});
  }

  /** @param {string} name @param {string} cap */
  #learn(name, cap) {
    if (this.#caps[name] === cap) return;
    this.#caps[name] = cap;
    this.#send({ type: "layout", caps: this.#caps });
  }

  /** @param {string} name */
  tap(name) {
    for (const down of [true, false]) this.#send({ type: "key", name, down, withCtrl: false, withAlt: false });
  }

  /**
   * Whether to keep the key from the browser. That has its shortcuts and Tab, unless the game uses those keys.
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  #takes({ key, ctrlKey, altKey, metaKey, target }, name) {
    if (!this.isPlaying) return SCROLLING_KEYS.test(key) && !(key === " " && target instanceof HTMLButtonElement);
    if (/^f\d+$/.test(name)) return name === "f9" || (name === "f11" && document.fullscreenEnabled);
    if (target instanceof HTMLInputElement && name !== "tab") return false;
    const uses = (/** @type {string} */ ending) => this.bound.some((bound) => bound.endsWith(ending));
    if (metaKey || (altKey && !uses("_alt"))) return false;
    if (SCROLLING_KEYS.test(key)) return true;
    if (ctrlKey && !uses("_ctrl")) return false;
    return this.bound.includes(name) || !(name === "tab" || ctrlKey || altKey);
  }

  /** @param {string} name */
  #release(name) {
    if (this.#held.delete(name)) this.#send({ type: "key", name, down: false, withCtrl: false, withAlt: false });
  }

  releaseAll() {
    for (const name of this.#held) this.#release(name);
  }
}
