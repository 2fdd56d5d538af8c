// A visitor to dist/, with eyes, ears and hands, for check.mjs.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";

/** How long to wait for anything, even with software rendering on a busy machine, in ms. */
const PATIENCE = 120_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
/** The border of the control that has the focus. */
const GOLD = Buffer.from([0xff, 0xc9, 0x4a]);

export async function serve() {
  const server = createServer(async (request, response) => {
    const path = request.url === "/" ? "/index.html" : request.url;
    const body = await readFile(`dist${path}`).catch(() => null);
    response.statusCode = body ? 200 : 404;
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening).unref());
  return `http://localhost:${server.address().port}/`;
}

export async function until(what, holds) {
  for (const started = Date.now(); !(await holds()); await sleep(100)) {
    assert(Date.now() - started < PATIENCE, `gave up waiting for ${what}`);
  }
}

/** Runs in the page. It reports through the console, since `evaluate` counts as a gesture. */
function instrument() {
  const copy = AudioBuffer.prototype.copyToChannel;
  AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
    if (samples.some((sample) => Math.abs(sample) > 0.01)) console.debug("sound");
    return copy.call(this, samples, ...rest);
  };
  const watch = () => document.getElementById("cover")?.hidden ? console.debug("ready") : setTimeout(watch, 100);
  watch();

  // From the first `pass`, the game's clock runs only when told, so that a slow machine plays alike.
  const real = performance.now.bind(performance);
  let now;
  performance.now = () => now ?? real();
  window.pass = async (seconds) => {
    now ??= real();
    for (let left = seconds * 1000; left > 0; left -= 100) {
      now += Math.min(left, 100);
      await new Promise(requestAnimationFrame);
    }
  };
}

export class Visitor {
  errors = [];
  /** How many times the page has reported "ready", and a buffer of "sound". */
  reports = { ready: 0, sound: 0 };

  static async arrive(browser, options) {
    return Visitor.open(await browser.newContext({ viewport: { width: 800, height: 600 }, ...options }));
  }

  inNewTab() {
    return Visitor.open(this.page.context());
  }

  static async open(context) {
    const visitor = new Visitor();
    const page = (visitor.page = await context.newPage());
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => visitor.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") visitor.errors.push(message.text());
      if (message.text() in visitor.reports) visitor.reports[message.text()]++;
    });
    await page.addInitScript(instrument);
    return visitor;
  }

  /** Opens an address or, without one, reloads. It touches nothing. */
  async load(address) {
    const before = this.reports.ready;
    await (address ? this.page.goto(address, { waitUntil: "commit" }) : this.page.reload({ waitUntil: "commit" }));
    await until("the game to start", () => this.reports.ready > before || assert.deepEqual(this.errors, []));
  }

  async frames(count) {
    await this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Lets so much of the game's time go by, and then stops its clock. */
  async pass(seconds) {
    await this.frames(2);
    await this.page.evaluate((seconds) => window.pass(seconds), seconds);
  }

  /** Taps each of the keys, which have spaces between. */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.frames(5);
    }
  }

  title() {
    return this.page.locator("canvas").getAttribute("alt");
  }

  async sees(title) {
    await until(`${title} in the title`, async () => title.test(await this.title()));
  }

  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /** Where the control with the focus is, in CSS pixels, and how it looks. */
  async focused() {
    await this.frames(3);
    const { width, height, data } = PNG.sync.read(await this.page.screenshot());
    const ratio = width / this.page.viewportSize().width;
    const isGold = (x, y) => GOLD.equals(data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3));
    for (let top = 0; top < height; top++) {
      for (let left = 0, right; left < width; left = right + 1) {
        for (right = left; right < width && isGold(right, top); ) right++;
        let bottom = top;
        while (right - left > 60 * ratio && isGold(left, bottom)) bottom++;
        if (bottom - top < 12 * ratio) continue;
        const rows = Array.from({ length: bottom - top }, (_, row) => 4 * (top + row) * width);
        const look = Buffer.concat(rows.map((row) => data.subarray(row + 4 * left, row + 4 * right)));
        return { x: (left + right) / 2 / ratio, y: (top + bottom) / 2 / ratio, height: (bottom - top) / ratio, look };
      }
    }
    assert.fail("no control has the focus");
  }
}
