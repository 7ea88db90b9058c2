// The service worker, on hosts that serve a folder in different ways.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { becomes, korfsFirst, link, NEAR, serve } from "./harness.js";
import { open, reads } from "./user.js";

const GAME = link("play", { board: NEAR });
const LISTING = gzipSync("<link rel=icon href=icon.svg><title>Files</title>");
/** Like the service worker of version 0.1, this answers with whatever `./` gave it. */
const LOCKING_WORKER = `
  const name = "slidetab " + registration.scope + " old";
  oninstall = (event) => event.waitUntil(caches.open(name).then((cache) => cache.add("./")));
  onfetch = (event) => event.respondWith(caches.match("./"));`;

async function visit(t, host, address) {
  t.after(host.stop);
  const page = await open(t, address, { host });
  await page.evaluate(() => navigator.serviceWorker.ready);
  return page;
}

test("after one visit the page works offline, and it takes up a new version", async (t) => {
  const host = await serve();
  const page = await visit(t, host, "");
  for (const [name, text] of [
    ["index.html", "<title>"],
    ["offline.js", /"[0-9a-f]{64}/],
  ]) {
    host.files.set(
      name,
      gzipSync(String(gunzipSync(host.files.get(name))).replace(text, "$&new ")),
    );
  }
  await page.reload();
  await becomes(async () => String(await page.evaluate(() => caches.keys())), /^[^,]*new $/);
  await page.reload();
  assert.equal(await page.title(), "new slidetab");
  host.stop();
  await page.goto(`${host.url}index.html?from=mail${link("solve", korfsFirst())}`);
  await reads(page, ".verdict", /57 moves/);
});

for (const [from, to] of [
  ["", "index.html"],
  ["index.html", "./"],
]) {
  test(`where the host redirects to ${to}, later visits work, and offline too`, async (t) => {
    const host = await serve({ redirects: { [from]: to } });
    const page = await visit(t, host, "");
    host.stop();
    for (const path of ["", "index.html"]) {
      await page.goto(`${host.url}${path}?offline${GAME}`);
      await reads(page, ".left", "2");
    }
  });
}

test("a listing of the folder never takes the page's place", async (t) => {
  const host = await serve({ index: "listing.html" });
  host.files.set("listing.html", LISTING);
  const page = await visit(t, host, "index.html");
  await page.goto(host.url);
  assert.equal(await page.title(), "Files");
  host.stop();
  await page.goto(`${host.url}index.html${GAME}`);
  await reads(page, ".left", "2");
});

for (const [cause, hosting, symptom] of [
  ["a redirect", { redirects: { "": "index.html" } }, /ERR_FAILED/],
  ["a listing", { index: "listing.html" }, /^Files$/],
]) {
  test(`a visitor whom the old service worker locked out with ${cause} gets back in`, async (t) => {
    const host = await serve(hosting);
    const worker = host.files.get("offline.js");
    host.files.set("listing.html", LISTING).set("offline.js", gzipSync(LOCKING_WORKER));
    const page = await visit(t, host, "index.html");
    let visits = 0;
    const comeAgain = async () => {
      const address = `${host.url}index.html?${visits++}${GAME}`;
      const outcome = await page.goto(address).then(() => page.title(), String);
      // The browser looks for a new service worker only after a second with no visit.
      await page.waitForTimeout(1500);
      return outcome;
    };
    assert.match(await comeAgain(), symptom);
    host.files.set("offline.js", worker);
    await becomes(comeAgain, "slidetab");
    await reads(page, ".left", "2");
  });
}
