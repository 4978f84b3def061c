// Whatever goes wrong is said on the page.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PHONE, Tab, addressOf } from "./browser.mjs";
import { PROBE, demo, game, ledge, pack } from "./games.mjs";

const faulty = pack(game({
  "scripts/probe.lua": PROBE,
  "scripts/a.lua": `local function deeper() return (("a"):gsub("a", deeper)) end
    local function more() world.spawn("nest") end
    entity("nest").on_spawn = more
    on("update", function()
      if input.pressed("left") then while true do end end
      if input.pressed("right") then deeper() end
      if input.pressed("up") then more() end
      if input.pressed("down") then local all = {} while true do all[#all + 1] = ("x"):rep(1 << 26) .. #all end end
    end)`,
}));

test("a script's error is shown as text, and its download plays natively up to the same error", async (t) => {
  const bug = `on("update", function()
    if input.pressed("attack") and world.level == "cove" then print("100%s <i>sure") error("<b>é</b> broke") end
  end)`;
  const folder = demo({ "scripts/probe.lua": PROBE, "scripts/bug.lua": bug });
  const tab = await Tab.open(t, addressOf(pack(folder)), PHONE);
  await tab.reaches(({ tick }) => tick > 10);
  await tab.tap("jump");
  await tab.reaches(({ level }) => level === "cove");
  await tab.touch("right");
  await tab.ticks(90);
  await tab.touch("right", "attack");
  assert.match(await tab.panel(), /scripts\/bug.lua:2: <b>é<\/b> broke/);
  await tab.touch();
  await tab.prints(/^log: 100%s <i>sure$/);
  await tab.prints(/^error: scripts\/bug.lua:2/);
  await tab.screenshot("phone-error");

  const [recording, log] = [await tab.download("recording", "tap"), await tab.download("log", "tap")];
  assert.deepEqual([recording, log].map((file) => path.basename(file)), ["bug-1.rec", "bug-1.log"]);
  assert.match(fs.readFileSync(log, "utf8"), /on emscripten.*100%s <i>sure\n.*error: scripts\/bug.lua:2/s);
  const replayed = ledge(["replay", folder, "--file", recording]);
  assert.match(replayed, /played as recorded.*fails, as it did in play: scripts\/bug.lua:2: <b>é<\/b> broke/s);
});

for (const [name, key, error] of [
  ["an endless loop", "ArrowLeft", /a.lua:5: stopped at the time limit/],
  ["endless recursion through Lua's library", "ArrowRight", /a.lua:1: .*stack overflow/],
  ["endless recursion through the engine", "ArrowUp", /a.lua:2: /],
  ["filling the memory", "ArrowDown", /memory|time limit/],
]) {
  test(`${name} is an error and not a crash`, async (t) => {
    const tab = await Tab.open(t, addressOf(faulty));
    await tab.reaches(({ tick }) => tick > 0);
    await tab.page.keyboard.press(key);
    assert.match(await tab.panel(), /stopped at an error/);
    assert.match(await tab.panel(), error);
  });
}

test("a crash of the engine is shown", async (t) => {
  const tab = await Tab.open(t, addressOf(faulty));
  await tab.reaches(({ tick }) => tick > 0);
  // The engine panics at an event that it cannot read.
  await tab.page.evaluate(() => (JSON.stringify = () => "nonsense"));
  assert.match(await tab.panel(), /The game has crashed.*panicked at.*agree on events/s);
  await tab.screenshot("crash");
});

const part = fs.readFileSync(path.join(faulty, "parts/1.js"), "utf8");
for (const [name, file, answer, error] of [
  ["a missing part", "parts/1.js", { status: 404 }, /parts\/1.js could not be downloaded/],
  ["a missing engine", "ledge.js", { status: 503 }, /ledge.js could not be downloaded/],
  ["a part cut short", "parts/1.js", { body: part.slice(0, 999) }, /parts\/1.js is damaged/],
  ["a part of another pack", "parts/1.js", { body: part.replace(/"..../, '"AAAA') }, /files are damaged/],
]) {
  test(`${name} is shown, and can be tried again`, async (t) => {
    const prepare = (page) => page.route(`**/${file}*`, (route) => route.fulfill(answer), { times: 1 });
    const tab = await Tab.open(t, addressOf(faulty), { prepare });
    assert.match(await tab.panel(), error);
    await tab.screenshot("failed-download");
    await tab.page.getByRole("button", { name: "Start again" }).click();
    await tab.reaches(({ tick }) => tick > 0);
  });
}
