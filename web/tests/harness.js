// What the tests and the benchmark share: a server for the built page, a browser and the corpus.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const DIST = join(ROOT, "web/dist");
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Each file of the built page by name, compressed as a host would send it. */
export function compressedFiles() {
  return new Map(readdirSync(DIST).map((name) => [name, gzipSync(readFileSync(join(DIST, name)))]));
}

/** Serves the page from a subfolder, as a host that has never heard of WebAssembly might. */
async function serve() {
  const files = compressedFiles();
  const server = createServer((request, response) => {
    const name = request.url.replace("/puzzles/", "") || "index.html";
    if (!files.has(name)) return response.writeHead(404).end();
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" });
    response.end(files.get(name));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!path) throw new Error("put Chromium on the PATH, or name it in CHROMIUM");
  return path;
}

export async function launch() {
  const args = ["--disable-gpu", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const server = await serve();
  return {
    browser,
    url: `http://127.0.0.1:${server.address().port}/puzzles/`,
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export function link(view, fields) {
  return `#${view}?${new URLSearchParams(fields)}`;
}

/** Korf's first 15-puzzle, from the folder that SLIDETAB_CORPUS names. */
export function korfsFirst() {
  if (!process.env.SLIDETAB_CORPUS) throw new Error("set SLIDETAB_CORPUS");
  const table = readFileSync(join(process.env.SLIDETAB_CORPUS, "korf/korf100.tsv"), "utf8");
  return { board: table.split("\n")[1].split("\t")[1], goal: "blank-first" };
}
