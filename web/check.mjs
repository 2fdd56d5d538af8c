// Tries dist/ in headless Chromium or in Firefox, as a visitor would. Run web/build first.
//   node web/check.mjs "$(command -v chromium)" [FOLDER_FOR_PICTURES]
// Firefox ESR needs a sound server, and a Playwright that sends it no newer commands:
//   npm install --prefix web --no-save playwright-core@1.58
//   xvfb-run -a node web/check.mjs "$(command -v firefox-esr)" [FOLDER_FOR_PICTURES]
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import { Visitor, serve, until } from "./visitor.mjs";

const [executablePath, pictures] = process.argv.slice(2);
const args = ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"];
const isFirefox = /firefox/i.test(executablePath);
const home = await serve();

const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const FIRST_LEVEL = /^Wassa: First steps$/;
/** Directions and seconds that win it. */
const LAP = [[0, -1, 1.0], [1, 0, 4.6], [0, 1, 1.9], [-1, 0, 4.8], [0, -1, 1.5]];

/** A test with a new visitor, whose console must show no errors. */
function visit(name, options, steps) {
  // Only Chromium can be made to emulate a finger.
  test(name, { skip: isFirefox && options.hasTouch }, async () => {
    // An emulated scale alone would leave the canvas with one real pixel to each CSS pixel.
    const scale = `--force-device-scale-factor=${options.deviceScaleFactor ?? 1}`;
    await using browser = await (isFirefox
      ? firefox.launch({ executablePath, channel: "moz-firefox", headless: false })
      : chromium.launch({ executablePath, args: [...args, scale] }));
    const visitor = await Visitor.arrive(browser, options);
    try {
      await steps(visitor, visitor.page);
      assert.deepEqual(visitor.errors, []);
    } finally {
      if (pictures) await visitor.page.screenshot({ path: `${pictures}/${name.replace(/\W+/g, "-")}.png` });
    }
  });
}

visit("sound starts after an untouched load, and stops in a hidden tab", {}, async (visitor, page) => {
  const isSilent = async () => {
    const before = visitor.reports.sound;
    await sleep(2000);
    return visitor.reports.sound === before;
  };
  await visitor.load(home);
  // A Firefox that is being driven does not wait for a gesture.
  if (!isFirefox) await until("silence", isSilent);
  await page.keyboard.press("ArrowDown");
  await until("music", () => visitor.reports.sound > 100);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  });
  await until("silence", isSilent);
});

visit("touch alone wins the first level on a phone", PHONE, async (visitor, page) => {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const tapFocused = async () => {
    const { x, y, height } = await visitor.focused();
    assert(height >= 39, `a control is ${height} pixels tall`);
    await page.touchscreen.tap(x, y);
    await visitor.frames(6);
  };
  await visitor.load(home);
  await tapFocused();
  await tapFocused();
  await visitor.sees(FIRST_LEVEL);
  await visitor.pass(0);
  for (const [right, down, seconds] of LAP) {
    await touch("touchStart", { x: 150, y: 250 });
    await touch("touchMove", { x: 150 + 40 * right, y: 250 + 40 * down });
    await visitor.pass(seconds);
    await touch("touchEnd");
  }
  await visitor.sees(/\(escaped\)/);
  await visitor.pass(4);
  await tapFocused();
  await visitor.sees(/^Wassa: (?!First steps)/);
  assert.match((await visitor.stored()).wassa, /first-steps/);
});

visit("full screen reads off after a reload, and leaving it pauses", {}, async (visitor, page) => {
  const isFull = () => page.evaluate(() => document.fullscreenElement !== null);
  const findSetting = () => visitor.press("ArrowUp ArrowUp Enter ArrowDown ArrowDown");
  await visitor.load(home);
  await findSetting();
  const off = (await visitor.focused()).look;
  await visitor.press("Enter");
  await until("full screen", isFull);
  assert(!off.equals((await visitor.focused()).look), "it reads off");

  await visitor.load();
  await findSetting();
  assert(!(await isFull()) && off.equals((await visitor.focused()).look), "it reads on");
  // By the Back button, for Firefox takes Escape to leave full screen.
  await visitor.press("Enter ArrowUp ArrowUp ArrowUp Enter ArrowDown ArrowDown Enter Enter");
  await visitor.sees(FIRST_LEVEL);
  await assert.rejects(visitor.focused());
  await page.evaluate(() => document.exitFullscreen());
  await visitor.frames(10);
  await visitor.focused();
});

visit("the browser keeps its keys, and none sticks after a switch of tabs", {}, async (visitor, page) => {
  await visitor.load(home);
  await visitor.press("Enter Enter");
  await visitor.sees(FIRST_LEVEL);
  const isCancelled = (init) => page.locator("canvas").evaluate((canvas, init) => {
    const send = (type) => canvas.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true }));
    return [!send("keydown"), send("keyup")][0];
  }, init);
  for (const key of ["F5", "F11", "F12"]) assert(!(await isCancelled({ key })), key);
  for (const key of ["r", "l"]) assert(!(await isCancelled({ key, ctrlKey: true })), key);
  assert(await isCancelled({ key: "s", ctrlKey: true }));

  // A hidden tab draws no frames, and Ctrl comes up in the other tab.
  await page.locator("canvas").evaluate((canvas) => {
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "Control", code: "ControlLeft", ctrlKey: true }));
  });
  await visitor.frames(3);
  await page.locator("canvas").evaluate((canvas) => (canvas.blur(), canvas.focus()));
  await visitor.frames(3);
  await visitor.press("Tab");
  await visitor.sees(/\(editor\)/);
});

visit("a lost WebGL context and a failed download are explained", {}, async (visitor, page) => {
  await visitor.load(home);
  await page.locator("canvas").evaluate((canvas) => {
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await page.getByText("taken the graphics away").waitFor();
  for (const file of ["wassa.js", "wassa.bin"]) {
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    await Promise.all([page.waitForEvent("domcontentloaded"), page.getByText("Reload").click()]);
    await page.getByText("could not start").waitFor();
  }
  visitor.errors.length = 0;
});

visit("a drawn level outlives reloads, saved or not, and travels as a link", CLIPBOARD, async (visitor, page) => {
  const kept = async (folder) => Object.entries(await visitor.stored()).find(([path]) => path.includes(folder) && path.endsWith(".txt"))?.[1];
  await visitor.load(home);
  await visitor.press("Enter Enter");
  await visitor.sees(FIRST_LEVEL);
  await visitor.press("Tab Control+b ArrowRight Space F2 m i n e Escape");
  await until("a recovery copy", async () => /name: mine/.test(await kept("recovery")));
  const drawn = await kept("recovery");

  // While this tab has the work open, another is not offered it, and so Enter plays.
  const other = await visitor.inNewTab();
  await other.load(home);
  await other.press("Enter Enter");
  await other.sees(FIRST_LEVEL);
  await other.page.close();

  await visitor.load();
  await visitor.press("Enter");
  await visitor.sees(/^Wassa: mine \(editor\)/);
  await visitor.press("Control+s Enter");
  assert.equal(await kept("levels"), drawn);

  await visitor.load();
  await visitor.press("Enter Enter");
  await visitor.sees(FIRST_LEVEL);
  await visitor.press("Tab Control+o Enter");
  await visitor.sees(/^Wassa: mine \(editor\)/);
  await visitor.press("Control+k Enter");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await visitor.load(link);
  await visitor.sees(/^Wassa: mine$/);
});

visit("a dropped file opens, and so do links to a swarm and to a lesson", {}, async (visitor, page) => {
  await visitor.load(`${home}#swarm=7`);
  await visitor.sees(/swarm/i);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["S....G\n"], "dropped.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await visitor.sees(/^Wassa: dropped$/);
  await page.evaluate(() => (location.hash = "learn-3"));
  await visitor.sees(/^Wassa: Lesson 3/);
});
