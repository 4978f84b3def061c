// Typed text. It comes through an unseen field, so that dead keys, input methods and on-screen keyboards work.

class Typing {
  #field = element("typing", HTMLInputElement);

  /** @param {Send} send */
  constructor(send) {
    const pass = () => {
      if (this.#field.value) send({ type: "typed", text: this.#field.value });
      this.#field.value = "";
    };
    this.#field.addEventListener("input", (event) => (event instanceof InputEvent && event.isComposing) || pass());
    this.#field.addEventListener("compositionend", pass);
    // A phone shows its keyboard only in answer to a tap.
    addEventListener("click", () => this.#field.hidden || this.#field.focus());
  }

  /** @param {boolean} isWanted */
  allow(isWanted) {
    if (this.#field.hidden !== isWanted) return;
    this.#field.hidden = !isWanted;
    if (isWanted) this.#field.focus();
  }
}
