// The built page in Chromium, used as a person would use it.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { becomes, launchChromium, serve } from "./harness.js";

export const PHONES = [
  { width: 390, height: 664 },
  { width: 320, height: 568 },
  { width: 664, height: 390 },
  { width: 568, height: 320 },
];

export let site;
let browser;
before(async () => {
  [site, browser] = [await serve(), await launchChromium()];
});
after(async () => {
  await browser.close();
  site.stop();
});

/**
 * Opens the page in a new profile. The test fails if the page throws, logs an error or asks for
 * anything elsewhere. `script` runs before the page's own.
 */
export async function open(t, address, { script, host = site, ...options } = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  const isOwn = (url) => url.replace(/^blob:/, "").startsWith(new URL(host.url).origin);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (asked) => isOwn(asked.url()) || faults.push(asked.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (script) await page.addInitScript(script);
  await page.goto(host.url + address);
  await page.locator("#loading").waitFor({ state: "detached" });
  return page;
}

export const shown = (page, selector) => page.locator(`section:not([hidden]) ${selector}`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const control = (page, name) => shown(page, `[name=${name}]`);
export const position = (page, board = ".board") =>
  shown(page, `${board} .tiles`).getAttribute("aria-label");

export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until the first such element's text is `wanted`, or matches it, and gives the text. */
export function reads(page, selector, wanted) {
  return becomes(async () => (await shown(page, selector).allTextContents())[0], wanted);
}

/** The point on the screen in the middle of a cell of a square board. */
export async function middleOf(page, board, cell, side = 3) {
  await shown(page, `${board} .tiles`).scrollIntoViewIfNeeded();
  const { x, y, width } = await shown(page, `${board} .tiles`).boundingBox();
  const offset = (index) => ((index + 0.5) * width) / side;
  return { x: x + offset(cell % side), y: y + offset(Math.floor(cell / side)) };
}

export async function clickCell(page, board, cell, side = 3) {
  const { x, y } = await middleOf(page, board, cell, side);
  await page.mouse.click(x, y);
}

/** Fails unless each element lies wholly on the screen, and nothing sticks out at the side. */
export async function assertInView(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await shown(page, selector).first().boundingBox();
    const isInside =
      box && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(isInside, `${selector} is at ${JSON.stringify(box)} on ${width}×${height}`);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
}

export function labelPixels(page, board) {
  const tile = shown(page, `${board} .tile`).first();
  return tile.evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));
}

/** The tiles 1 to n in order, with the blank `steps` cells above its place. */
export function numbered(rows, cols, steps = 0) {
  const cells = Array.from({ length: rows * cols }, (_, cell) => (cell + 1) % (rows * cols));
  for (let blank = cells.length - 1, step = 0; step < steps; step++, blank -= cols) {
    [cells[blank], cells[blank - cols]] = [cells[blank - cols], 0];
  }
  const row = (_, index) => cells.slice(index * cols, (index + 1) * cols).join(" ");
  return Array.from({ length: rows }, row).join("/");
}
