// The packed demo in a player's hands.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, Tab, addressOf, serve, until } from "./browser.mjs";
import { WORK, demo, ledge, pack, write } from "./games.mjs";

const folder = demo();
const packed = pack(folder, "--playtest");

async function atTitle(t, options, address = addressOf(packed)) {
  const tab = await Tab.open(t, address, options);
  await tab.reaches(({ level, tick }) => level === "title" && tick > 10);
  return tab;
}

async function inCove(tab) {
  await tab.reaches(({ level }) => level === "cove");
  await tab.ticks(60);
  return tab.state;
}

test("its zip is under 3 MB", (t) => {
  const { size } = fs.statSync(`${pack(demo({}))}.zip`);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 3_000_000);
});

test("it starts with no click, is played by keys, and keeps saves and bindings over a reload", async (t) => {
  const tab = await atTitle(t);
  assert.equal(await tab.page.title(), "Tumble Isle");
  assert.ok(await tab.page.locator("#touch").isHidden());
  await tab.screenshot("title");
  // Options, Jump, a new key, back, New game.
  await tab.press("ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Enter", "KeyV", "Escape", "ArrowUp", "Enter");
  const start = await inCove(tab);
  await tab.page.keyboard.down("ArrowRight");
  await tab.reaches(({ x }) => x > start.x + 20);
  await tab.page.keyboard.up("ArrowRight");
  await tab.screenshot("cove");
  // Save and quit to title.
  await tab.press("Escape", "ArrowUp", "Enter");
  await tab.reaches(({ level }) => level === "title");

  await tab.reload();
  await tab.reaches(({ tick }) => tick > 10);
  await tab.screenshot("title-with-a-save");
  // Levels, then its first. With no save, these would lead to the options.
  await tab.press("ArrowDown", "Enter", "Enter");
  const { y } = await inCove(tab);
  await tab.page.keyboard.down("KeyV");
  await tab.reaches((state) => state.y < y - 10);
  assert.deepEqual(tab.lines, []);
});

test("it is played by several fingers, after rebinding too, and a touch asks for a recording", async (t) => {
  const tab = await atTitle(t, PHONE);
  await tab.screenshot("phone-title");
  // Options, Jump, and a key that no button stands for.
  await tab.tap("down", "confirm", "down", "down", "confirm");
  await tab.press("KeyV");
  await tab.press("Escape");
  assert.ok(await tab.page.locator("#touch").isHidden());
  await tab.page.touchscreen.tap(422, 100);
  await tab.tap("up", "jump");
  const start = await inCove(tab);
  await tab.touch("right");
  await tab.touch("right", "jump");
  await tab.reaches(({ held, x }) => held === "right jump" && x > start.x + 10);
  await tab.screenshot("phone-cove");
  await tab.touch("left+down", "attack");
  await tab.reaches(({ held }) => held === "left down attack");
  await tab.touch();
  await tab.reaches(({ held }) => held === "");

  await tab.page.setViewportSize({ width: 390, height: 844 });
  await tab.tap("pause");
  await tab.reaches(({ paused }) => paused);
  await tab.screenshot("phone-upright");
  await tab.page.getByRole("button", { name: "Report" }).tap();
  const recording = await tab.download("recording", "tap");
  await tab.screenshot("phone-report");
  assert.match(ledge(["replay", folder, "--file", recording]), /played as recorded/);
  await tab.page.getByRole("button", { name: "Close" }).tap();
  await tab.tap("pause");
  await tab.reaches(({ paused }) => !paused);
});

test("it is played by a gamepad, which lets go when it is pulled out", async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { index: 2, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [null, null, window.pad];
  });
  const tab = await atTitle(t, { prepare });
  await tab.page.evaluate(() => (pad.buttons[0].pressed = true));
  const { x } = await inCove(tab);
  await tab.page.evaluate(() => (pad.axes[0] = 0.8));
  await tab.reaches((state) => state.held === "right jump" && state.x > x + 10);
  await tab.page.evaluate(() => (window.pad = null));
  await tab.reaches(({ held }) => held === "");
});

test("its music reaches the speaker from the first input, each piece where the last one ends", async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    window.pieces = [];
    const { connect, start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.connect = function (speaker) {
      window.ear ??= new AnalyserNode(this.context);
      connect.call(this, ear);
      connect.call(this, speaker);
    };
    AudioBufferSourceNode.prototype.start = function (when) {
      pieces.push({ at: Math.round(when * 48000), length: this.buffer.length, now: this.context.currentTime * 48000 });
      start.call(this, when);
    };
  });
  const tab = await atTitle(t, { prepare });
  assert.equal(await tab.page.evaluate(() => pieces.length), 0);
  await tab.press("KeyQ");
  await until("music plays", () => tab.page.evaluate(() => {
    const samples = new Float32Array(2048);
    window.ear?.getFloatTimeDomainData(samples);
    return pieces.length > 60 && Math.max(...samples) > 0.02 && Math.min(...samples) < -0.02;
  }));
  const pieces = await tab.page.evaluate(() => pieces);
  for (const [index, { at, now }] of pieces.slice(1).entries()) {
    const end = pieces[index].at + pieces[index].length;
    // A busy machine may leave a gap, once the queue has run out.
    assert.ok(at === end || (at > end && now >= end - 1), `piece ${index + 1} starts at ${at}, not ${end}`);
  }
});

for (const [kind, sandbox] of [["another origin's", ""], ["a sandboxed", 'sandbox="allow-scripts"']]) {
  test(`it plays in ${kind} iframe, and its keys do not scroll the page round it`, async (t) => {
    write(WORK, {
      "host.html": `<body style="height: 5000px"><h1>A host</h1>
        <iframe src="${addressOf(packed)}" ${sandbox} width="700" height="400" allowfullscreen></iframe>`,
    });
    const tab = await atTitle(t, {}, `${await serve()}/host.html`);
    // A sandboxed frame has a process of its own, and clicks find it only once it has been seen on the screen.
    const hasFocus = () => tab.game.evaluate(() => document.hasFocus());
    const clickGame = () => until("the focus", () => tab.page.mouse.click(300, 300).then(hasFocus));
    await tab.page.getByRole("heading").click();
    await until("the focus to leave", async () => !(await hasFocus()));
    await clickGame();
    await tab.press("PageDown", "End", "ArrowDown", "ArrowUp", "Space");
    await inCove(tab);
    await tab.page.keyboard.down("ArrowRight");
    await tab.reaches(({ held }) => held === "right");
    assert.equal(await tab.page.evaluate(() => scrollY), 0);
    await tab.page.getByRole("heading").click();
    await tab.reaches(({ held }) => held === "");
    await tab.page.keyboard.up("ArrowRight");

    await clickGame();
    await tab.press("Escape", "ArrowUp", "Enter");
    await tab.reaches(({ level }) => level === "title");
    await tab.screenshot(sandbox ? "sandbox" : "iframe");
    const refusals = tab.lines.filter((line) => /Progress was not saved: .*Permission denied/.test(line));
    assert.equal(refusals.length > 0, Boolean(sandbox));
  });
}

test("it plays from the disk, with no server", async (t) => {
  await atTitle(t, {}, pathToFileURL(path.join(packed, "index.html")).href);
});
