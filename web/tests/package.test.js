// Installs the packed package away from the checkout, and uses it as other projects would.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { build } from "esbuild";
import { launchChromium, ROOT } from "./harness.js";

const away = mkdtempSync(join(tmpdir(), "slidetab-"));
const manual = readFileSync(join(ROOT, "docs/games.md"), "utf8");
/** A comment at the end of a line is what the example prints. */
const EXAMPLES = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code], index) => ({
  file: `example-${index}.js`,
  code,
  printed: [...code.matchAll(/; \/\/ (.*)$/gm)].map(([, line]) => line),
}));

/** What a program prints. It fails if the program does not end by itself. */
async function output(program, ...words) {
  // Under this variable, a test file would report to its parent in a private format.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const running = promisify(execFile)(program, words, { cwd: away, env, timeout: 300_000 });
  const { stdout } = await running.catch((error) => assert.fail(error.message + error.stdout));
  return stdout.trimEnd();
}

function bundle(file, platform) {
  const outfile = join(away, `${platform}-${file}`);
  const options = { bundle: true, minify: true, format: "esm", platform, outfile };
  return build({ entryPoints: [join(away, file)], ...options }).then(() => outfile);
}

before(async () => {
  writeFileSync(join(away, "package.json"), '{ "private": true, "type": "module" }');
  const packed = await output("npm", "pack", "--silent", join(ROOT, "web/package"));
  await output("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed}`);
  cpSync(join(ROOT, "web/tests/package"), away, { recursive: true });
  for (const { file, code } of EXAMPLES) writeFileSync(join(away, file), code);
});
after(() => rmSync(away, { recursive: true }));

test("the manual's examples print what they say in Node.js", async () => {
  assert.ok(EXAMPLES.length > 0);
  for (const { file, printed } of EXAMPLES) {
    assert.deepEqual((await output("node", file)).split("\n"), printed);
  }
});

test("it works in a bundle for Node.js, and in a script on the command line", async () => {
  const [{ file, code, printed }] = EXAMPLES;
  assert.equal(await output("node", await bundle(file, "node")), printed.join("\n"));
  assert.equal(await output("node", "--input-type=module", "--eval", code), printed.join("\n"));
});

test("the manual's examples print the same in a browser, through a bundler", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  for (const { file, printed } of EXAMPLES) {
    const page = await browser.newPage();
    const found = await page.evaluate(
      async (script) => {
        const lines = [];
        console.log = (...values) => lines.push(values.join(" "));
        await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
        return lines;
      },
      readFileSync(await bundle(file, "browser"), "utf8"),
    );
    assert.deepEqual(found, printed);
  }
});

test("its types accept right calls and refuse wrong ones", async () => {
  const tsc = join(ROOT, "web/node_modules/.bin/tsc");
  await output(tsc, "--strict", "--noEmit", "--module", "nodenext", "types.ts");
});

test("its functions keep their promises", async () => {
  assert.match(await output("node", "--test-reporter=tap", "functions.js"), /^# fail 0$/m);
});
