/* global body, log, thrown */
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, drag, open } from "./support/browser.js";

const PAGE = `<div id=world style="margin:50px"><button class=box id=a style="left:30px; top:30px"></button>
  <div class=box id=card style="left:200px; top:200px; width:150px; height:80px"><input type=range style="margin:0; width:150px" value=0></div>
  </div><div style="height:3000px"></div>`;
const START = [100, 100]; // the centre of the button, in the window

async function openScene(options = {}, browser = {}) {
  const page = await open(PAGE, { hasTouch: true, settings: { gravity: { x: 0, y: 0 } }, ...browser });
  await page.evaluate(async (given) => {
    window.log = [];
    const body = (window.body = world.addBody($("#a"), { draggable: true, ...given }));
    world.addBody($("#card"), { draggable: true, collisionMask: 0 });
    for (const type of ["grab", "release", "settle"]) body.addEventListener(type, () => log.push(type));
    body.addEventListener("release", ({ velocity }) => (window.thrown = velocity));
    window.drops = [];
    body.addEventListener("release", ({ dropPoint }) => window.drops.push(dropPoint));
    document.addEventListener("click", () => log.push("click"));
    await nextFrames();
  }, options);
  return page;
}
const atRest = (page) =>
  page.evaluate(async () => (await nextFrames(), runToRest(), { ...body.position, log, scrollY }));

for (const device of ["mouse", "touch"]) {
  test(`a drag by ${device} moves the body and fires no click, and the next press clicks`, async () => {
    const page = await openScene();
    await drag(page, device, START, [250, 150]);
    const dropped = await atRest(page);
    assertNear(dropped, { x: 200, y: 100, scrollY: 0 }, 2);
    assert.deepEqual(dropped.log, ["grab", "release", "settle"]);
    await (device === "mouse" ? page.mouse.click(250, 150) : page.touchscreen.tap(250, 150));
    await page.waitForFunction(() => log.includes("click"));
    assertNear(await atRest(page), { x: dropped.x, y: dropped.y }, 0.1);
    assert.deepEqual((await page.evaluate(() => window.drops)).filter(Boolean), [{ x: 200, y: 100 }]);
  });

  test(`a drag of 10 px by ${device} fires no click, and one of 2 px does`, async () => {
    const page = await openScene();
    await drag(page, device, START, [110, 100]);
    assert(!(await atRest(page)).log.includes("click"));
    await drag(page, device, [110, 100], [112, 100]);
    await page.waitForFunction(() => log.includes("click"));
  });

  test(`a flick by ${device} throws at the pointer's speed, and docks at the far edge`, async () => {
    const page = await openScene({ snapEdges: ["left", "right"], snapMargin: 10 });
    await drag(page, device, START, [200, 100], { flick: true });
    assertNear(await atRest(page), { x: 370, y: 50 }, 1);
    assertNear(await page.evaluate(() => thrown), { x: 1000, y: 0 }, 100);
  });

  test(`a slider in a body keeps the ${device}`, async () => {
    const page = await openScene();
    await drag(page, device, [258, 258], [392, 258]);
    assert.deepEqual(await page.evaluate(() => [$("input").value, drawn("#card").x]), ["100", 325]);
  });

  test(`a body that is not loose returns after a drag by ${device}`, async () => {
    const page = await openScene({ loose: false });
    const lift = await drag(page, device, START, [250, 150], { lift: false });
    assertNear(await page.evaluate(() => drawn("#a")), { x: 250, y: 150 }, 2);
    await lift();
    assertNear(await atRest(page), { x: 50, y: 50 }, 0);
  });
}

test("a release goes to the nearest snap point", async () => {
  const page = await openScene({
    snapPoints: [
      { x: 50, y: 50 },
      { x: 300, y: 60 },
    ],
  });
  await drag(page, "mouse", START, [300, 150]);
  assertNear(await atRest(page), { x: 300, y: 60 });
});

test("a drag is in the world's px, when that is scaled and the page has scrolled", async () => {
  const page = await openScene({}, { deviceScaleFactor: 1.5 });
  await page.evaluate(() => {
    Object.assign($("#world").style, { scale: 0.5, transformOrigin: "0 0" });
    return nextFrames().then(() => scrollTo(0, 20));
  });
  await drag(page, "mouse", [75, 55], [175, 105]);
  assertNear(await atRest(page), { x: 250, y: 150 }, 2);
});

const SCROLLS = [
  ["beside the bodies", {}, [200, 200]],
  ["on a body that cannot be dragged", { draggable: false }, START],
  ["across the axis of a body", { dragAxis: "x" }, START],
  ["before the delay of a body", { holdDelay: 2000 }, START],
];
for (const [name, options, [x, y]] of SCROLLS) {
  test(`a finger scrolls the page ${name}`, async () => {
    const page = await openScene(options);
    await drag(page, "touch", [x, y], [x, y - 90]);
    const { scrollY, log, ...position } = await atRest(page);
    assert(scrollY > 50, `it scrolled ${scrollY} px`);
    assertNear(position, { x: 50, y: 50 }, 0.01);
    assert.equal(log.includes("grab"), log.includes("release"));
  });
}

test("a long press takes hold, and then the page does not scroll", async () => {
  const page = await openScene({ holdDelay: 100, position: { x: 50, y: 200 } });
  await drag(page, "touch", [100, 250], [100, 150], { hold: 400 });
  assertNear(await atRest(page), { x: 50, y: 100, scrollY: 0 }, 2);
});

test("a dragged body stays under a still pointer while the page scrolls", async () => {
  const page = await openScene();
  const lift = await drag(page, "mouse", START, [250, 150], { lift: false });
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY === 100 && Math.abs(body.position.y - 200) < 2);
  await lift();
  assert.deepEqual(await page.evaluate(() => window.drops), [{ x: 200, y: 200 }]);
});

test("two fingers drag two bodies", async () => {
  const page = await openScene();
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 5; step++) {
    const touchPoints = [
      { id: 1, x: 100 + 20 * step, y: 100 },
      { id: 2, x: 325 - 20 * step, y: 310 },
    ];
    await session.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await page.waitForFunction(() => Math.abs(drawn("#a").x - 200) < 2 && Math.abs(drawn("#card").x - 225) < 2);
});

for (const [name, change] of Object.entries({
  "is no longer draggable": () => (body.draggable = false),
  "is hidden": () => (body.element.hidden = true),
  "is removed": () => body.element.remove(),
})) {
  test(`a drag ends once if its element ${name}`, async () => {
    const page = await openScene();
    const lift = await drag(page, "mouse", START, [250, 150], { lift: false });
    await page.evaluate(change);
    await page.waitForFunction(() => log.includes("release"));
    await page.mouse.move(300, 160);
    await lift();
    assert.deepEqual(
      (await atRest(page)).log.filter((type) => type !== "settle"),
      ["grab", "release"],
    );
  });
}
