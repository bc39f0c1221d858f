// It leaves a screenshot of each scene in build-web/screenshots.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { assertNear, drag, serve, visit } from "./support/browser.js";
import { BUILD } from "./support/module.js";

const origin = await serve(new URL("gallery/", BUILD));
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 900 } },
  phone: { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
};
const placesOf = (page, selector) => page.evaluate((all) => $$(all).map(drawn), selector);

// Each uses its scene. `rest()` waits until that is idle, and `press()` clicks or taps.
const SCENES = {
  async filter({ page, press, rest }) {
    const [mint, sky] = await placesOf(page, ".shelf:not([data-color=coral])");
    for (const ball of await placesOf(page, ".ball[data-color=mint]")) assertNear(ball.bottom, mint.y - 12);
    await press(".shelf[data-color=mint] input");
    await rest();
    for (const ball of await placesOf(page, ".ball[data-color=mint]")) assert(ball.y > sky.y);
    const log = await page.locator(".log .collisionend").allTextContents();
    assert(log.includes("mint 1 · shelf, 0 N"), log.join("\n"));
  },
  async settings({ page, press, rest, photograph }) {
    const homes = await placesOf(page, "#settings .world *");
    await press("[name=gravity]");
    await rest();
    await photograph();
    assert((await placesOf(page, ".chip"))[0].y > homes[0].y + 250);
    await press("[name=gravity]");
    await rest();
    assert.deepEqual(await placesOf(page, "#settings .world *"), homes);
  },
  async "chat-heads"({ page, press, rest, device }) {
    const [room, { x, y }] = await placesOf(page, "#chat-heads .world, #chat-heads [data-color=coral]");
    await drag(page, device, [x, y], [x + 150, y + 30], { flick: true });
    await rest();
    const [head] = await placesOf(page, "#chat-heads [data-color=coral]");
    assertNear(head.x, room.x + room.width / 2 - 44, 2);
    await press("#chat-heads [data-color=sky]");
    assert.equal(await page.textContent("#chat-heads .world output"), "On my way!");
  },
  async "bubble-picker"({ page, press, rest }) {
    await press("text=Folk");
    await rest();
    const [grown, ...others] = [
      ...(await placesOf(page, "[aria-pressed=true]")),
      ...(await placesOf(page, "[aria-pressed=false]")),
    ];
    assertNear(grown.width, 100);
    assertNear(Math.min(...others.map(({ x, y }) => Math.hypot(x - grown.x, y - grown.y))), 50 + 34, 1);
  },
  async "hanging-menu"({ page }) {
    const [room, ...links] = await placesOf(page, "nav, nav a");
    for (const link of links) assertNear(link.x, room.x, 1);
  },
  async stickers({ page, press, rest }) {
    await press("#stickers menu button");
    await rest();
    const [room, ...stickers] = await placesOf(page, "#stickers .world, #stickers .world > img");
    assert.deepEqual(
      stickers.map(({ y }) => y > room.y),
      [true, true, true, true],
    );
  },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const [name, use] of Object.entries(SCENES)) {
    test(`the scene ${name} works on a ${screen}, shows its source, and restarts`, async () => {
      const page = await visit(origin, options);
      const section = page.locator(`#${name}`);
      const rest = async () => {
        await page.evaluate(() => nextFrames(5));
        await section.getByText("at rest").waitFor({ timeout: 30_000 });
      };
      const press = (selector) => page.locator(selector).first()[options.hasTouch ? "tap" : "click"]();
      let photographed;
      const photograph = () =>
        (photographed ??= page.screenshot({
          path: fileURLToPath(new URL(`screenshots/${screen}-${name}.png`, BUILD)),
        }));
      await page.waitForLoadState("networkidle");
      await section.evaluate((element) => element.scrollIntoView());
      await rest();
      await use({ page, press, rest, photograph, device: options.hasTouch ? "touch" : "mouse" });
      await photograph();

      assert.equal(
        await section.locator("pre").first().textContent(),
        await readFile(new URL(`gallery/scenes/${name}.js`, BUILD), "utf8"),
      );
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        await page.evaluate(() => document.documentElement.clientWidth),
      );
      const old = await section.locator(".world").elementHandle();
      await press(`#${name} footer button`);
      await page.waitForFunction((element) => !element.isConnected, old);
    });
  }
}
