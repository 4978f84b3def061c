// Making games in temporary folders, and running `ledge` on them. `.ci/web` builds what these need.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const LEDGE = fromCi("LEDGE_PROGRAM");
export const WORK = fs.mkdtempSync(path.join(os.tmpdir(), "ledge-web-"));
process.on("exit", () => fs.rmSync(WORK, { recursive: true, force: true }));

function fromCi(variable) {
  return process.env[variable] ?? assert.fail(`${variable} is not set: run .ci/web`);
}

/** Checks the exit status, and returns all that was printed. */
export function run(program, args, status = 0) {
  const result = spawnSync(program, args, { encoding: "utf8", cwd: WORK });
  const printed = `${result.stdout}${result.stderr}`;
  assert.equal(result.status, status, printed);
  return printed;
}

export const ledge = (args, status) => run(LEDGE, args, status);

export function wasmLedge(args, status) {
  return run(process.execPath, [path.join(REPOSITORY, "web/node/ledge.mjs"), fromCi("LEDGE_WASM"), ...args], status);
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

export const game = (files) => write(fs.mkdtempSync(path.join(WORK, "game-")), files);

/** Prints the tick and the held actions, and where the player is, for `Tab.state`. */
export const PROBE = `
local ticks = 0
on("draw_hud", function()
  local has_type, player = pcall(world.first, "player")
  local held, player = {}, has_type and player
  for _, action in ipairs({ "left", "right", "up", "down", "jump", "attack", "pause" }) do
    if input.down(action) then held[#held + 1] = action end
  end
  print(('state {"tick":%d,"level":"%s","paused":%s,"held":"%s","x":%f,"y":%f}'):format(
    ticks, world.level, world.paused, table.concat(held, " "), player and player.x or 0, player and player.y or 0))
end)
on("update", function() ticks = ticks + 1 end)
`;

/** The demo, with these files too. */
export function demo(files = { "scripts/probe.lua": PROBE }) {
  const folder = game(files);
  for (const part of ["scripts", "content"]) {
    fs.cpSync(path.join(REPOSITORY, part), path.join(folder, part), { recursive: true });
  }
  return folder;
}

/** Returns the pack's folder, which is directly in `WORK`. */
export function pack(folder, ...options) {
  const out = fs.mkdtempSync(path.join(WORK, "pack-"));
  ledge(["pack", folder, "--target", "web", "--out", out, ...options]);
  return out;
}
