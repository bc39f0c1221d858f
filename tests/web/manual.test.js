import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { assertNear, drag, serve, visit } from "./support/browser.js";
import { PACKAGE } from "./support/module.js";

const manual = await readFile(new URL("../../docs/web.md", import.meta.url), "utf8");
const matter = await readFile(new URL("../../node_modules/matter-js/build/matter.min.js", import.meta.url));
const HEAD = `<!doctype html><body style="margin:0"><script src=/matter.js></script>
  <script type=importmap>{ "imports": { "dali-dynamics": "/dist/index.js" } }</script>
  <script>window.logged = []; console.log = (...parts) => logged.push(parts)</script>`;
const scenes = [...manual.matchAll(/```html\n(.*?)```/gs)].map(([, html], index) => [`/${index}.html`, HEAD + html]);
const origin = await serve(PACKAGE, new Map([...scenes, ["/matter.js", matter]]));

for (const [index, library] of ["DaliDynamics", "matter.js"].entries()) {
  test(`in the manual's scene for ${library}, the buttons fall, report a hit, and can be dragged`, async () => {
    const page = await visit(`${origin}/${index}.html`);
    await page.waitForFunction(() => $$("button").every((button) => Math.abs(drawn(button).bottom - 240) < 1));
    await page.waitForFunction(() => window.logged.length > 0);
    await page.evaluate(() => nextFrames(40));
    const { x, y } = await page.evaluate(() => drawn("button + button"));
    const lift = await drag(page, "mouse", [x, y], [220, 100], { hold: 100, lift: false });
    await page.evaluate(() => nextFrames(30));
    assertNear(await page.evaluate(() => drawn("button + button")), { x: 220, y: 100 }, 25);
    await lift();
  });
}

test("the download is at most 500 KB gzipped, and within 1% of what the manual says", async () => {
  let kilobytes = 0;
  for (const file of ["index.js", "dali-dynamics.wasm"]) {
    kilobytes += gzipSync(await readFile(new URL(`dist/${file}`, PACKAGE)), { level: 9 }).length / 1000;
  }
  assert(kilobytes <= 500, `it is ${kilobytes} KB`);
  assertNear(kilobytes, Number(/download is (\d+) KB/.exec(manual)[1]), 5);
});
