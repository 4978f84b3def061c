// The page, round small games that each show one thing.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, Tab, addressOf, bareChromium, until } from "./browser.mjs";
import { LEDGE, PROBE, REPOSITORY, game, pack, write } from "./games.mjs";

const STRIPES = `on("draw_hud", function()
  for x = 0, 319 do draw.rect(x, 0, 1, 180, x % 2 == 0 and "#ff0000" or "#0000ff") end
end)`;
const TITLE = `</title><script>alert("é")</script> &amp; '{{pack}}' $& <!--`;
const plain = pack(game({
  "content/game.yaml": `title: ${JSON.stringify(TITLE)}`,
  "scripts/probe.lua": PROBE,
  "scripts/stripes.lua": STRIPES,
  "scripts/quit.lua": `on("update", function() if input.pressed("pause") then world.quit() end end)`,
}));

async function playing(t, packed = plain, options = {}) {
  const tab = await Tab.open(t, addressOf(packed), options);
  await tab.reaches(({ tick }) => tick > 0);
  return tab;
}

test("while it loads it shows the title as text, the icon, and a bar that moves", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const prepare = (page) => page.route("**/parts/0.js*", (route) => held.then(() => route.continue()));
  const tab = await Tab.open(t, addressOf(plain), { prepare });
  const bar = tab.page.getByRole("progressbar");
  await until("the bar moves", () => bar.evaluate(({ value }) => value > 0.5 && value < 1));
  assert.deepEqual([await tab.page.title(), await tab.page.locator("h1").innerText()], [TITLE, TITLE]);
  await until("the icon shows", () => tab.page.locator("img").evaluate((icon) => icon.naturalWidth === 256));
  await tab.screenshot("loading");
  release();
  await tab.reaches(({ tick }) => tick > 0);
  assert.ok(await bar.isHidden());
});

const SCREENS = [[1000, 700, 1, 3], [800, 600, 1.25, 3], [412, 915, 2.625, 3], [915, 412, 2.625, 6]];
for (const [width, height, deviceScaleFactor, scale] of SCREENS) {
  test(`at ${width} x ${height} times ${deviceScaleFactor} each pixel is ${scale} of the display's`, async (t) => {
    const tab = await playing(t, plain, { viewport: { width, height }, deviceScaleFactor });
    const runs = await tab.page.evaluate(async (png) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const row = new Uint32Array(context.getImageData(0, picture.height >> 1, picture.width, 1).data.buffer);
      const letters = { 0xff000000: " ", 0xff0000ff: "r", 0xffff0000: "b" };
      return [...row].map((pixel) => letters[pixel] ?? "?").join("").trim();
    }, [...await tab.page.screenshot()]);
    assert.equal(runs, ("r".repeat(scale) + "b".repeat(scale)).repeat(160));
  });
}

test("a button and Alt+Enter switch to full screen and back, and Space presses no button", async (t) => {
  const tab = await playing(t);
  const isFull = () => tab.page.evaluate(() => Boolean(document.fullscreenElement));
  await tab.page.getByRole("button", { name: "Full screen" }).click();
  await until("it is full", isFull);
  await tab.press("Space", "Enter");
  assert.ok(await isFull());
  await tab.page.keyboard.press("Alt+Enter");
  await until("it is not full", async () => !(await isFull()));
});

test("every key that a game can name can be pressed, and the browser keeps its shortcuts", async (t) => {
  const script = `local function listen() input.capture(function(key) print(key) listen() end) end
    local is_listening
    on("update", function() is_listening = is_listening or listen() or true end)`;
  const tab = await playing(t, pack(game({ "scripts/probe.lua": PROBE, "scripts/a.lua": script })));
  const codes = [
    ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
    ...[..."0123456789"].flatMap((digit) => [`Digit${digit}`, `Numpad${digit}`]),
    ...["Enter", "Add", "Subtract", "Multiply", "Divide", "Decimal"].map((key) => `Numpad${key}`),
    ...["Shift", "Control", "Alt", "Arrow", "Bracket"].flatMap((key) => [`${key}Left`, `${key}Right`]),
    ...`ArrowUp ArrowDown Space Enter Escape Backspace CapsLock Insert Delete Home End PageUp PageDown Minus Equal
      Backslash Semicolon Quote Backquote Comma Period Slash Tab`.split(/\s+/),
  ];
  const heard = [];
  for (const code of codes) {
    await tab.page.keyboard.press(code);
    heard.push((await tab.prints(/^log/)).slice("log: ".length));
  }
  const table = fs.readFileSync(path.join(REPOSITORY, "src/sim/input/keys.rs"), "utf8").match(/KEYS.*?\];/s)[0];
  const known = [...table.matchAll(/"(\w+)"/g)].map((match) => match[1]).filter((name) => !/^f\d/.test(name));
  assert.deepEqual(heard.sort(), known.sort());

  const isLeft = (event) => tab.page.evaluate((event) => {
    return dispatchEvent(new KeyboardEvent("keydown", { ...event, cancelable: true }));
  }, event);
  for (const event of [{ code: "F5" }, { code: "F12" }, { code: "Tab" }, { code: "KeyR", ctrlKey: true }]) {
    assert.ok(await isLeft(event), event.code);
  }
  assert.ok(!(await isLeft({ code: "End", key: "End", ctrlKey: true })));
});

test("a hidden tab pauses with its sound, lets go of its keys, and does not catch up", async (t) => {
  const send = bareChromium(t);
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const ask = async (expression) => (await send("Runtime.evaluate", { expression }, sessionId)).result.value;
  const holds = (expression) => until(expression, () => ask(expression));
  const source = `states = [];
    console.log = (line) => states.push(JSON.parse(line.slice("state ".length)));
    AudioContext = class extends AudioContext { constructor(options) { window.sound = super(options); } };`;
  await send("Page.enable", {}, sessionId);
  await send("Page.addScriptToEvaluateOnNewDocument", { source }, sessionId);
  await send("Page.navigate", { url: addressOf(plain) }, sessionId);
  await holds("states.at(-1).tick > 0");
  const key = { type: "keyDown", code: "ArrowLeft", key: "ArrowLeft", windowsVirtualKeyCode: 37 };
  await send("Input.dispatchKeyEvent", key, sessionId);
  await holds("states.at(-1).held === 'left' && sound.state === 'running'");

  await send("Target.createTarget", { url: "about:blank" });
  await holds("document.hidden && sound.state === 'suspended'");
  const tick = await ask("states.splice(0).at(-1).tick");
  await sleep(1000);
  assert.equal(await ask("states.length"), 0);
  await send("Target.activateTarget", { targetId });
  await holds("states.length > 0 && sound.state === 'running'");
  assert.deepEqual([await ask("states[0].tick"), await ask("states[0].held")], [tick + 1, ""]);
});

test("a game that quits can be started again", async (t) => {
  const tab = await playing(t);
  await tab.page.keyboard.press("Escape");
  assert.match(await tab.panel(), /The game has ended/);
  tab.state = {};
  await tab.page.getByRole("button", { name: "Start again" }).click();
  await tab.reaches(({ tick }) => tick > 0);
});

test("each action that has a key gets a button, and many still fit a small phone", async (t) => {
  const extra = Array.from({ length: 12 }, (_, index) => `"<b>_spell_${index}": q`).join(", ");
  const settings = `input: { attack: [], up: [], ${extra} }`;
  const packed = pack(game({ "content/game.yaml": settings, "scripts/probe.lua": PROBE }));
  const tab = await playing(t, packed, { ...PHONE, viewport: { width: 667, height: 375 } });
  await tab.screenshot("phone-crowded");
  const buttons = await tab.page.locator("#touch").getByRole("button").evaluateAll((all) => all.map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === button && button.ariaLabel;
  }));
  const spells = Array.from({ length: 12 }, (_, index) => `<b>_spell_${index}`);
  assert.deepEqual(buttons, ["left", "right", "down", "jump", ...spells, "pause"]);
  assert.ok(await tab.page.getByRole("button", { name: "Report" }).isHidden());
});

test("saves are kept apart by game, and a write that does not fit fails and changes nothing", async (t) => {
  const script = `print("read", (save.read("Zoë") or {}).text)
    on("update", function()
      if input.pressed("jump") then print("wrote", save.write("Zoë", { text = "é" .. #save.list() })) end
      if input.pressed("attack") then print("wrote", save.write("Zoë", { text = ("x"):rep(12 << 20) })) end
      if input.pressed("down") then print("deleted", save.delete("Zoë")) end
    end)`;
  const [first, second] = ["One", "Two"].map((title) => {
    return pack(game({ "content/game.yaml": `title: ${title}`, "scripts/a.lua": script, "scripts/probe.lua": PROBE }));
  });
  const tab = await playing(t, first);
  await tab.press("Space", "KeyX");
  await tab.prints(/^log: wrote\ttrue/);
  await tab.prints(/^log: wrote\tfalse\t.*Quota exceeded/);
  assert.match(await tab.page.getByRole("status").innerText(), /refused/);
  await tab.page.goto(addressOf(second));
  assert.equal(await tab.prints(/read/), "log: read\tnil");
  await tab.page.goto(addressOf(first));
  assert.equal(await tab.prints(/read/), "log: read\té0");
  await tab.press("ArrowDown");
  await tab.prints(/deleted\ttrue/);
  assert.deepEqual(await tab.page.evaluate(() => Object.keys(localStorage)), []);

  await tab.page.evaluate(() => localStorage.setItem("ledge/One/slot-%5ao%c3%ab.json", "{ half"));
  await tab.reload();
  await tab.prints(/^warning: .*the save is damaged/);
  await tab.press("Space");
  await tab.prints(/^log: wrote\ttrue/);
  assert.equal(await tab.page.evaluate(() => localStorage.getItem("ledge/One/slot-%5ao%c3%ab.damaged-1")), "{ half");
});

test("`ledge play --web` serves the level and the seed asked for, and edits at each reload", async (t) => {
  const script = (word) => `on("level_start", function() print("${word}", world.level, math.random(1 << 40)) end)`;
  const folder = game({ "content/levels/a.txt": "..", "content/levels/b.txt": "..", "scripts/a.lua": script("old") });
  const server = spawn(LEDGE, ["play", folder, "--web", "--level", "b", "--seed", "9007199254740993"]);
  t.after(() => server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
  const tab = await Tab.open(t, address);
  const number = (await tab.prints(/old\tb\t/)).split("\t")[2];
  write(folder, { "scripts/a.lua": script("new") });
  await tab.reload();
  await tab.prints(new RegExp(`new\tb\t${number}$`));
  write(folder, { "scripts/a.lua": "\nend" });
  await tab.page.reload();
  assert.match(await tab.panel(), /scripts\/a.lua:2/);
});
