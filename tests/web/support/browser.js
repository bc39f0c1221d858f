// Headless Chromium on pages that are served from loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, afterEach, before } from "node:test";

import { chromium } from "playwright-core";

import { PACKAGE } from "./module.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves a folder until the tests of this file end, and gives its address. `pages` adds HTML by path. */
export async function serve(folder, pages = new Map()) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.endsWith("/") ? `${pathname}index.html` : pathname;
    const content = pages.get(path) ?? (await readFile(new URL(`.${path}`, folder)).catch(() => null));
    response.writeHead(content === null ? 404 : 200, { "content-type": TYPES[extname(path)] ?? "text/plain" });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

let browser;
let opened = [];
before(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({
    executablePath,
    ignoreDefaultArgs: ["--hide-scrollbars"],
    args: ["--disable-quic"],
  });
});
afterEach(async () => {
  const pages = opened;
  opened = [];
  for (const page of pages) await page.context().close();
  assert.deepEqual(
    pages.flatMap((page) => page.errors),
    [],
  );
});
after(() => browser.close());

/** An uncaught error in the page fails the test, unless the test takes it from `page.errors`. */
export async function visit(url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  const page = Object.assign(await context.newPage(), { errors: [] });
  opened.push(page);
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => page.errors.push(error.message));
  await page.addInitScript({ path: new URL("in-page.js", import.meta.url).pathname });
  await page.goto(url);
  return page;
}

const pages = new Map();
const origin = await serve(PACKAGE, pages);
const STYLE = `body { margin: 0; font: 16px sans-serif } #world { position: relative; width: 400px; height: 300px }
  .box { position: absolute; width: 40px; height: 40px; background: teal }`;

/** Opens that HTML with `createWorld` as a global, and with `world` on the element #world if there is one. */
export async function open(html, { settings = {}, ...options } = {}) {
  const path = `/page-${pages.size}.html`;
  pages.set(path, `<!doctype html><meta name=viewport content="width=device-width"><style>${STYLE}</style>${html}`);
  const page = await visit(origin + path, options);
  await page.evaluate(async (given) => {
    const { createWorld } = await import("/dist/index.js");
    window.createWorld = createWorld;
    if ($("#world")) window.world = await createWorld($("#world"), given);
  }, settings);
  return page;
}

export function assertNear(actual, expected, tolerance = 0.5) {
  const pairs =
    typeof expected === "number"
      ? [[actual, expected]]
      : Object.keys(expected).map((key) => [actual[key], expected[key]]);
  const message = `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`;
  assert(
    pairs.every(([a, b]) => Math.abs(a - b) <= tolerance),
    message,
  );
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Drags along a line with real input. The events carry their own times, so the speed does not depend on the machine.
 * It rests for `hold` ms after the press, and ends at rest unless it is a `flick`.
 */
export async function drag(page, device, [fromX, fromY], [toX, toY], { hold = 0, flick = false, lift = true } = {}) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  const send = (phase, x, y) =>
    device === "touch"
      ? session.send("Input.dispatchTouchEvent", {
          type: ["touchStart", "touchMove", "touchEnd"][phase],
          touchPoints: phase === 2 ? [] : [{ x, y }],
          timestamp,
        })
      : session.send("Input.dispatchMouseEvent", {
          type: ["mousePressed", "mouseMoved", "mouseReleased"][phase],
          ...{ x, y, timestamp, button: "left", buttons: phase === 2 ? 0 : 1, clickCount: 1 },
        });
  await send(0, fromX, fromY);
  await pause(hold);
  timestamp += hold / 1000;
  for (let step = 1; step <= 10; step++) {
    timestamp += 0.01;
    await send(1, fromX + ((toX - fromX) * step) / 10, fromY + ((toY - fromY) * step) / 10);
  }
  if (!flick) {
    await pause(300);
    timestamp += 0.3;
  }
  if (lift) await send(2, toX, toY);
  return () => send(2, toX, toY);
}
