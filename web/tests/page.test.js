// What holds for all views.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, compressedFiles, HARDEST, link, NEAR, SOLVED, TURNED } from "./harness.js";
import {
  assertInView,
  control,
  follow,
  open,
  PHONES,
  position,
  press,
  reads,
  shown,
  site,
  type,
} from "./user.js";

const MARKUP = '<img src="x" onerror="document.title=1">';
const WITH_TABLE = link("solve", { board: HARDEST, algorithm: "astar", heuristic: "tables" });

/** Counts the tables that workers build. */
function countBuilds() {
  window.builds = 0;
  window.Worker = class extends Worker {
    constructor(...all) {
      super(...all);
      this.addEventListener("message", ({ data }) => {
        if (data.kind === "table") window.builds++;
      });
    }
  };
}

/** Gives the number of stored tables, after flipping a bit of each if asked to. */
async function storedTables(isToBeDamaged) {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const database = await done(indexedDB.open("slidetab tables"));
  const store = () => database.transaction("tables", "readwrite").objectStore("tables");
  const names = await done(store().getAllKeys());
  for (const name of isToBeDamaged ? names : []) {
    const bytes = new Uint8Array(await (await done(store().get(name))).arrayBuffer());
    bytes[bytes.length >> 1] ^= 1;
    await done(store().put(new Blob([bytes]), name));
  }
  await done(store().count());
  database.close();
  return names.length;
}

test("the page is at most 700 KB compressed", (t) => {
  const bytes = [...compressedFiles().values()].reduce((sum, file) => sum + file.length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 700_000);
});

test("a table outlasts a cancel and a reload, and is built again if damaged", async (t) => {
  const page = await open(t, WITH_TABLE, { script: countBuilds });
  const buildsToSolve = async () => {
    await reads(page, ".verdict", /^Solved in 31 moves, the fewest/);
    return page.evaluate(() => window.builds);
  };
  assert.equal(await buildsToSolve(), 1);
  await page.goto(site.url + link("solve", { board: TURNED, algorithm: "idastar" }));
  await press(page, "Cancel");
  await page.goBack();
  assert.equal(await buildsToSolve(), 1);
  await page.reload();
  assert.equal(await buildsToSolve(), 0);
  assert.equal(await page.evaluate(storedTables, true), 1);
  await page.reload();
  assert.equal(await buildsToSolve(), 1);
  await press(page, "Remove them");
  await becomes(() => page.evaluate(storedTables, false), 0);
});

test("where the browser refuses all storage, the page still works", async (t) => {
  const script = () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  };
  const page = await open(t, WITH_TABLE, { script });
  await reads(page, ".verdict", /31 moves/);
  await press(page, "Play this board");
  await type(page, "ArrowDown");
  await reads(page, ".left", "30");
  await follow(page, "Tasks");
  await press(page, "Use the sample");
  await reads(page, ".summary", /^2 tasks/);
});

test("the game and the input that version 0.1 stored still open", async (t) => {
  const page = await open(t, "#solve");
  await page.evaluate(async () => {
    localStorage["slidetab game"] = JSON.stringify("#play?board=1+2+3/4+5+6/7+0+8&undo=U");
    localStorage["slidetab has inputs"] = "true";
    const request = indexedDB.open("slidetab inputs");
    request.onupgradeneeded = () => {
      const format = { size: "2x2", tiles: "AB", blanks: "", metric: "" };
      const content = new Blob(["1\n1 Ax BB xA BB"]);
      const input = { id: "a", name: "a.in", content, format, isAnswered: true, changedAt: 1 };
      request.result.createObjectStore("inputs").put(input, input.id);
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
  });
  await follow(page, "Play");
  await reads(page, ".made", "1");
  await follow(page, "Tasks");
  await reads(page, ".summary", "1 task: 1 Yes, 0 No");
});

test("the address changes less than 100 times in 30 seconds, and loses nothing by it", async (t) => {
  const script = () => {
    const [replace, times] = [history.replaceState.bind(history), []];
    history.replaceState = (...all) => {
      times.push(Date.now());
      if (Date.now() - times.at(-101) < 30_000) throw new Error("as Safari would");
      replace(...all);
    };
  };
  const page = await open(t, "#solve", { script });
  const typed = `${NEAR}${" ".repeat(120)}`;
  await control(page, "board").fill("");
  await control(page, "board").pressSequentially(typed);
  await becomes(() => new URLSearchParams(page.url().split("?")[1]).get("board"), typed);
  await press(page, "Play this board");
  for (let round = 0; round < 60; round++) await type(page, "ArrowLeft", "ArrowRight");
  await page.reload();
  await reads(page, ".made", "120");
});

test("a reload loses nothing if the address catches up while the page is fetched", async (t) => {
  const game = link("play", { board: NEAR });
  const page = await open(t, game, { serviceWorkers: "block" });
  await page.route(site.url, (route) => setTimeout(() => route.continue(), 1000));
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    for (let round = 0; round < 20; round++) {
      for (const key of ["ArrowLeft", "ArrowRight"]) {
        dispatchEvent(new KeyboardEvent("keydown", { key }));
      }
    }
    location.reload();
  });
  await reloaded;
  await reads(page, ".made", "40");
});

test("markup stays text", async (t) => {
  const page = await open(t, link("play", { board: MARKUP }));
  await reads(page, ".error", /The link holds no puzzle.*</);
  await page.goto(site.url + link("solve", { board: SOLVED, goal: MARKUP, algorithm: MARKUP }));
  await reads(page, ".error", /^Board B: .*</);
  await page.goto(site.url + link("review", { board: NEAR, moves: MARKUP, notation: MARKUP }));
  await reads(page, ".error", /^Moves: move 2/);
  assert.match(await control(page, "moves").inputValue(), /^<img/);
  await follow(page, "Tasks");
  await page.setInputFiles("[type=file]", {
    name: MARKUP,
    mimeType: "text/plain",
    buffer: Buffer.from(MARKUP),
  });
  await reads(page, ".error", /^line 1.*</);
  await reads(page, ".source", /^<img/);
  assert.equal(await page.locator("main img").count(), 0);
});

test("the keyboard alone gets from one view to a solution in another", async (t) => {
  const page = await open(t, "");
  await type(page, "Tab", "Tab", "Enter");
  await reads(page, ".verdict", /31 moves/);
  await type(page, "Tab", "Tab", "Tab", "ControlOrMeta+a");
  await page.keyboard.type("123456708");
  await type(page, ...Array(7).fill("Tab"), "Enter");
  await reads(page, ".verdict", /1 move,/);
  await type(page, "Tab", "Tab", "ArrowRight");
  assert.equal(await position(page), SOLVED);
});

test("every view fits a phone, and tiles do not slide under reduced motion", async (t) => {
  const page = await open(t, "#tasks", { viewport: PHONES[1], reducedMotion: "reduce" });
  await press(page, "Use the sample");
  await reads(page, ".answers b", "Yes");
  await assertInView(page);
  await page.goto(site.url + WITH_TABLE);
  await reads(page, ".verdict", /31 moves/);
  await assertInView(page);
  await follow(page, "Play");
  const tile = shown(page, ".board .tile").first();
  const slideTime = () => tile.evaluate((element) => getComputedStyle(element).transitionDuration);
  await becomes(slideTime, "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.notEqual(await slideTime(), "0s");
});
