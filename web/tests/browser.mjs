// Chromium, and the plainest of static servers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { REPOSITORY, WORK } from "./games.mjs";

const PATIENCE_MS = 120_000;
/** With no GPU, Chromium reads each frame back, and warns that it does. */
const BROWSERS_OWN_WARNING = "GPU stall due to ReadPixels";
export const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const QUIET_FLAGS = [
  "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync",
];

const CHROMIUM = process.env.CHROMIUM ?? process.env.PATH.split(path.delimiter)
  .flatMap((folder) => ["chromium", "google-chrome"].map((name) => path.join(folder, name)))
  .find((file) => fs.existsSync(file));

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: [...QUIET_FLAGS, "--autoplay-policy=document-user-activation-required"],
});
after(() => browser.close());

/**
 * Starts another Chromium, and returns a function that sends it a DevTools command.
 * Under Playwright every tab counts as visible, so none can be hidden.
 */
export function bareChromium(t) {
  const profile = fs.mkdtempSync(path.join(WORK, "profile-"));
  const flags = ["--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, ...QUIET_FLAGS];
  // As root it does not start with its sandbox.
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const program = spawn(CHROMIUM, [...flags, "about:blank"], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  t.after(() => program.kill() && once(program, "exit"));
  const replies = new Map();
  let [unread, lastId] = ["", 0];
  program.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const reply of messages.map((message) => JSON.parse(message))) replies.set(reply.id, reply);
  });
  return async (method, params, sessionId) => {
    const id = ++lastId;
    program.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await until(method, () => replies.get(id));
    return result ?? assert.fail(`${method}: ${error.message}`);
  };
}

/** Serves `WORK`, and knows no MIME type but HTML's. Returns its address. */
export async function serve() {
  const server = http.createServer((request, response) => {
    const file = path.join(WORK, new URL(request.url, "http://localhost").pathname);
    const type = file.endsWith(".html") ? "text/html" : "application/octet-stream";
    fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200, { "content-type": type }).end(bytes));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

const site = await serve();
export const addressOf = (pack) => `${site}/${path.basename(pack)}/index.html`;

/** Waits for `check` to give something true, and returns that. */
export async function until(what, check) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS; await sleep(20)) {
    const found = await check();
    if (found) return found;
  }
  assert.fail(`never: ${what}`);
}

export class Tab {
  /** What the console has had, as `level: text`. */
  lines = [];
  /** What `PROBE` last printed. */
  state = {};

  /** In a new profile, which lasts as long as the test `t`. */
  static async open(t, address, { prepare, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 960, height: 540 }, ...options });
    const tab = new Tab(await context.newPage());
    t.after(() => context.close());
    await prepare?.(tab.page);
    await tab.page.goto(address, { waitUntil: "commit" });
    return tab;
  }

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.lines.push(`uncaught: ${error}`));
    page.on("console", (message) => {
      if (message.text().startsWith("state ")) this.state = JSON.parse(message.text().slice("state ".length));
      else if (!message.text().includes(BROWSERS_OWN_WARNING)) this.lines.push(`${message.type()}: ${message.text()}`);
    });
  }

  reaches(check) {
    return until(`${check}`, () => check(this.state)).catch((error) => this.#explain(error));
  }

  /** Returns the first line that matches, and forgets those up to it. */
  async prints(pattern) {
    const find = () => this.lines.findIndex((line) => pattern.test(line)) + 1;
    return this.lines.splice(0, await until(`${pattern}`, find).catch((error) => this.#explain(error))).at(-1);
  }

  #explain(error) {
    assert.fail(`${error.message}\n${JSON.stringify(this.state)}\n${this.lines.join("\n")}`);
  }

  ticks(count) {
    const then = this.state.tick + count;
    return this.reaches(({ tick }) => tick >= then);
  }

  /** Presses each key until the game has seen it go down, and then up. */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.down(key);
      await this.frames();
      await this.page.keyboard.up(key);
      await this.frames();
    }
  }

  /** The page, or the iframe in it. */
  get game() {
    return this.page.frames().at(-1);
  }

  frames(count = 4) {
    return this.game.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Leaves a finger on each of these buttons, or between each pair of them, and on no other. */
  async touch(...fingers) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    const middle = async (name) => {
      const box = await this.page.getByRole("button", { name, exact: true }).boundingBox();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    const touchPoints = await Promise.all(fingers.map(async (finger, id) => {
      const [across, upright = across] = finger.split("+");
      return { id, x: (await middle(across)).x, y: (await middle(upright)).y };
    }));
    const type = fingers.length === 0 ? "touchEnd" : fingers.length === this.fingers ? "touchMove" : "touchStart";
    this.fingers = fingers.length;
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.frames();
  }

  async tap(...buttons) {
    for (const button of buttons) {
      await this.touch(button);
      await this.touch();
    }
  }

  async reload() {
    await this.page.reload({ waitUntil: "commit" });
    await this.page.locator("#tools").waitFor();
    this.state = {};
  }

  /** The text of the panel, once it shows. */
  async panel() {
    await this.page.getByRole("alert").waitFor();
    return this.page.getByRole("alert").innerText();
  }

  /** Follows a link by `gesture`, and returns the path of the file. */
  async download(name, gesture = "click") {
    const link = this.page.getByRole("link", { name });
    const [download] = await Promise.all([this.page.waitForEvent("download"), link[gesture]()]);
    const file = path.join(fs.mkdtempSync(path.join(WORK, "download-")), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** Keeps a picture in `target/tmp/web/`, for people to look at. */
  screenshot(name) {
    return this.page.screenshot({ path: path.join(REPOSITORY, "target/tmp/web", `${name}.png`) });
  }
}
