// Plays dist/ in headless Chromium: it must load cleanly, obey the keys, and chase.
//   npm install --no-save playwright-core && node web/check.mjs "$(command -v chromium)" [PICTURE.png]
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [executablePath, picture] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
await page.route("**/*", (route) => route.fulfill({ path: `dist${new URL(route.request().url()).pathname}` }));

const hold = async (key, seconds) => {
  await page.keyboard.down(key);
  await page.waitForTimeout(seconds * 1000);
  await page.keyboard.up(key);
  await page.waitForTimeout(300);
};
const awaitTitle = (title) => page.waitForSelector(`canvas[alt="Wassa: ${title}"]`, { timeout: 120_000 });

try {
  await page.goto("http://localhost/index.html");
  await page.waitForSelector("#loading", { state: "detached", timeout: 120_000 });
  await page.waitForTimeout(5000);
  await hold("Enter", 0.1);
  await hold("Enter", 0.1);
  await awaitTitle("First steps");
  // One lap, along the walls, takes every gem and ends on the exit.
  for (const [key, seconds] of [["Up", 1.5], ["Right", 5], ["Down", 2.2], ["Left", 5], ["Up", 2]]) {
    await hold(`Arrow${key}`, seconds);
  }
  await awaitTitle("First steps (escaped)");
  await page.waitForTimeout(1500);
  await hold("Enter", 0.1);
  await awaitTitle("The pack");
  await hold("ArrowUp", 0.2);
  await awaitTitle("The pack (caught)");
  assert.match(await page.evaluate(() => localStorage.wassa), /01-first-steps/);
  assert.deepEqual(errors, []);
  console.log("The browser build plays.");
} finally {
  if (picture) await page.screenshot({ path: picture });
  errors.forEach((error) => console.error(error));
  await browser.close();
}
