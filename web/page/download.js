// Getting the engine and the game, which come as scripts: src/cli/pack/web.rs says why.

/**
 * @typedef {object} Pack
 * @property {string} edition Changes with the files, so that no cache mixes two packs.
 * @property {number} parts
 * @property {number} engineSize
 * @property {{ path: string, size: number }[]} files They follow the engine in the stream, in this order.
 * @property {string} choices For the engine.
 */

/**
 * @typedef {object} Download
 * @property {Uint8Array<ArrayBuffer>} engine
 * @property {Map<string, Uint8Array>} files
 */

/**
 * @param {Pack} pack
 * @param {(share: number) => void} showProgress
 * @returns {Promise<Download>}
 */
async function download(pack, showProgress) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  window.ledgePart = (number, base64) => {
    parts[number] = decodeBase64(base64);
  };
  let loaded = 0;
  /** @type {(path: string, hasArrived: () => unknown) => Promise<void>} */
  const load = async (path, hasArrived) => {
    if (!(await runScript(`${path}?${pack.edition}`))) throw new Error(`${path} could not be downloaded.`);
    if (!hasArrived()) throw new Error(`${path} is damaged.`);
    showProgress(++loaded / (pack.parts + 1));
  };
  await Promise.all([
    load("ledge.js", () => window.createLedge),
    ...Array.from({ length: pack.parts }, (_, number) => load(`parts/${number}.js`, () => parts[number])),
  ]);

  const stream = new Blob(parts.splice(0)).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer().catch(() => new ArrayBuffer(0)));
  let end = 0;
  const next = (/** @type {number} */ size) => bytes.subarray(end, (end += size));
  const engine = next(pack.engineSize);
  const files = new Map(pack.files.map(({ path, size }) => [path, next(size)]));
  if (end !== bytes.length) throw new Error("The game's files are damaged, or are from two versions of it.");
  return { engine, files };
}

/**
 * @param {string} address
 * @returns {Promise<boolean>} Whether it could be downloaded.
 */
function runScript(address) {
  return new Promise((resolve) => {
    const script = document.createElement("script");
    script.onload = () => resolve(true);
    script.onerror = () => resolve(false);
    script.src = address;
    document.head.append(script);
  });
}
