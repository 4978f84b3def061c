// Sound output. Each frame mixes a little more, and queues it to start at the very sample where the last bit ends.
// An AudioWorklet could not be loaded in a sandboxed iframe, or over plain HTTP.

const SAMPLE_RATE = 48000;
// How far ahead of the speaker to mix, in samples. Each gap in the sound lengthens it, and each frame shortens it.
const SHORTEST_LEAD = 0.06 * SAMPLE_RATE;
const LONGEST_LEAD = 0.25 * SAMPLE_RATE;
const LEAD_GROWTH = 1.3;
const LEAD_DECAY = 2;
/** After a gap, sound starts this many samples ahead, so that its start has not passed when it is queued. */
const HEAD_START = 0.015 * SAMPLE_RATE;

class Speaker {
  /** @type {AudioContext | undefined} Browsers allow none until the first input. */
  #context;
  /** The sample of the context's clock at which the queue ends, or 0 if there is no queue. */
  #end = 0;
  #lead = SHORTEST_LEAD;
  #lastFrame = Infinity;

  constructor() {
    // A key or a mouse button counts as it goes down, and a finger as it lifts.
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      this.#lastFrame = Infinity;
      void (document.hidden ? this.#context?.suspend() : this.#context?.resume());
    });
  }

  /** To be called at each input. */
  wake() {
    if (document.hidden || !window.AudioContext) return;
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.#context.state !== "running") void this.#context.resume();
  }

  /**
   * @param {number} now In ms.
   * @param {Engine} engine
   */
  play(now, engine) {
    const passed = Math.max(0, now - this.#lastFrame);
    this.#lastFrame = now;
    const context = this.#context;
    if (context?.state !== "running") {
      // Sounds go by unheard, or they would all come at once at the first input.
      engine.mix(Math.round(Math.min((passed * SAMPLE_RATE) / 1000, LONGEST_LEAD)));
      return;
    }
    const clock = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.#end <= clock) {
      if (this.#end > 0) this.#lead = Math.min(this.#lead * LEAD_GROWTH, LONGEST_LEAD);
      this.#end = clock + HEAD_START;
    }
    this.#lead = Math.max(this.#lead - LEAD_DECAY, SHORTEST_LEAD);
    const length = Math.floor(clock + this.#lead - this.#end);
    if (length <= 0) return;

    const samples = engine.mix(length);
    const buffer = context.createBuffer(2, length, SAMPLE_RATE);
    for (const ear of [0, 1]) {
      const channel = buffer.getChannelData(ear);
      for (let at = 0; at < length; at++) channel[at] = samples[2 * at + ear];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / SAMPLE_RATE);
    this.#end += length;
  }
}
