import assert from "node:assert/strict";
import { test } from "node:test";
import { link, NEAR, SOLVED } from "./harness.js";
import {
  assertInView,
  clickCell,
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

/** The second and the sixth move go astray, and the move after each takes it back. */
const GAME = { board: "4 1 3/7 2 6/0 5 8", moves: "URLURRLDDR" };

const trace = (page, name) => shown(page, `.chart .${name}`).getAttribute("d");
/** The heights of the chart's line, from left to right. */
const course = async (page) =>
  [...(await trace(page, "course")).matchAll(/ -?(\d+)/g)].map(([, left]) => Number(left));

async function ringedTile(page) {
  const place = await shown(page, ".ring").evaluate((ring) => ring.style.translate);
  return shown(page, `.tile[style*="translate: ${place};"]`).textContent();
}

/** The fewest moves to the goal of each board of a 3×3 game, by breadth-first search. */
function distancesAlong({ board, moves }) {
  const after = (cells, letter) => {
    const from = cells.indexOf("0");
    const to = from + { U: -3, D: 3, L: from % 3 ? -1 : 9, R: from % 3 < 2 ? 1 : 9 }[letter];
    return cells[to] && cells.replace(RegExp(`0|${cells[to]}`, "g"), (it) => cells[to] - it);
  };
  const distances = new Map([["123456780", 0]]);
  for (const [cells, distance] of distances) {
    if (distance === 12) break;
    for (const next of [..."UDLR"].map((letter) => after(cells, letter))) {
      if (next && !distances.has(next)) distances.set(next, distance + 1);
    }
  }
  const boards = [board.replace(/\D/g, "")];
  for (const letter of moves) boards.push(after(boards.at(-1), letter));
  return boards.map((cells) => distances.get(cells));
}

test("a link gives the chart, and steps to each loss with the better move", async (t) => {
  const page = await open(t, link("review", GAME));
  await reads(page, ".verdict", "Solved in 10 moves, with 4 lost");
  assert.deepEqual(await course(page), distancesAlong(GAME));
  assert.equal(await trace(page, "losses"), "M1 -5L2 -6M5 -3L6 -4");
  await reads(page, ".played", "Move 2 loses 2 by sliding tile 2 left.");
  await reads(page, ".better", "Better: slide 4 down.");
  assert.equal(await position(page), "4 1 3/0 2 6/7 5 8");
  assert.equal(await ringedTile(page), "4");
  await press(page, "Next loss");
  await reads(page, ".played", "Move 6 loses 2 by sliding tile 3 left.");
  assert.equal(await ringedTile(page), "2");
  assert.equal(await shown(page, ".later").getAttribute("aria-disabled"), "true");
  await press(page, "Step");
  await reads(page, ".played", "Move 7 loses nothing by sliding tile 3 right.");
  assert.ok(await shown(page, ".ring").isHidden());
  for (const done of [5, 1]) {
    await press(page, "Previous loss");
    await reads(page, ".position", `${done} / 10`);
  }
  const { width } = await shown(page, ".chart svg").boundingBox();
  await shown(page, ".chart svg").click({ position: { x: width - 4, y: 9 } });
  await reads(page, ".played", "The goal is reached.");
  assert.equal(await position(page), SOLVED);
});

test("a solved game is reviewed, and Back returns to it", async (t) => {
  const page = await open(t, link("play", { board: NEAR }));
  await type(page, "ArrowUp", "ArrowRight");
  await press(page, "review your moves");
  await reads(page, ".verdict", "Not solved after 2 moves, with 2 lost");
  await reads(page, ".reason", /The goal is 2 moves away/);
  await page.goBack();
  await clickCell(page, ".board", 8);
  await press(page, "Review");
  await reads(page, ".verdict", "Solved in 4 moves, with 2 lost");
  await page.goBack();
  await reads(page, ".made", "4");
});

test("pasted moves are read in each notation, and the address carries them", async (t) => {
  const page = await open(t, "#review");
  await reads(page, ".verdict", /^Solved/);
  await control(page, "board").fill(NEAR);
  assert.ok(await shown(page, ".chart").isHidden());
  for (const [moves, notation] of [
    ["down, left, right, right", ""],
    ["(5, 7, 7, 8)", "numbers"],
    ["URL2", "tile"],
  ]) {
    await control(page, "moves").fill(moves);
    await control(page, "notation").selectOption(notation);
    await press(page, "Review");
    await reads(page, ".verdict", "Solved in 4 moves, with 2 lost");
    await page.reload();
    await reads(page, ".better", "Better: slide 8 left.");
  }
});

test("a review keeps the game's rules", async (t) => {
  const board = "1 2 3/4 5 6/0 7 8";
  const page = await open(t, link("review", { board, metric: "mtm", moves: "RUDR" }));
  await reads(page, ".verdict", "Solved in 4 moves, with 3 lost");
  await reads(page, ".better", "Better: slide 8 left, with 1 more tile.");
  await page.goto(site.url + link("play", { board: "1 2 3/4 5 6/0 7 0", blanks: "2" }));
  for (const cell of [5, 8]) await clickCell(page, ".board", cell);
  await press(page, "review your moves");
  await reads(page, ".played", "Move 1 loses 2 by sliding tile 6 down.");
  await reads(page, ".better", "Better: slide 7 left.");
});

test("a perfect game, no moves, an illegal move and an unsolvable board are told", async (t) => {
  const page = await open(t, "#review");
  for (const [board, moves, selector, wanted] of [
    [NEAR, "DR", ".verdict", "Solved in 2 moves, with none lost"],
    [NEAR, "", ".verdict", "Not solved after 0 moves, with none lost"],
    [NEAR, "DD", ".error", /^Moves: move 2/],
    ["2 1 3/4 0 6/7 5 8", "D", ".verdict", "Unsolvable"],
  ]) {
    await page.goto(site.url + link("review", { board, moves }));
    await reads(page, selector, wanted);
    assert.ok(await shown(page, ".later").isHidden());
  }
});

test("a reload does not restart a cancelled review", async (t) => {
  // The worker never hears of its job, so the review never ends.
  const script = () => {
    Worker.prototype.postMessage = () => {};
  };
  const page = await open(t, link("review", GAME), { script });
  await press(page, "Cancel");
  await page.reload();
  await reads(page, ".verdict", "Cancelled");
});

test("a phone shows the chart, the board and the way to the next loss together", async (t) => {
  for (const viewport of PHONES.slice(0, 2)) {
    const page = await open(t, link("review", GAME), { viewport });
    await reads(page, ".better", /^Better/);
    await assertInView(page, ".verdict", ".chart", ".frame", ".later");
    await follow(page, "Tasks");
    await assertInView(page);
  }
});
