// Times Korf's first board from a cold load of the page, beside the command on an empty cache.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { korfsFirst, launchChromium, link, ROOT, serve } from "./harness.js";

const ROUNDS = 7;
const command = process.env.SLIDETAB ?? join(ROOT, "target/release/slidetab");
const puzzle = korfsFirst();

function timeCommand(...options) {
  const cache = mkdtempSync(join(tmpdir(), "slidetab-"));
  const args = ["solve", puzzle.board, "--goal", puzzle.goal, "--cache-dir", cache, ...options];
  const started = performance.now();
  const output = execFileSync(command, args, { encoding: "utf8" });
  const elapsed = performance.now() - started;
  rmSync(cache, { recursive: true });
  assert.match(output, /^57 moves/);
  return elapsed;
}

/** From the start of navigation until the verdict is on the page, in a new browser. */
async function timePage() {
  const [site, browser] = [await serve(), await launchChromium()];
  const page = await browser.newPage();
  // The browser's own start is no part of the page's load.
  await page.waitForTimeout(1000);
  await page.addInitScript(() => {
    window.solvedAt = new Promise((resolve) => {
      new MutationObserver(() => {
        const verdict = document.querySelector("#solve-view .verdict")?.textContent;
        if (verdict?.includes("57 moves, the fewest")) resolve(performance.now());
      }).observe(document, { childList: true, subtree: true });
    });
  });
  await page.goto(site.url + link("solve", puzzle), { waitUntil: "commit" });
  const elapsed = await page.evaluate(() => window.solvedAt);
  await browser.close();
  site.stop();
  return elapsed;
}

const times = { page: [], command: [], "command, one thread": [] };
for (let round = 0; round < ROUNDS; round++) {
  times.command.push(timeCommand());
  times["command, one thread"].push(timeCommand("--threads", "1"));
  times.page.push(await timePage());
}
const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
console.log(`Korf's first board, cold: the median of ${ROUNDS} rounds, and their range`);
for (const [name, all] of Object.entries(times)) {
  const [middle, least, most] = [median(all), Math.min(...all), Math.max(...all)].map(Math.round);
  const ratio =
    name === "page" ? "" : `; page / this = ${(median(times.page) / middle).toFixed(1)}`;
  console.log(`${name.padEnd(20)} ${middle} ms (${least} to ${most})${ratio}`);
}
