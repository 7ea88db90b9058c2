// Writes dist/. The script, the worker and the styles go inside index.html, so that the first
// answer waits for one more file only: the library.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const pairs = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    define: Object.fromEntries(pairs),
    bundle: true,
    minify: true,
    target: "es2022",
    format: "iife",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function sha256(content: string | Buffer, encoding: "hex" | "base64"): string {
  return createHash("sha256").update(content).digest(encoding);
}

const wasm = readFileSync("wasm/slidetab_bg.wasm");
// A cache can never pair the page with another version's library.
const library = `slidetab-${sha256(wasm, "hex").slice(0, 8)}.wasm`;
const style = bundle("page/style.css");
const script = bundle("page/main.ts", {
  LIBRARY_FILE: library,
  WORKER_SOURCE: bundle("library/worker.ts"),
});
const policy = [
  "default-src 'self'",
  `script-src 'sha256-${sha256(script, "base64")}' 'wasm-unsafe-eval'`,
  `style-src 'sha256-${sha256(style, "base64")}'`,
  "worker-src 'self' blob:",
  "base-uri 'none'",
];
const head = [
  `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
  `<script>${script}</script>`,
  `<style>${style}</style>`,
];
const page = readFileSync("page/index.html", "utf8").replace("<!-- bundle -->", () =>
  head.join(""),
);
const offline = bundle("page/offline/main.ts", {
  FILES: [library, "icon.svg"],
  PAGE_MARK: sha256(script, "base64"),
  VERSION: sha256(page, "hex"),
});

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/index.html", page);
writeFileSync("dist/offline.js", offline);
writeFileSync(`dist/${library}`, wasm);
copyFileSync("page/icon.svg", "dist/icon.svg");
