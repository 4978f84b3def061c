// Keeps the engine's folder of saves in localStorage. Unlike IndexedDB that answers at once, as `save.write` must.

const SAVES_FOLDER = "/saves";
/** A key is this, then the game's folder and the file's name. */
const KEY_PREFIX = "ledge/";
// As Emscripten numbers them.
const PERMISSION_DENIED = 2;
const QUOTA_EXCEEDED = 19;

/**
 * Fills the folder, and from then on fails any change to it that the browser will not keep.
 * @param {EmscriptenFiles} files
 * @param {() => void} onRefusal
 */
function keepSaves(files, onRefusal) {
  for (const [key, text] of storedItems()) {
    if (/^ledge\/[^/]+\/[^/]+$/.test(key)) putFile(files, `${SAVES_FOLDER}/${key.slice(KEY_PREFIX.length)}`, text);
  }

  /** @type {(path: string, source: string | null) => void} With no `source`, removes it. */
  const store = (path, source) => {
    // The engine writes a save to a temporary file, then renames that.
    if (!path.startsWith(`${SAVES_FOLDER}/`) || path.includes("/.tmp")) return;
    const key = KEY_PREFIX + path.slice(SAVES_FOLDER.length + 1);
    try {
      if (source === null) localStorage.removeItem(key);
      else localStorage.setItem(key, new TextDecoder().decode(files.readFile(source)));
    } catch (error) {
      onRefusal();
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw new files.ErrnoError(isFull ? QUOTA_EXCEEDED : PERMISSION_DENIED);
    }
  };

  const { rename, unlink, write } = files;
  files.rename = (from, to) => {
    store(to, from);
    rename(from, to);
  };
  files.unlink = (path) => {
    store(path, null);
    unlink(path);
  };
  // The copy of a damaged save is written in place.
  files.write = (stream, ...rest) => {
    const written = write(stream, ...rest);
    store(stream.path, stream.path);
    return written;
  };
}

/** @returns {[string, string][]} None where storage is refused. */
function storedItems() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}
