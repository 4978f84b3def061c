// The engine as WebAssembly plays as it does natively. These run it under node.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { REPOSITORY, WORK, ledge, run, wasmLedge } from "./games.mjs";

const FIXTURES = path.join(REPOSITORY, "tests/cli/fixtures");
run("unzip", ["-q", path.join(FIXTURES, "cf46a7b/games.zip")]);

for (const level of ["title", "cove", "grotto", "works", "cliffs", "keep", "lighthouse", "ending"]) {
  test(`a recording of ${level} made on Linux plays as recorded`, () => {
    const file = path.join(FIXTURES, "format-2", `${level}.rec`);
    assert.match(wasmLedge(["replay", "demo", "--file", file]), /played as recorded/);
  });
}

for (const game of ["tests/acceptance", "tests/engine", "tests/engine-api2", "tests/solving", "."]) {
  test(`every scene of ${game} passes`, (t) => {
    const printed = wasmLedge(["test", path.join(REPOSITORY, game)]);
    t.diagnostic(printed.match(/[1-9]\d* passed, 0 failed/)[0]);
  });
}

test("a frame has the same pixels", () => {
  const pictures = [ledge, wasmLedge].map((command, index) => {
    command(["play", REPOSITORY, "--level", "grotto", "--headless", "--screenshot", `${index}.png`]);
    return fs.readFileSync(path.join(WORK, `${index}.png`));
  });
  assert.ok(pictures[0].equals(pictures[1]));
});
