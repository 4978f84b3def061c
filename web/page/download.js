// Getting the engine and the game, which come as scripts: src/cli/pack/web.rs says why.

/**
 * @typedef {object} Pack
 * @property {string} edition Changes with the files, so that no cache mixes two packs.
 * @property {number} parts
 * @property {number} engineSize As it is packed.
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
    load("ledge.js", () => window.createUnpacker),
    ...Array.from({ length: pack.parts }, (_, number) => load(`parts/${number}.js`, () => parts[number])),
  ]);

  const stream = new Blob(parts.splice(0)).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer().catch(() => new ArrayBuffer(0)));
  let end = 0;
  const next = (/** @type {number} */ size) => bytes.subarray(end, (end += size));
  const engine = next(pack.engineSize);
  const files = new Map(pack.files.map(({ path, size }) => [path, next(size)]));
  if (end !== bytes.length) throw new Error("The game's files are damaged, or are from two versions of it.");
  return { engine: await unpack(engine), files };
}

/**
 * @param {Uint8Array<ArrayBuffer>} packed In LZMA, as tools/runtime-web writes it.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function unpack(packed) {
  const size = new DataView(packed.buffer, packed.byteOffset).getUint32(5, true);
  const wasm = await window.createUnpacker();
  const [from, to] = [wasm._calloc(packed.length, 1), wasm._calloc(size, 1)];
  wasm.HEAPU8.set(packed, from);
  if (!wasm._ledge_unpack(from, packed.length, to, size)) throw new Error("The engine is damaged.");
  return wasm.HEAPU8.slice(to, to + size);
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
