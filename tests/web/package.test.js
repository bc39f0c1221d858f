// Installs the result of `npm pack` outside the checkout, and uses it as a project would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { build, createServer } from "vite";

import { serve, visit } from "./support/browser.js";
import { PACKAGE } from "./support/module.js";

const root = mkdtempSync(join(tmpdir(), "dali-dynamics-"));
after(() => rmSync(root, { recursive: true }));
const run = (command, ...parts) => execFileSync(command, parts, { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
const write = (name, text) => writeFileSync(join(root, name), text);

write("package.json", `{ "private": true, "type": "module" }`);
run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", fileURLToPath(PACKAGE))}`);
const BODY = `<body style="margin:0"><div style="height:200px"><button>Save</button></div><script type=module>
  import { createWorld } from "dali-dynamics";
  const world = await createWorld(document.querySelector("div"));
  world.addBody(document.querySelector("button"));
  world.addEventListener("idle", () => (document.title = "idle"));
</script>`;
write("index.html", `<!doctype html>${BODY}`);

async function assertFalls(url) {
  const page = await visit(url);
  await page.waitForFunction(() => document.title === "idle");
  assert.equal(await page.evaluate(() => Math.round(drawn("button").bottom)), 200);
}

test("it works from a plain module script, also where eval() is forbidden", async () => {
  write(
    "plain.html",
    `<!doctype html><script type=importmap>{ "imports": { "dali-dynamics": "/node_modules/dali-dynamics/dist/index.js" } }</script>
    <meta http-equiv=Content-Security-Policy content="script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'">${BODY}`,
  );
  await assertFalls(`${await serve(pathToFileURL(`${root}/`))}/plain.html`);
});

test("it works in a build by Vite", async () => {
  await build({ root, logLevel: "error" });
  await assertFalls(await serve(pathToFileURL(`${root}/dist/`)));
});

test("it works in Vite's development server", async (t) => {
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertFalls(server.resolvedUrls.local[0]);
});

test("its types accept good calls and refuse bad ones", () => {
  write(
    "typed.ts",
    `import { createWorld, type Body } from "dali-dynamics";
    const world = await createWorld(document.body, { gravity: { x: 0, y: 5 } });
    const body: Body = world.addBody(document.createElement("p"), { snapEdges: ["left"] });
    body.mass = 2;
    body.addEventListener("collisionstart", (hit) => hit.other?.applyImpulse({ x: hit.impactForce, y: 0 }));
    // @ts-expect-error
    world.addBody(document.createElement("p"), { restitution: 1 });
    // @ts-expect-error
    body.addEventListener("collision", () => {});
    // @ts-expect-error
    body.sleeping = true;`,
  );
  const tsc = fileURLToPath(new URL("../../node_modules/.bin/tsc", import.meta.url));
  assert.equal(run(tsc, "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"), "");
});
