/* global size */
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, open } from "./support/browser.js";

const SCREEN = `<style>
  #world { width: 400.5px; height: 400px; margin: 20.25px; border: 3px solid; padding: 7px }
  section { overflow: hidden; border-radius: 12px; background: #dde; margin-bottom: 9px }
  section p { margin: 8px } button { transition: all 5s } .later { position: relative; height: 200px; background: #edd }
  #turned { display: inline-block; rotate: 10deg; translate: 10% 2px; transform: scale(1.2); transform-origin: 0 0 }
</style>
<div id=world>
  <section><p><button class=b style="color:red">Save</button> <input class=b size=6> <a class=b href="#followed" style="padding:4px">link</a></p></section>
  <section class=b><p><b class=b id=turned>turned</b> <input class=b type=checkbox></p></section>
  <div class=later></div>
</div>`;

test("elements keep their layout as they fall, and return to the same pixels", async () => {
  const page = await open(SCREEN);
  const readSizes = () => page.evaluate(() => $$("#world *").map((e) => [e.offsetWidth, e.offsetHeight]));
  const readPlaces = () => page.evaluate(() => $$("#world *").map(drawn));
  const [sizes, places, picture, html] = [
    await readSizes(),
    await readPlaces(),
    await page.screenshot(),
    await page.content(),
  ];
  const fallen = await page.evaluate(async () => {
    for (const element of $$(".b")) world.addBody(element, { draggable: true, angularVelocity: 50 });
    runToRest();
    await nextFrames();
    return world.bodies.map((body) => [body.position, drawn(body.element)]);
  });
  for (const [{ x, y }, shown] of fallen) {
    assertNear(shown, { x: x + 23.25, y: y + 23.25 }, 0.05);
    assert(y > 300, "it has not fallen");
  }
  assert.deepEqual((await readPlaces()).at(-1), places.at(-1));
  assert.deepEqual(await readSizes(), sizes);

  const atHome = await page.evaluate(() => {
    for (const body of world.bodies) body.loose = false;
    runToRest();
    return world.bodies.every((body) => body.atHome);
  });
  assert(atHome);
  assert.deepEqual(await readPlaces(), places);
  assert((await page.screenshot()).equals(picture));
  await page.evaluate(() => world.dispose());
  assert.equal(await page.content(), html);
});

test("disposing of a world in mid-fall restores the page at once, and stops it", async () => {
  const page = await open(SCREEN);
  const [places, html] = [await page.evaluate(() => $$("#world *").map(drawn)), await page.content()];
  const [after, frames, message] = await page.evaluate(async () => {
    const bodies = $$(".b").map((element) => world.addBody(element, { draggable: true }));
    await nextFrames(15);
    world.dispose();
    world.dispose();
    bodies[0].set({ loose: false });
    bodies[0].applyImpulse({ x: 1, y: 1 });
    const before = framesAskedFor;
    await new Promise((resolve) => setTimeout(resolve, 200));
    return [$$("#world *").map(drawn), framesAskedFor - before, await messageOf(() => world.addBody($(".b")))];
  });
  assert.deepEqual([after, frames, await page.content()], [places, 0, html]);
  assert.match(message, /disposed/);
});

test("fallen controls click, type and take the focus, outside their card and above later content", async () => {
  const page = await open(SCREEN);
  const [button, input, link, checkbox] = await page.evaluate(() => {
    $("button").onclick = () => ($("button").value += "clicked");
    const controls = $$("button, input, a");
    controls.forEach((element, index) =>
      world.addBody(element, { draggable: true, position: { x: 60 + 100 * index, y: 200 } }),
    );
    runToRest();
    return controls.map(drawn);
  });
  for (const { x, y } of [button, checkbox, link, input]) await page.mouse.click(x, y);
  await page.keyboard.type("hello");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  const state = await page.evaluate(() => [
    $("button").value,
    $("input").value,
    location.hash,
    $("[type=checkbox]").checked,
  ]);
  assert.deepEqual(state, ["clickedclicked", "hello", "#followed", true]);
});

test("an idle world asks for no frames, and a steady frame reads no layout", async () => {
  const page = await open(`${SCREEN}<p id=clock></p>`);
  const result = await page.evaluate(async () => {
    for (const element of $$(".b")) world.addBody(element, { draggable: true, gravityScale: 0.5 });
    const afterFrame = () => new Promise((resolve) => world.addEventListener("frame", resolve, { once: true }));
    for (let frame = 0; frame < 5; frame++) await afterFrame();
    let [reads, frames] = [0, 0];
    for (const owner of [Element.prototype, HTMLElement.prototype, window]) {
      for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        if (!/^(offset|client|scroll)[A-Z]|Rects?$|^getComputedStyle$|^checkVisibility$/.test(name)) continue;
        const kind = property.get ? "get" : "value";
        Object.defineProperty(owner, name, {
          [kind](...given) {
            return (reads++, property[kind].apply(this, given));
          },
        });
      }
    }
    world.addEventListener("frame", () => ($("#clock").textContent = `${frames++} ${world.bodies[0].position.y}`));
    await new Promise((resolve) => world.addEventListener("idle", resolve));
    const before = framesAskedFor;
    $("#clock").textContent = "something else changes";
    await new Promise((resolve) => setTimeout(resolve, 300));
    const counts = { reads, idleFrames: framesAskedFor - before, ran: frames > 20 };
    drawn("#clock");
    return { ...counts, spyWorks: reads > counts.reads };
  });
  assert.deepEqual(result, { reads: 0, idleFrames: 0, ran: true, spyWorks: true });
});

const TWO_BOXES = `<div id=world><div id=above></div><div class=box id=loose style="position:static"></div><div class=box id=home style="position:static; margin-left:100px"></div></div>`;

test("a change of the layout leaves a loose body where it lies, and one at home springs after it", async () => {
  const page = await open(TWO_BOXES);
  const [atOnce, later] = await page.evaluate(async () => {
    world.addBody($("#loose"));
    world.addBody($("#home"), { loose: false });
    runToRest();
    await nextFrames();
    $("#above").style.height = "100px";
    await Promise.resolve(); // the browser paints after this, with no frame of ours in between
    const first = [drawn("#loose").y, drawn("#home").y];
    await new Promise((resolve) => world.addEventListener("idle", resolve));
    return [first, [drawn("#loose").y, drawn("#home").y]];
  });
  assertNear(atOnce, [280, 60], 5);
  assertNear(later, [280, 160]);
});

test("the walls follow the world's size, and a shape its element's", async () => {
  const page = await open(`<style>#world { height: 50vh } .box { width: 5vw; height: 5vw }</style>${TWO_BOXES}`);
  await page.evaluate(() => {
    world.addBody($("#loose"));
    runToRest();
    world.addEventListener("resize", () => (window.size = [world.width, world.height]));
  });
  await page.setViewportSize({ width: 1200, height: 900 });
  await page.waitForFunction(() => Math.abs(drawn("#loose").bottom - 450) < 0.5);
  assert.deepEqual(await page.evaluate(() => size), [400, 450]);
  assertNear(await page.evaluate(() => (runToRest(), drawn("#loose"))), { y: 420, width: 60 });
});

test("scrolling carries bodies at home, leaves loose ones, and simulates only what is in sight", async () => {
  const rows = `<div style="height:50px; width:100px"></div>`.repeat(20);
  const page = await open(`<div id=world style="overflow:auto">${rows}</div>`);
  const result = await page.evaluate(async () => {
    const bodies = $$("#world > *").map((row) => world.addBody(row, { loose: false }));
    bodies[0].set({ loose: true });
    bodies[0].position = { x: 250, y: 200 };
    runToRest();
    const inSight = () => bodies.flatMap((body, index) => (body.active ? [index] : []));
    const before = inSight();
    $("#world").scrollTop = 120;
    await nextFrames(2);
    return [
      before,
      inSight(),
      bodies[4].position.y,
      drawn(bodies[4].element).y,
      Math.round(drawn(bodies[0].element).y),
    ];
  });
  assert.deepEqual(result, [[0, 1, 2, 3, 4, 5], [0, 2, 3, 4, 5, 6, 7, 8], 105, 105, 275]);
});

test("a world on the body is the window, whose floor stays put as the page scrolls", async () => {
  const page = await open(
    `<div class=box style="border-radius:50%; right:0; top:0"></div><div style="height:3000px"></div>`,
  );
  const result = await page.evaluate(async () => {
    window.world = await createWorld(document.body);
    const body = world.addBody($(".box"), { rotation: 45, rotationLocked: true });
    runToRest();
    scrollTo(100, 700);
    await nextFrames();
    return [
      Math.round(body.position.y),
      Math.round(drawn(".box").y),
      scrollY,
      innerHeight - document.documentElement.clientHeight,
    ];
  });
  assert.deepEqual(result, [580, 580, 700, 0]); // the last is the height of a scroll bar
});

for (const style of [
  "zoom:1.5",
  "scale:0.5; transform-origin:0 0",
  "rotate:30deg; margin:100px",
  "transform:scaleX(-1)",
  "direction:rtl",
]) {
  for (const where of ["around", "inside"]) {
    test(`a body is drawn where it is, with ${style} ${where} the world`, async () => {
      const box = `<div class=box style="position:static; margin:0 auto"></div>`;
      const wrap = (html) => `<div style="width:${where === "around" ? 400 : 200}px; ${style}">${html}</div>`;
      const marker = `<i id=marker style="position:absolute; left:300px; top:200px"></i>`;
      const page = await open(
        where === "around" ? wrap(`<div id=world>${box}${marker}</div>`) : `<div id=world>${wrap(box)}${marker}</div>`,
      );
      const [shown, wanted, upright] = await page.evaluate(() => {
        const body = world.addBody($(".box"), { position: { x: 300, y: 200 }, rotation: 20, elasticity: 0 });
        world.measure();
        const placed = [drawn(".box"), drawn("#marker")];
        runToRest();
        Object.assign($("#marker").style, { left: `${body.position.x}px`, top: "300px" });
        const floor = drawn("#marker");
        const box = drawn(".box");
        const turn = (parseFloat(getComputedStyle($("#world").parentElement).rotate) * Math.PI) / 180 || 0;
        const side = box.width / (Math.abs(Math.cos(turn)) + Math.abs(Math.sin(turn)));
        return [...placed, Math.hypot(box.x - floor.x, box.y - floor.y) / side];
      });
      assertNear(shown, { x: wanted.x, y: wanted.y }, 0.1);
      assertNear(upright, 0.5, 0.02); // it lies flat on the floor
    });
  }
}

test("an element that is removed or hidden leaves the simulation, and its contacts end", async () => {
  const boxes = [260, 220, 180].map(
    (top, index) => `<div class=box id=b${index} style="left:9px; top:${top}px"></div>`,
  );
  const page = await open(`<div id=world>${boxes.join("")}</div>`);
  const result = await page.evaluate(async () => {
    const bodies = $$(".box").map((element) => world.addBody(element, { elasticity: 0 }));
    let touching = 0;
    world.addEventListener("collisionstart", () => touching++);
    world.addEventListener("collisionend", () => touching--);
    runToRest();
    const before = touching;
    $("#world").append($("#b2")); // only moved
    $("#b0").remove();
    $("#b1").style.visibility = "hidden";
    await new Promise((resolve) => world.addEventListener("idle", resolve));
    return [
      before,
      touching,
      world.bodies.length,
      bodies[0].removed,
      bodies[0].element.getAttribute("style"),
      bodies[1].active,
      Math.round(drawn("#b2").y),
    ];
  });
  assert.deepEqual(result, [3, 1, 2, true, "left:9px; top:260px", false, 280]);
});

test("a framework may rewrite the style of a fallen element", async () => {
  const page = await open(TWO_BOXES);
  const result = await page.evaluate(async () => {
    const body = world.addBody($("#loose"));
    runToRest();
    $("#loose").setAttribute("style", "position: static; color: red;");
    await nextFrames();
    const y = Math.round(drawn("#loose").y);
    body.remove();
    return [y, $("#loose").getAttribute("style")];
  });
  assert.deepEqual(result, [280, "position: static; color: red;"]);
});

test("a body in a shadow tree follows its layout", async () => {
  const page = await open(
    `<div id=world><div><template shadowrootmode=open><p style="margin:0"></p><div style="width:40px; height:40px"></div></template></div></div>`,
  );
  const y = await page.evaluate(async () => {
    const [above, box] = $("#world > div").shadowRoot.children;
    world.addBody(box);
    runToRest();
    await nextFrames();
    above.style.height = "50px";
    await nextFrames();
    return drawn(box).y;
  });
  assertNear(y, 280);
});

test("with reduced motion a body is home at once, also when the preference changes", async () => {
  const page = await open(TWO_BOXES, { reducedMotion: "reduce" });
  const goHome = () =>
    page.evaluate(async () => {
      await nextFrames();
      const body = world.bodies[0] ?? world.addBody($("#loose"));
      body.loose = true;
      runToRest();
      body.loose = false;
      for (let frame = 0; frame < 3; frame++) world.step(1 / 60);
      return drawn("#loose").y;
    });
  assert.equal(await goHome(), 20);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert((await goHome()) > 200);
});
