import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, HARDEST, link, NEAR, SOLVED } from "./harness.js";
import {
  assertInView,
  clickCell,
  control,
  follow,
  labelPixels,
  middleOf,
  numbered,
  open,
  PHONES,
  position,
  press,
  reads,
  shown,
  site,
  type,
} from "./user.js";

const TEN_BY_TEN = /^((\d+ ){9}\d+\/?){10}$/;

async function followHint(page) {
  await page.keyboard.press("h");
  const hint = await reads(page, ".message", /^Slide/);
  const [, first, rest, more = 0] = hint.match(/^Slide \w+ (\w)(\w+)(?:, with (\d+))?/);
  await type(page, ...Array(Number(more) + 1).fill(`Arrow${first.toUpperCase()}${rest}`));
}

async function newGame(page, { rows, cols, ...menus }) {
  await press(page, "New…");
  await control(page, "rows").fill(String(rows));
  await control(page, "cols").fill(String(cols));
  for (const [name, value] of Object.entries(menus)) await control(page, name).selectOption(value);
  await press(page, "Start");
}

async function drag(page, from, to) {
  const [start, end] = [await middleOf(page, ".board", from), await middleOf(page, ".board", to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 5 });
  await page.mouse.up();
}

test("clicks play a board to the end, and one click is one undo", async (t) => {
  const page = await open(t, link("play", { board: "0 2 3/1 5 6/4 7 8" }));
  await reads(page, ".left", "4");
  await clickCell(page, ".board", 4);
  await reads(page, ".made", "0");
  await clickCell(page, ".board", 6);
  assert.equal(await position(page), "1 2 3/4 5 6/0 7 8");
  await reads(page, ".made", "2");
  await press(page, "Undo");
  assert.equal(await position(page), "0 2 3/1 5 6/4 7 8");
  for (const cell of [6, 8]) await clickCell(page, ".board", cell);
  await reads(page, ".message", "Solved in 4 moves, the fewest possible.");
});

test("keys play a board to the end, with a detour, an undo and a reload", async (t) => {
  const page = await open(t, link("play", { board: NEAR }));
  await reads(page, ".left", "2");
  await type(page, "ArrowDown", "ArrowDown", "ArrowRight");
  await reads(page, ".made", "2");
  await reads(page, ".left", "4");
  await type(page, "u");
  await page.reload();
  await reads(page, ".left", "3");
  await type(page, "ArrowUp", "ArrowUp", "ArrowLeft");
  await reads(page, ".message", "Solved in 4 moves. The fewest is 2.");
  assert.equal(await position(page), SOLVED);
});

for (const [fields, fewest] of [
  [{ board: HARDEST, goal: "standard" }, 31],
  [{ board: "x00/000/111", goal: "111/000/x00" }, 22],
  [{ board: "0 1 2/4 5 3", metric: "multi-tile" }, 2],
  [{ board: "0 1 2/4 = 3/6 7 5", goal: "1 2 3/4 = 5/6 7 0" }, 4],
  [{ board: "0 0 2/1 5 3/4 7 6", blanks: "2" }, 6],
  [{ board: "0 1 2/8 7 3/6 5 4", goal: "1 2 3/? ? ?/? ? ?" }, 3],
]) {
  test(`hints solve ${Object.values(fields).join(", ")} in ${fewest} moves`, async (t) => {
    const page = await open(t, link("play", fields));
    for (let left = fewest; left > 0; left--) {
      await reads(page, ".left", String(left));
      await followHint(page);
    }
    await reads(page, ".message", `Solved in ${fewest} moves, the fewest possible.`);
  });
}

test("a small board with walls gets hints without waiting for a proof", async (t) => {
  const board = "7 4 9 11 14 6/1 = 2 8 = 13/5 0 3 10 12 15";
  const page = await open(t, link("play", { board }));
  const left = Number((await reads(page, ".left", /^at most/)).replace(/\D/g, ""));
  for (let made = 1; made <= 5; made++) {
    await followHint(page);
    await reads(page, ".left", `at most ${left - made}`);
  }
  await reads(page, ".error", "");
});

test("a hint does not wait for the search of an earlier position", async (t) => {
  const script = () => {
    const post = Worker.prototype.postMessage;
    // The first search never ends.
    Worker.prototype.postMessage = () => {
      Worker.prototype.postMessage = post;
      window.isSearching = true;
    };
  };
  const page = await open(t, link("play", { board: NEAR }), { script });
  await becomes(() => page.evaluate(() => window.isSearching), true);
  await type(page, "ArrowDown", "h");
  await reads(page, ".message", "Slide 2 up.");
});

test("a search that fails shows no error until a hint is asked for", async (t) => {
  const script = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      order.job.call.memory = "9G";
      post.call(this, order);
    };
  };
  const page = await open(t, link("play", { board: NEAR }), { script });
  await reads(page, ".left", "unknown");
  await reads(page, ".error", "");
  await press(page, "Hint");
  await reads(page, ".error", /^The solver found no way from here/);
});

test("a part of a multi-tile move counts once, and does not shorten the way", async (t) => {
  const page = await open(t, link("play", { board: "0 1 2/4 5 3", metric: "multi-tile" }));
  await reads(page, ".left", "2");
  await type(page, "ArrowLeft");
  await reads(page, ".left", "2");
  await type(page, "ArrowLeft");
  await reads(page, ".left", "1");
  await reads(page, ".made", "1");
});

test("any size up to 32 can be chosen, and has hints", async (t) => {
  const page = await open(t, "");
  for (const [choice, form] of [
    [{ rows: 10, cols: 10 }, TEN_BY_TEN],
    [{ rows: 32, cols: 32 }, /^((\d+ ){31}\d+\/?){32}$/],
    [{ rows: 7, cols: 8, colours: "2" }, /^([01x]{8}\/?){7}$/],
  ]) {
    await newGame(page, choice);
    assert.match(await position(page), form);
    const left = await reads(page, ".left", /^at most/);
    await followHint(page);
    const less = Number(left.replace(/\D/g, "")) - 1;
    await reads(page, ".left", `at most ${less.toLocaleString("en")}`);
    assert.ok((await labelPixels(page, ".board")) >= 9);
  }
  await newGame(page, { rows: 1, cols: 1 });
  await reads(page, "dialog .error", "A puzzle needs at least two cells.");
  await press(page, "0/1 puzzle");
  assert.match(await position(page), /^([01x]{3}\/?){3}$/);
  await reads(page, ".left", /^[1-9]\d*$/);
});

test("a game outlasts a reload, a trip away, a shuffle and a restart, and its link shares it", async (t) => {
  const page = await open(t, link("play", { board: HARDEST }));
  await type(page, "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp");
  const isKept = async (tab = page) => {
    await reads(tab, ".made", "4");
    assert.equal(await position(tab), "8 7 4/2 6 0/3 5 1");
  };
  await isKept();
  await isKept(await open(t, new URL(page.url()).hash));
  await page.reload();
  await isKept();
  for (const leave of [
    () => page.goto("about:blank"),
    () => follow(page, "Solve"),
    () => press(page, "Shuffle").then(() => reads(page, ".made", "0")),
    () => press(page, "Restart").then(() => becomes(() => position(page), HARDEST)),
  ]) {
    await leave();
    await page.goBack();
    await isKept();
  }
  const tomorrow = await page.context().newPage();
  await tomorrow.goto(site.url);
  await isKept(tomorrow);
  await type(page, "u", "u", "u", "u");
  assert.equal(await position(page), HARDEST);
});

test("a link cut off in its past still gives the position", async (t) => {
  const page = await open(t, link("play", { board: NEAR, undo: "UL9x" }));
  await reads(page, ".made", "1");
  assert.equal(await position(page), NEAR);
});

test("after Esc in the size menu, an arrow key moves a tile", async (t) => {
  const page = await open(t, link("play", { board: NEAR }));
  await press(page, "New…");
  await control(page, "rows").press("ArrowUp");
  await type(page, "Escape", "ArrowLeft");
  assert.equal(await position(page), "1 2 3/4 6 0/7 5 8");
});

test("a drag slides the tile that it starts on", async (t) => {
  const page = await open(t, link("play", { board: NEAR }));
  await drag(page, 0, 1);
  assert.equal(await position(page), NEAR);
  await drag(page, 7, 1);
  assert.equal(await position(page), "1 2 3/4 5 6/7 0 8");
  await drag(page, 1, 4);
  assert.equal(await position(page), "1 0 3/4 2 6/7 5 8");
  await press(page, "Undo");
  await reads(page, ".made", "1");
});

test("a swipe anywhere on the board slides a tile, and so does a tap", async (t) => {
  const page = await open(t, link("play", { board: NEAR }), {
    viewport: PHONES[0],
    hasTouch: true,
  });
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await middleOf(page, ".board", 6));
  await touch("touchMove", await middleOf(page, ".board", 3));
  await touch("touchEnd");
  await becomes(() => position(page), "1 2 3/4 5 6/7 0 8");
  const { x, y } = await middleOf(page, ".board", 8);
  await page.touchscreen.tap(x, y);
  await becomes(() => position(page), SOLVED);
});

test("with two blanks, a drag or a choice of blank says which is meant", async (t) => {
  const page = await open(t, link("play", { board: "0 1 0/2 3 4/5 6 7", blanks: "2" }));
  await drag(page, 1, 2);
  assert.equal(await position(page), "0 0 1/2 3 4/5 6 7");
  await type(page, "b", "ArrowUp");
  assert.equal(await position(page), "2 0 1/0 3 4/5 6 7");
  await page.reload();
  await reads(page, ".made", "2");
  await type(page, "u", "u");
  assert.equal(await position(page), "0 1 0/2 3 4/5 6 7");
});

test("a shuffle keeps the walls, the blanks and the goal", async (t) => {
  const board = "1 2 3 4/5 = 6 7/8 9 0 0";
  const page = await open(t, link("play", { board, blanks: "2" }));
  await press(page, "Shuffle");
  const cells = (await position(page)).split(/[ /]/);
  assert.deepEqual([cells[5], cells.toSorted()], ["=", board.split(/[ /]/).sort()]);
  await reads(page, ".left", /^(at most )?[1-9]/);
  assert.equal(await position(page, ".goal"), board);
});

test("on a phone, errors, progress, Cancel and the goal are in view with the board", async (t) => {
  const page = await open(t, "", { viewport: PHONES[0] });
  for (const viewport of PHONES) {
    await page.setViewportSize(viewport);
    await press(page, "New…");
    await press(page, "10 × 10");
    assert.match(await position(page), TEN_BY_TEN);
    // A search that never ends, so that its line can be measured at leisure.
    await reads(page, ".left", /^at most/);
    await page.evaluate(() => {
      window.post ??= Worker.prototype.postMessage;
      Worker.prototype.postMessage = () => {};
    });
    await press(page, "Shuffle");
    await shown(page, ".activity button").waitFor();
    await assertInView(page, ".board .tiles", ".goal .tiles", ".activity", ".actions", ".left");
    for (const board of [".board", ".goal"]) assert.ok((await labelPixels(page, board)) >= 9);
    assert.equal(await shown(page, ".scrolls").count(), 0);
    await press(page, "Cancel");
    await reads(page, ".left", "unknown");
    await page.evaluate(() => {
      Worker.prototype.postMessage = window.post;
    });

    await page.goto(site.url + link("play", { board: "1 2 3/4 5 6/8 7 0" }));
    await reads(page, ".error", /cannot reach its goal/);
    await assertInView(page, ".board .tiles", ".goal .tiles", ".error", ".actions");
    await page.goto(`${site.url}#play?board=1+2+3/4+0+6/7`);
    await reads(page, ".error", /^The link holds no puzzle/);
    await assertInView(page, ".error", ".new");
    assert.ok(await shown(page, ".board").isHidden());
  }
});

test("a board too large to read whole follows the blank, and can be fitted", async (t) => {
  const page = await open(t, link("play", { board: numbered(32, 32, 1) }), { viewport: PHONES[1] });
  const isSeen = (label) =>
    shown(page, ".board")
      .getByText(label, { exact: true })
      .evaluate((tile) => {
        const { x, y, width, height } = tile.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === tile;
      });
  await becomes(() => isSeen("992"), true);
  assert.equal(await isSeen("1"), false);
  await shown(page, ".board .zoom").click();
  await becomes(() => isSeen("1"), true);
});

test("an error clears when it stops being true", async (t) => {
  const page = await open(t, link("play", { board: NEAR }));
  for (const board of ["1 2 3/4", "1 2 3/4 5 6/8 7 0"]) {
    await page.goto(site.url + link("play", { board }));
    await reads(page, ".error", /./);
    await page.goBack();
    await reads(page, ".left", "2");
    await reads(page, ".error", "");
  }
});

test("the links of version 0.1 open, with a column or a hash as it wrote them", async (t) => {
  const page = await open(t, "");
  for (const [fields, left] of [
    ["board=1/0/2/3&goal=standard", "2"],
    ["board=0+1+2/4+=+3/6+7+5&goal=1+2+3/4+%23+5/6+7+0", "4"],
    ["board=0%231/111/111&goal=01%23/111/111", "1"],
  ]) {
    await page.goto(`${site.url}#play?${fields}`);
    await reads(page, ".left", left);
  }
});

test("a link may end with its sentence's full stop", async (t) => {
  const page = await open(t, "");
  for (const end of ["goal=standard.", "goal=standard&metric=multi-tile).", "goal=123/456/78."]) {
    await page.goto(`${site.url}#play?board=123/456/708`);
    await reads(page, ".left", "1");
    await page.goto(`${site.url}#play?board=123/406/758&${end}`);
    await reads(page, ".left", "2");
  }
});

test("an older entry of the history, or an older tab, does not roll a game back", async (t) => {
  const page = await open(t, link("play", { board: NEAR }));
  const wander = (tab, pairs) =>
    type(tab, ...Array(pairs).fill(["ArrowLeft", "ArrowRight"]).flat());
  await type(page, "ArrowDown");
  await wander(page, 1);
  await follow(page, "Solve");
  await follow(page, "Play");
  await reads(page, ".made", "3");
  await wander(page, 4);
  for (let entry = 0; entry < 2; entry++) await page.goBack();
  await reads(page, ".made", "11");
  await page.goBack();
  await page.goto(site.url);
  await reads(page, ".made", "11");

  const other = await page.context().newPage();
  await other.goto(site.url);
  await reads(other, ".made", "11");
  await wander(other, 1);
  await page.reload();
  await reads(page, ".made", "11");
  const third = await page.context().newPage();
  await third.goto(site.url);
  await reads(third, ".made", "13");
});

test("a preset counts single tiles, whatever the last game counted", async (t) => {
  const page = await open(t, "");
  await newGame(page, { rows: 3, cols: 3, metric: "multi-tile" });
  await reads(page, ".counting", "Moves (multi-tile)");
  await press(page, "New…");
  await press(page, "3 × 3");
  await reads(page, ".counting", "Moves made");
});

test("R, G and B are red, green and blue, and grey tiles differ from the gap", async (t) => {
  const page = await open(t, link("play", { board: "RGB/RGB/RxG", goal: "RGB/RGB/RGx" }));
  const channels = async (selector) => {
    const element = shown(page, `.board ${selector}`).first();
    const colour = await element.evaluate((it) => getComputedStyle(it).backgroundColor);
    return colour.match(/\d+/g).map(Number);
  };
  for (const [index, letter] of [..."RGB"].entries()) {
    const colour = await channels(`.tile:text("${letter}")`);
    assert.equal(colour.indexOf(Math.max(...colour)), index, `${letter} is ${colour}`);
  }
  await page.goto(site.url + link("play", { board: NEAR, goal: "1 2 3/? ? ?/? ? ?" }));
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const [[, tile], [, gap]] = [await channels('.tile:text("8")'), await channels(".frame")];
    assert.ok(Math.abs(tile - gap) > 60, `${tile} beside ${gap}`);
  }
});

test("a broken link shows no button of the board before it", async (t) => {
  const page = await open(t, link("play", { board: numbered(32, 32, 1) }), { viewport: PHONES[1] });
  await shown(page, ".board .zoom").waitFor();
  await page.goto(`${site.url}#play?board=1+2+3/4`);
  await reads(page, ".error", /^The link holds no puzzle/);
  assert.deepEqual(await shown(page, "button:visible").allTextContents(), ["New…"]);
});

test("a tap on a button counts just after a swipe", async (t) => {
  const options = { viewport: PHONES[0], hasTouch: true, isMobile: true };
  const page = await open(t, link("play", { board: NEAR }), options);
  const screen = await page.context().newCDPSession(page);
  const { x, y } = await middleOf(page, ".board", 7);
  const undo = await shown(page, ".undo").boundingBox();
  const events = [
    ["touchStart", { x, y }],
    ...[30, 60, 90, 120].map((up) => ["touchMove", { x, y: y - up }]),
    ["touchEnd"],
    ["touchStart", { x: undo.x + 9, y: undo.y + 9 }],
    ["touchEnd"],
  ];
  await page.evaluate(() => addEventListener("pointerup", () => (window.first ??= location.hash)));
  const start = Date.now() / 1000;
  for (const [index, [type, ...touchPoints]] of events.entries()) {
    const timestamp = start + index * 0.015;
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  }
  assert.match(await page.evaluate(() => window.first), /undo=/);
  await reads(page, ".made", "0");
});
