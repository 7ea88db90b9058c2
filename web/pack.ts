// Writes package/, the npm package. The worker and the WebAssembly module are text inside its
// scripts, so that it works with any bundler and with none.

import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const common = { bundle: true, target: "es2022" };

rmSync("package", { recursive: true, force: true });

const [worker] = buildSync({
  ...common,
  entryPoints: ["library/worker.ts"],
  format: "iife",
  minify: true,
  write: false,
}).outputFiles;
for (const platform of ["browser", "node"] as const) {
  buildSync({
    ...common,
    entryPoints: ["library/index.ts"],
    outfile: `package/${platform}.js`,
    platform,
    format: "esm",
    external: ["./code.js"],
    define: { WORKER_SOURCE: JSON.stringify(worker?.text) },
  });
}
const code = gzipSync(readFileSync("wasm/slidetab_bg.wasm"), { level: 9 }).toString("base64");
writeFileSync("package/code.js", `export default "${code}";\n`);
execSync(
  "npx tsc --ignoreConfig --noCheck --noResolve --declaration --emitDeclarationOnly " +
    "--outDir package library/index.ts library/types.ts",
  { stdio: "inherit" },
);

const crate = readFileSync("../Cargo.toml", "utf8");
const field = (name: string) => crate.match(new RegExp(`^${name} = "(.*)"$`, "m"))?.[1];
const manifest = {
  name: field("name"),
  version: field("version"),
  description: field("description"),
  license: field("license"),
  keywords: ["sliding-puzzle", "15-puzzle", "solver", "hints", "webassembly"],
  type: "module",
  engines: { node: ">=20" },
  sideEffects: false,
  types: "./index.d.ts",
  exports: {
    ".": { types: "./index.d.ts", node: "./node.js", default: "./browser.js" },
    "./package.json": "./package.json",
  },
};
writeFileSync("package/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
copyFileSync("../docs/games.md", "package/README.md");
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${name}`, `package/${name}`);
