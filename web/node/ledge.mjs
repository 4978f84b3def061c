// The `ledge` command as WebAssembly, for tests and benchmarks. It has no window and no threads.
// usage: node web/node/ledge.mjs FOLDER ARGUMENT...    where FOLDER is what `tools/link-web node` prints

import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";

const [folder, ...args] = process.argv.slice(2);
const createLedge = createRequire(import.meta.url)(resolve(folder, "ledge.js"));
/** @param {{ ENV: Record<string, string> }} module */
const shareEnvironment = ({ ENV }) => Object.assign(ENV, process.env);
const wasm = await createLedge({ preRun: [shareEnvironment] });
process.exitCode = wasm.ccall("ledge_command", "number", ["string"], [JSON.stringify(["ledge", ...args])]);
