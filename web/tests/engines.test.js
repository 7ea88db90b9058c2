// The main jobs in the two other engines: Firefox through WebDriver BiDi, WebKit through WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";
import puppeteer from "puppeteer-core";
import { Builder, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import {
  becomes,
  findProgram,
  korfsFirst,
  link,
  NEAR,
  SOLVED,
  serve,
  storedInputs,
  TURNED,
} from "./harness.js";

async function firefox() {
  const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  const page = await browser.newPage();
  await page.setViewport({ width: 1100, height: 800 });
  return {
    load: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (...all) => page.evaluate(...all),
    click: (selector) => page.click(selector),
    pressLeft: () => page.keyboard.press("ArrowLeft"),
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    },
    async touch(first, ...rest) {
      await page.touchscreen.touchStart(first.x, first.y);
      for (const { x, y } of rest) await page.touchscreen.touchMove(x, y);
      await page.touchscreen.touchEnd();
    },
    close: () => browser.close(),
  };
}

/** Runs in the page. WebKitGTK's driver turns a finger into a mouse, so this feigns one. */
function feignTouch(points) {
  const target = document.elementFromPoint(points[0].x, points[0].y);
  const finger = { pointerType: "touch", isPrimary: true, bubbles: true };
  const send = (type, { x, y }) =>
    target.dispatchEvent(new PointerEvent(type, { ...finger, clientX: x, clientY: y }));
  send("pointerdown", points[0]);
  for (const point of points.slice(1)) send("pointermove", point);
  send("pointerup", points.at(-1));
  if (points.length === 1) target.click();
}

/** WebKitGTK has no headless mode, so it gets a virtual screen. */
async function webkit() {
  const port = await findFreePort("127.0.0.1");
  const url = `http://127.0.0.1:${port}`;
  const command = [findProgram("WEBKIT_DRIVER", "WebKitWebDriver"), `--port=${port}`];
  const server = spawn("xvfb-run", ["--auto-servernum", ...command], {
    detached: true,
    stdio: "ignore",
  });
  await once(server, "spawn");
  server.unref();
  process.on("exit", () => process.kill(-server.pid));
  await waitForServer(url, 60_000);
  const driver = await new Builder()
    .usingServer(url)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  return {
    load: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    evaluate: (...all) => driver.executeScript(...all),
    click: (css) => driver.findElement({ css }).click(),
    pressLeft: () => driver.actions().sendKeys(Key.ARROW_LEFT).perform(),
    drag: (from, to) => driver.actions().move(from).press().move(to).release().perform(),
    touch: (...points) => driver.executeScript(feignTouch, points),
    close: () => driver.quit(),
  };
}

for (const launch of [firefox, webkit]) {
  describe(launch.name, () => {
    let site;
    let browser;
    before(async () => {
      site = await serve({ redirects: { "": "index.html" } });
      browser = await launch();
    });
    after(async () => {
      site.stop();
      await browser?.close();
    });

    const shown = (selector) => `section:not([hidden]) ${selector}`;
    const property = (selector, name) =>
      browser.evaluate((css, key) => document.querySelector(css)?.[key], selector, name);
    const reads = (selector, wanted) =>
      becomes(() => property(shown(selector), "textContent"), wanted);
    const position = () => property(shown(".board .tiles"), "ariaLabel");
    const middleOf = (cell) =>
      browser.evaluate(
        (css, cell) => {
          const { x, y, width } = document.querySelector(css).getBoundingClientRect();
          const offset = (index) => ((index + 0.5) * width) / 3;
          return {
            x: Math.round(x + offset(cell % 3)),
            y: Math.round(y + offset(Math.floor(cell / 3))),
          };
        },
        shown(".board .tiles"),
        cell,
      );

    test("a game is played by a drag and a key, and outlasts a reload", async () => {
      await browser.load(site.url + link("play", { board: NEAR }));
      await reads(".left", "2");
      await browser.drag(await middleOf(7), await middleOf(1));
      await reads(".made", "1");
      assert.equal(await browser.evaluate(() => String(getSelection())), "");
      await browser.reload();
      await reads(".left", "1");
      await browser.pressLeft();
      await reads(".message", "Solved in 2 moves, the fewest possible.");
      assert.equal(await position(), SOLVED);
    });

    test("a search is cancelled, Korf's first board is solved, and its tables are kept", async () => {
      await browser.load(site.url + link("solve", { board: TURNED, algorithm: "idastar" }));
      await reads(".activity span", /^At least/);
      await becomes(() => browser.evaluate(() => document.getAnimations().length), 0);
      await browser.click(shown(".activity button"));
      await reads(".verdict", "Cancelled");
      await browser.load(site.url + link("solve", korfsFirst()));
      await reads(".verdict", "Solved in 57 moves, the fewest possible");
      await browser.reload();
      await becomes(() => property("#tables", "hidden"), false);
      await reads(".verdict", "Solved in 57 moves, the fewest possible");
    });

    test("tasks are answered, and outlast a reload", async () => {
      await browser.load(`${site.url}#tasks`);
      await reads(".reason", /^The answers will/);
      await browser.click(".sample");
      await reads(".answers li", /^1Yes/);
      await browser.reload();
      await reads(".summary", "2 tasks: 1 Yes, 1 No");
    });

    test("stored inputs can be deleted", async () => {
      await browser.load(`${site.url}?again#tasks`);
      await reads(".reason", /./);
      await browser.click(".sample");
      await reads(".answers li", /^1Yes/);
      await browser.click(".clear");
      await browser.reload();
      await becomes(() => property(".stored", "hidden"), false);
      assert.equal(await property("[name=tasks]", "value"), "");
      await browser.click(".forget");
      await becomes(() => browser.evaluate(storedInputs), 0);
    });

    test("Back does not roll a game back", async () => {
      await browser.load(site.url + link("play", { board: "1 2 3/0 4 6/7 5 8" }));
      await reads(".made", "0");
      await browser.pressLeft();
      for (const view of ["solve", "play"]) await browser.click(`nav [href="#${view}"]`);
      await reads(".made", "1");
      await browser.pressLeft();
      for (const view of ["solve", "play"]) {
        await browser.evaluate(() => history.back());
        await becomes(() => property(`#${view}-view`, "hidden"), false);
      }
      await reads(".made", "2");
    });

    test("a swipe, a tap on a tile and a tap on a button all count", async () => {
      await browser.load(site.url + link("play", { board: NEAR }));
      await reads(".left", "2");
      await browser.touch(await middleOf(6), await middleOf(3));
      await reads(".made", "1");
      await browser.touch(await middleOf(8));
      await becomes(position, SOLVED);
      const undo = await browser.evaluate(() => {
        const { x, y } = document.querySelector(".actions .undo").getBoundingClientRect();
        return { x: Math.round(x + 9), y: Math.round(y + 9) };
      });
      await browser.touch(undo);
      await reads(".made", "1");
    });

    test("a link gives a review, and its chart marks the loss", async () => {
      await browser.load(site.url + link("review", { board: NEAR, moves: "DLRR" }));
      await reads(".better", "Better: slide 8 left.");
      assert.equal(await browser.evaluate(() => document.querySelector(".losses").getBBox().x), 1);
    });

    test("the page opens offline, from a host that redirects to it", async () => {
      await browser.load(`${site.url}#play`);
      await browser.evaluate(() => navigator.serviceWorker.ready.then(Boolean));
      site.stop();
      await browser.load(`${site.url}?offline${link("solve", { board: NEAR })}`);
      await reads(".verdict", /^Solved in 2 moves/);
    });
  });
}
