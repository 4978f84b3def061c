// WebGL against the software renderer.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Tab, addressOf, until } from "./browser.mjs";
import { REPOSITORY, WORK, demo, game, ledge, pack, write } from "./games.mjs";

// As docs/renderers.md has them.
const [SEE_THROUGH, LIT_OR_SMOOTH] = [3, 6];
/** Holds the game still, so that the page and a screenshot show the same tick. */
const STILL = {
  "scripts/still.lua": `
    on("level_start", function() math.randomseed(1) end)
    on("update", function() if world.tick == 40 then world.freeze(3600) print("still") end end)`,
};

function gallery(files = {}) {
  const folder = game(STILL);
  fs.cpSync(path.join(REPOSITORY, "tests/gallery"), folder, { recursive: true });
  return write(folder, files);
}

/** Each level's name and text. */
function levelsOf(folder) {
  const levels = path.join(folder, "content/levels");
  const read = (file) => fs.readFileSync(path.join(levels, file), "utf8");
  return fs.readdirSync(levels).map((file) => [path.parse(file).name, read(file)]);
}

function setKey(folder, key, value) {
  const settings = fs.readFileSync(path.join(folder, "content/game.yaml"), "utf8");
  write(folder, { "content/game.yaml": `${key}: ${value}\n${settings.replace(new RegExp(`^${key}:.*`, "m"), "")}` });
}

async function still(t, address, width, height) {
  const tab = await Tab.open(t, address, { viewport: { width, height } });
  await until("it is still", () => tab.lines.includes("log: still"));
  await tab.page.addStyleTag({ content: "#tools { display: none }" });
  await tab.frames();
  return tab;
}

/** The most that any channel of the page differs from a PNG. */
async function difference(tab, png) {
  return tab.page.evaluate(async (files) => {
    const [a, b] = await Promise.all(files.map(async (base64) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      context.drawImage(picture, 0, 0);
      return context.getImageData(0, 0, picture.width, picture.height).data;
    }));
    if (a.length !== b.length) return Infinity;
    return a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);
  }, [await tab.page.screenshot(), png].map((bytes) => bytes.toString("base64")));
}

/** Opens a level with WebGL, and checks it against the software renderer's screenshot, which it returns too. */
async function compare(t, folder, level, [width, height], tolerance) {
  setKey(folder, "start", level);
  const file = path.join(WORK, "reference.png");
  ledge(["play", folder, "--headless", "--ticks", "50", "--screenshot", file]);
  const [tab, reference] = [await still(t, addressOf(pack(folder)), width, height), fs.readFileSync(file)];
  assert.ok(await tab.page.locator("#screen").isVisible(), tab.lines.join("\n"));
  assert.deepEqual(tab.lines.filter((line) => /shader|INVALID/.test(line)), []);
  const most = await difference(tab, reference);
  t.diagnostic(`${level} differs by ${most}`);
  assert.ok(most <= tolerance, `${level} differs by ${most}`);
  return [tab, reference];
}

for (const [level, text] of levelsOf(path.join(REPOSITORY, "tests/gallery"))) {
  const tolerance = Number(text.match(/tolerance: (\d+)/)[1]);
  test(`the renderers agree on the gallery's ${level}`, (t) => compare(t, gallery(), level, [160, 96], tolerance));
}

for (const [level, text] of levelsOf(REPOSITORY)) {
  const tolerance = text.includes("ambient") ? LIT_OR_SMOOTH : SEE_THROUGH;
  test(`the renderers agree on the demo's ${level}`, (t) => compare(t, demo(STILL), level, [320, 180], tolerance));
}

test("a smooth screen fills the page alike with WebGL and in software, which says so once", async (t) => {
  const folder = gallery();
  setKey(folder, "start", "zoomed_in");
  setKey(folder, "screen_scaling", "smooth");
  const address = addressOf(pack(folder));
  const software = await still(t, `${address}?renderer=software`, 400, 240);
  const reference = await software.page.screenshot();
  assert.equal(software.lines.filter((line) => line.startsWith("warning: drawing in software")).length, 1);
  const tab = await still(t, address, 400, 240);
  assert.equal(await tab.page.locator("#screen").evaluate(({ width }) => width), 400);
  assert.ok(await difference(tab, reference) <= LIT_OR_SMOOTH);
});

test("software stands in while WebGL is lost", async (t) => {
  const [tab, reference] = await compare(t, gallery(), "sprites", [160, 96], 0);
  const loser = await tab.page.locator("#screen").evaluateHandle((canvas) => {
    return canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
  });
  for (const [order, canvas] of [["loseContext", "#software-screen"], ["restoreContext", "#screen"]]) {
    await loser.evaluate((loser, order) => loser[order](), order);
    await tab.page.locator(canvas).waitFor();
    await tab.frames();
    assert.equal(await difference(tab, reference), 0);
  }
});
