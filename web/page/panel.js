// What the page says to the player: errors, reports to download, and short notices.

const NOTICE_MS = 5000;
/** A script can raise a message of any length; the console gets all of it. */
const LONGEST_DETAILS = 4000;

class Panel {
  #root = element("panel", HTMLDivElement);
  #noticeTimer = 0;
  #reportsMade = 0;

  /**
   * For a game that cannot go on.
   * @param {string} heading
   * @param {string} [error]
   */
  showEnd(heading, error) {
    this.#show(heading, error, "Start again", () => location.reload());
    element("loading", HTMLDivElement).hidden = true;
  }

  /**
   * @param {BugReport} report
   * @param {boolean} isPlaying If not, it goes with the error that is shown.
   */
  offer({ name, recording, log }, isPlaying) {
    if (isPlaying) this.#show("Your play so far", undefined, "Close", () => (this.#root.hidden = true));
    element("advice", HTMLParagraphElement).textContent = "Please download this, and send it to the game's maker.";
    const stem = `${name}-${++this.#reportsMade}`;
    if (recording !== null) this.#link("recording", `${stem}.rec`, decodeBase64(recording));
    this.#link("log", `${stem}.log`, log);
  }

  /** @param {string} words */
  notify(words) {
    const notice = Object.assign(element("notice", HTMLDivElement), { textContent: words, hidden: false });
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
  }

  /**
   * @param {string} heading
   * @param {string | undefined} error
   * @param {string} label
   * @param {() => void} goOn
   */
  #show(heading, error, label, goOn) {
    element("heading", HTMLHeadingElement).textContent = heading;
    element("details", HTMLPreElement).textContent = error?.slice(0, LONGEST_DETAILS) ?? "";
    element("advice", HTMLParagraphElement).textContent = "";
    Object.assign(element("go-on", HTMLButtonElement), { textContent: label, onclick: goOn });
    for (const id of ["recording", "log"]) element(id, HTMLAnchorElement).hidden = true;
    this.#root.classList.toggle("error", error !== undefined);
    this.#root.hidden = false;
  }

  /**
   * @param {string} id
   * @param {string} download The file's name.
   * @param {BlobPart} contents
   */
  #link(id, download, contents) {
    const link = element(id, HTMLAnchorElement);
    URL.revokeObjectURL(link.href);
    // With a text type, some browsers would add .txt to the name.
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    Object.assign(link, { href, download, hidden: false });
  }
}
