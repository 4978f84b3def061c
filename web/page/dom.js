// The page's scripts are joined into one, in index.html, so each sees the others' names. main.js starts them.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decodeBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * Calls `release` whenever the page may miss the end of a press.
 * @param {() => void} release
 */
function whenFocusIsLost(release) {
  addEventListener("blur", release);
  document.addEventListener("visibilitychange", release);
}
