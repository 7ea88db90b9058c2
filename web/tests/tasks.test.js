import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { becomes, ROOT, storedInputs } from "./harness.js";
import { control, open, position, press, reads, shown, site, type } from "./user.js";

const YES = "2\n0x0\n101\n011\n001\n10x\n011\n";
const NO = "1\n0x0\n101\n011\n001\n10x\n011\n";
const FAULTY = "3 0x0 101 000 000 x01 10\n";

const many = (count) => `${count}\n${(YES + NO).repeat(count / 2)}`;
const answers = (page) => shown(page, ".answers b").allTextContents();
const text = (page) => control(page, "tasks").inputValue();
const fixture = (path) => readFileSync(join(ROOT, path), "utf8");

async function answer(page, tasks) {
  await control(page, "tasks").fill(tasks);
  await press(page, "Answer");
}

async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const content of contents) transfer.items.add(new File([content], "tasks.in"));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

async function newTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(`${site.url}#tasks`);
  await reads(tab, ".reason", /./);
  return tab;
}

/** The text of the line that has the band behind it. */
function markedLine(page) {
  return control(page, "tasks").evaluate((field) => {
    const line = field.matches(".marked") && field.style.getPropertyValue("--line-number");
    return field.value.split("\n")[line - 1];
  });
}

test("the judge's sample is answered, and a task replays", async (t) => {
  const page = await open(t, "#tasks");
  await answer(page, fixture("data/sample.in"));
  await reads(page, ".summary", "2 tasks: 1 Yes, 1 No");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save the answers"),
  ]);
  assert.deepEqual(await answers(page), ["Yes", "No"]);
  assert.equal(readFileSync(await saved.path(), "utf8"), fixture("data/sample.out"));
  await page.getByRole("button", { name: "Yes" }).click();
  await reads(page, ".verdict", /^Task 1: Yes/);
  await page.getByRole("slider").press("End");
  assert.equal(await position(page), "001/10x/011");
});

test("tasks of another size and other tiles are answered and replayed", async (t) => {
  const page = await open(t, "#tasks");
  await answer(page, fixture("tests/fixtures/eight.in"));
  await reads(page, ".error", /Are Size and Tiles right\?$/);
  await control(page, "tiles").fill("12345678");
  await reads(page, ".error", "");
  await press(page, "Answer");
  await reads(page, ".summary", "2 tasks: 1 Yes, 1 No");

  await control(page, "size").fill("2x4");
  await control(page, "tiles").fill("RGB");
  await answer(page, "2\n3 xRGB RGBR RGBx RGBR\n2 xRGB RGBR RGBx RGBR");
  await reads(page, ".answers li:last-child", "2Noit takes 3 moves, and K is 2");
  await control(page, "metric").selectOption("multi-tile");
  await press(page, "Answer");
  await reads(page, ".summary", "2 tasks: 2 Yes, 0 No");
  await page.getByRole("button", { name: "K is 2" }).click();
  await reads(page, ".letters", "R3");
  await answer(page, "1\n1 xRG= RGBR RGx= ????");
  await reads(page, ".answers li", "1Yesit takes 1 move, and K is 1");
  await control(page, "size").fill("big");
  await press(page, "Answer");
  await reads(page, ".error", /^Size: "big" is not a size/);
});

test("100,000 pasted tasks never enter the text field whole, and keys do not harm them", async (t) => {
  const page = await open(t, "#tasks", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate((tasks) => navigator.clipboard.writeText(tasks), many(100_000));
  await control(page, "tasks").press("ControlOrMeta+v");
  await reads(page, ".summary", "100,000 tasks: 50,000 Yes, 50,000 No");
  assert.ok((await text(page)).length < 10_000);
  await type(page, "ControlOrMeta+a", "q", "Backspace");
  await press(page, "Answer");
  await reads(page, ".summary", "100,000 tasks: 50,000 Yes, 50,000 No");
  await page.reload();
  await reads(page, ".summary", "100,000 tasks: 50,000 Yes, 50,000 No");
});

test("a task is found by its number, and a page opens at its top", async (t) => {
  const page = await open(t, "#tasks");
  await drop(page, many(100_000));
  await shown(page, ".answers li:last-child").scrollIntoViewIfNeeded();
  await press(page, "Later");
  await reads(page, ".answers li", /^101Yes/);
  assert.equal(await shown(page, ".answers").evaluate((list) => list.scrollTop), 0);
  await page.getByLabel("Task number").fill("54300");
  await type(page, "Enter");
  await reads(page, ".verdict", "Task 54,300: No, it takes 2 moves, and K is 1");
  await reads(page, ".answers [aria-current]", /^54,300No/);
});

test("a fault is marked at its line and counted, and takes no focus", async (t) => {
  const page = await open(t, "#tasks");
  const short = `20\n${YES.repeat(6)}${FAULTY}`;
  await answer(page, short);
  await reads(page, ".error", "line 44, task 7: row 3 of board B has 2 cells, not 3");
  await reads(page, ".summary", "6 of 20 tasks: 6 Yes, 0 No");
  await becomes(() => markedLine(page), FAULTY.trim());

  const paged = `200\n${YES.replaceAll("\n", " ").repeat(150)}\n${FAULTY}`;
  await answer(page, paged);
  await press(page, "Later");
  await reads(page, ".answers li", /^101/);
  await page.getByRole("button", { name: "Earlier" }).press("Enter");
  await reads(page, ".answers li", /^1Yes/);
  await type(page, "Enter");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Earlier");
  assert.equal(await text(page), paged);

  await drop(page, `20000\n${YES.repeat(15_000)}${FAULTY}`.replaceAll("\n", "\r\n"));
  await reads(page, ".summary", /^15,000 of 20,000 tasks/);
  await becomes(() => markedLine(page), FAULTY.trim());
});

test("a file that has changed on disk says so, without its old answers", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "slidetab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "a.in");
  writeFileSync(path, Buffer.from(`\ufeff2\n${YES}${FAULTY}`, "utf16le"));
  utimesSync(path, 1e9, 1e9);
  const page = await open(t, "#tasks");
  await page.setInputFiles("[type=file]", path);
  await becomes(() => markedLine(page), FAULTY.trim());
  await press(page, "Answer");
  await reads(page, ".answers b", "Yes");
  writeFileSync(path, many(2));
  await press(page, "Answer");
  await reads(page, ".error", /^a\.in has changed since it was opened/);
  assert.deepEqual([await answers(page), await shown(page, ".summary").textContent()], [[], ""]);
  await reads(page, ".source", /^An old copy of a\.in/);
  await page.reload();
  await reads(page, ".source", /^An old copy of a\.in/);
  assert.ok(await shown(page, ".activity").isHidden());
  assert.deepEqual(await answers(page), []);
  await page.setInputFiles("[type=file]", path);
  await reads(page, ".summary", "2 tasks: 1 Yes, 1 No");
});

test("a stray key, the sample, Clear and a reload leave a way back", async (t) => {
  const page = await open(t, "#tasks");
  const own = many(6);
  const bringBack = async (size) => {
    const label = await control(page, "earlier").getByText(`${size} bytes`).first().textContent();
    await control(page, "earlier").selectOption({ label });
  };
  await control(page, "tasks").fill(own);
  // A test can reload sooner than a person, before the browser has made its database.
  await becomes(() => page.evaluate(storedInputs), 1);
  for (const harm of [
    () =>
      control(page, "tasks")
        .press("ControlOrMeta+a")
        .then(() => type(page, "q")),
    () => press(page, "Use the sample").then(() => reads(page, ".summary", /^2 tasks/)),
    () => press(page, "Clear"),
    () => drop(page, many(4)).then(() => reads(page, ".summary", /^4 tasks/)),
  ]) {
    await harm();
    await becomes(async () => (await text(page)) === own, false);
    const harmed = await text(page);
    await page.reload();
    await becomes(() => text(page), harmed);
    await bringBack(own.length);
    await becomes(() => text(page), own);
  }
});

test("a cleared file stays cleared in a new tab, and all inputs can be deleted", async (t) => {
  const page = await open(t, "#tasks");
  await drop(page, many(4));
  await reads(page, ".summary", /^4 tasks/);
  await press(page, "Clear");
  await becomes(() => page.evaluate(storedInputs), 1);
  const tab = await newTab(page);
  await control(tab, "earlier").waitFor();
  assert.equal(await text(tab), "");
  await answer(tab, many(2));
  await becomes(() => tab.evaluate(storedInputs), 2);
  await press(tab, "Delete them all");
  await becomes(() => tab.evaluate(storedInputs), 0);
  await becomes(() => text(tab), "");
  assert.ok(await control(tab, "earlier").isHidden());
});

test("an earlier input comes back with its own Size and Tiles, in any tab", async (t) => {
  const page = await open(t, "#tasks");
  await answer(page, many(4));
  await reads(page, ".summary", /^4 tasks/);
  const tab = await newTab(page);
  await reads(tab, ".summary", /^4 tasks/);
  await control(tab, "size").fill("2x4");
  await control(tab, "tiles").fill("RGB");
  await press(tab, "Answer");
  await reads(tab, ".error", /Are Size and Tiles right/);
  await answer(tab, "1\n3 xRGB RGBR RGBx RGBR");
  await reads(tab, ".summary", /^1 task:/);
  await page.reload();
  await reads(page, ".summary", /^4 tasks/);
  await control(tab, "earlier").selectOption({ index: 2 });
  await reads(tab, ".summary", /^4 tasks/);
  assert.equal(await control(tab, "tiles").inputValue(), "01");
});

test("the arrow keys reach every earlier input", async (t) => {
  const page = await open(t, "#tasks");
  for (const count of [2, 4, 6, 8]) {
    await drop(page, many(count));
    await reads(page, ".summary", new RegExp(`^${count} tasks`));
  }
  for (const count of [6, 4, 2]) {
    await control(page, "earlier").press("ArrowDown");
    await reads(page, ".summary", new RegExp(`^${count} tasks`));
  }
});

test("of two dropped files, the page says that it opened one", async (t) => {
  const page = await open(t, "#tasks");
  await drop(page, many(2), many(4));
  await reads(page, ".summary", /^2 tasks/);
  await reads(page, ".remark", /^Only tasks\.in was opened\. 1 other file/);
});

test("a slow task shows its number and the answers before it, which outlast Cancel", async (t) => {
  const page = await open(t, "#tasks");
  const tiles = "ABCDEFGHIJKLMNOPQRSTUVWY";
  const rows = (cells) => cells.match(/.{5}/g).join(" ");
  const [goal, turned] = [rows(`${tiles}x`), rows(`x${[...tiles].reverse().join("")}`)];
  await control(page, "size").fill("5x5");
  await control(page, "tiles").fill(tiles);
  await answer(page, `3\n0 ${goal} ${goal}\n9 ${turned} ${goal}\n150 ${turned} ${goal}\n`);
  await reads(page, ".summary", "Working on task 3, after 2 answers");
  assert.deepEqual(await answers(page), ["Yes", "No"]);
  await press(page, "Cancel");
  await reads(page, ".summary", "Cancelled at task 3, after 2 answers");
  await reads(page, ".answers li", "1Yesit takes 0 moves, and K is 0");
});

test("Cancel while the list is made leaves the answers, and each still replays", async (t) => {
  const script = () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      if (order.job.kind !== "describe" || window.isHeld) post.call(this, order);
      else window.isHeld = true;
    };
  };
  const page = await open(t, "#tasks", { script });
  await answer(page, many(2));
  await becomes(() => page.evaluate(() => window.isHeld), true);
  await press(page, "Cancel");
  assert.deepEqual(await answers(page), ["Yes", "No"]);
  await shown(page, ".answers li:last-child button").click();
  await reads(page, ".verdict", "Task 2: No, it takes 2 moves, and K is 1");
});
