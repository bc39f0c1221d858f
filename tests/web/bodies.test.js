import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, open } from "./support/browser.js";

const box = (id, left, top, style = "") =>
  `<div class=box id=${id} style="left:${left}px; top:${top}px; ${style}"></div>`;
const inWorld = (...parts) => `<div id=world>${parts.join("")}</div>`;

test("a body falls by gravity, and comes to rest on the floor", async () => {
  const page = await open(inWorld(box("a", 100, 0)));
  const [falling, resting, position] = await page.evaluate(() => {
    const body = world.addBody($("#a"));
    for (let frame = 0; frame < 30; frame++) world.step(1 / 60);
    const velocity = body.velocity;
    runToRest();
    return [velocity, drawn("#a"), body.position];
  });
  assertNear(falling, { x: 0, y: 500 }, 1);
  assertNear(resting, { x: 120, y: 280 });
  assertNear(position, { x: resting.x, y: resting.y }, 0.01);
});

test("a collision starts with its force and ends with none, for the world and then each body", async () => {
  const page = await open(inWorld(box("a", 20, 100), box("b", 200, 100)), {
    settings: { gravity: { x: 0, y: 0 }, bounded: false },
  });
  const log = await page.evaluate(() => {
    const a = world.addBody($("#a"), { velocity: { x: 300, y: 0 }, elasticity: 1 });
    const b = world.addBody($("#b"), { elasticity: 1 });
    const heard = [];
    for (const [name, target] of Object.entries({ world, a, b })) {
      for (const type of ["collisionstart", "collisionend"]) {
        target.addEventListener(type, (hit) =>
          heard.push({ ...hit, name, type, body: hit.body.element.id, other: hit.other.element.id }),
        );
      }
    }
    for (let frame = 0; frame < 60; frame++) world.step(1 / 60);
    return heard;
  });
  const lines = log.map(({ name, type, body, other }) => `${name} ${type} ${body} ${other}`);
  assert.deepEqual(
    lines,
    ["start", "end"].flatMap((end) => [`world collision${end} a b`, `a collision${end} a b`, `b collision${end} b a`]),
  );
  // 1 kg hands over all of its 3 m/s in one tick.
  assertNear(log[1], { impulse: 3, impactForce: 180, impactSpeed: 300 }, 1);
  assertNear(log[1].point, { x: 200, y: 120 }, 5);
  assertNear(log[1].normal, { x: -1, y: 0 }, 0.01);
  assertNear(log[2].normal, { x: 1, y: 0 }, 0.01);
  assert.equal(log[4].impactForce, 0);
});

const FILTERS = [
  [
    "groups that the masks admit",
    { collisionGroup: 2, collisionMask: 5 },
    { collisionGroup: 4, collisionMask: 2 },
    "rests",
  ],
  ["a mask that refuses", { collisionMask: ~4 }, { collisionGroup: 4 }, "passes"],
  ["the highest bit", { collisionMask: (1 << 31) | 1 }, { collisionGroup: 2 ** 31 }, "rests"],
  ["a shared negative index", { collisionGroupIndex: -1 }, { collisionGroupIndex: -1 }, "passes"],
  ["a shared positive index", { collisionGroupIndex: 1 }, { collisionGroupIndex: 1, collisionMask: 0 }, "rests"],
  ["a sensor", {}, { sensor: true }, "is sensed"],
  ["a sensor mask", { collisionGroup: 2 }, { sensorMask: 2 }, "is sensed"],
];
for (const [name, falling, shelf, outcome] of FILTERS) {
  test(`with ${name}, a body ${outcome}`, async () => {
    const page = await open(inWorld(box("a", 100, 0), box("shelf", 100, 120)));
    const [y, sensed] = await page.evaluate(
      ([upper, lower]) => {
        const hits = [];
        world.addBody($("#a"), { ...upper, elasticity: 0 });
        world
          .addBody($("#shelf"), { ...lower, mass: 0 })
          .addEventListener("collisionstart", (hit) => hits.push(hit.sensor));
        runToRest();
        return [drawn("#a").y, hits];
      },
      [falling, shelf],
    );
    assertNear(y, outcome === "rests" ? 100 : 280);
    assert.deepEqual(sensed, { rests: [false], passes: [], "is sensed": [true] }[outcome]);
  });
}

// A small probe is dropped on the left of a fixed element of 200 by 100 px, whose top left corner is at (100, 150).
const SVG = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 50' width='100' height='50'><rect y='30' width='50' height='20'/><rect x='50' width='50' height='50'/></svg>`;
const PLACE = "position:absolute; left:100px; top:150px; width:200px; height:100px";
const IMAGE = `src="data:image/svg+xml,${encodeURIComponent(SVG)}"`;
const ellipse = (a, b) => 150 + b - b * Math.sqrt(1 - ((a - 21) / a) ** 2);
const SHAPES = [
  ["a plain box", `<div id=s style="${PLACE}"></div>`, "box", 150],
  ["a pill", `<div id=s style="${PLACE}; border-radius:calc(infinity * 1px)"></div>`, "box", ellipse(50, 50)],
  ["an ellipse", `<div id=s style="${PLACE}; border-radius:50%"></div>`, "box", ellipse(100, 50)],
  ["one round corner", `<div id=s style="${PLACE}; border-radius:80px 0 0 0"></div>`, "box", ellipse(80, 80)],
  ["another round corner", `<div id=s style="${PLACE}; border-radius:0 80px 0 0"></div>`, "box", 150],
  [
    "a mirrored corner",
    `<div id=s style="${PLACE}; border-radius:0 80px 0 0; scale:-1 1"></div>`,
    "box",
    ellipse(80, 80),
  ],
  ["an img", `<img id=s style="${PLACE}" ${IMAGE}>`, "picture", 210],
  ["a mirrored img", `<img id=s style="${PLACE}; transform:scaleX(-1)" ${IMAGE}>`, "picture", 150],
  [
    "a fitted img",
    `<img id=s style="${PLACE}; object-fit:none; object-position:left bottom" ${IMAGE}>`,
    "picture",
    230,
  ],
  ["an inline svg", SVG.replace("<svg", `<svg id=s style="${PLACE}"`), "picture", 210],
  [
    "an svg with a style sheet",
    `<style>rect + rect, #s { fill: none } #s > :first-child { fill: red }</style>${SVG.replace("<svg", `<svg id=s style="${PLACE}; scale:-1 1"`)}`,
    "picture",
    300,
  ],
  [
    "a canvas",
    `<canvas id=s style="${PLACE}"></canvas><script>s.getContext("2d").fillRect(0, 75, 300, 75)</script>`,
    "picture",
    200,
  ],
];
for (const [name, html, shape, surface] of SHAPES) {
  test(`${name} has the shape that it shows`, async () => {
    const page = await open(inWorld(html, box("probe", 119, 10, "width:2px; height:2px")));
    await page.evaluate((kind) => void world.addBody($("#s"), { mass: 0, shape: kind }), shape);
    await page.waitForFunction(() => world.bodies[0].active);
    const hit = await page.evaluate(() => {
      const points = [];
      world.addBody($("#probe")).addEventListener("collisionstart", ({ point }) => points.push(point));
      while (points.length === 0) world.step(1 / 60);
      return points[0];
    });
    assertNear(hit.y, surface, 1.5);
  });
}

test("a picture that cannot be read is reported, and its box takes its place", async () => {
  const page = await open(inWorld(`<img class=box id=a src="missing.png">`));
  await page.evaluate(() => void world.addBody($("#a"), { shape: "picture" }));
  await page.waitForFunction(() => world.bodies[0].active);
  assertNear(await page.evaluate(() => (runToRest(), drawn("#a").y)), 280);
  assert.match(page.errors.splice(0)[0], /picture cannot be traced/);
});

test("a body can be placed, turned and pushed", async () => {
  const page = await open(inWorld(box("a", 0, 0, "width:80px")), { settings: { gravity: { x: 0, y: 0 } } });
  const [placed, velocity, spin] = await page.evaluate(() => {
    const body = world.addBody($("#a"), { position: { x: 200, y: 150 }, rotation: 90, mass: 2, angularVelocity: 30 });
    body.applyImpulse({ x: 1, y: 0 });
    return [{ ...drawn("#a"), rotation: body.rotation }, body.velocity, body.angularVelocity];
  });
  assertNear(placed, { x: 200, y: 150, width: 40, height: 80, rotation: 90 }, 0.01);
  assertNear(velocity, { x: 50, y: 0 }, 0.01);
  assertNear(spin, 30, 0.01);
});

test("a snap holds a body against gravity until it is released", async () => {
  const page = await open(inWorld(box("a", 0, 0)));
  const [held, snaps, fallen] = await page.evaluate(() => {
    const body = world.addBody($("#a"));
    let count = 0;
    body.addEventListener("snap", () => count++);
    body.snapTo({ x: 300, y: 100 });
    runToRest();
    const there = drawn("#a");
    body.releaseSnap();
    runToRest();
    return [there, count, drawn("#a")];
  });
  assertNear(held, { x: 300, y: 100 });
  assert.equal(snaps, 1);
  assertNear(fallen, { x: 300, y: 280 });
});

test("joints hold as their types say", async () => {
  const page = await open(
    inWorld(...["hinge", "weld", "slider", "rope", "spring", "wheel"].map((id, i) => box(id, 30 + 60 * i, 50))),
  );
  const result = await page.evaluate(() => {
    const join = (type, more) => world.addJoint({ type, bodyB: world.addBody($(`#${type}`)), ...more });
    const hinge = join("hinge", { anchorB: { x: 0, y: 0 } });
    const weld = join("weld");
    const slider = join("slider", { axis: { x: 0, y: 1 }, lower: 0, upper: 70 });
    join("rope", { anchorA: { x: 230, y: 0 }, length: 200 });
    join("spring", { anchorA: { x: 290, y: 0 }, duration: 1000 });
    const wheel = join("wheel", { duration: 500 });
    runToRest();
    const [angle, travel, suspension, weight] = [hinge.angle, slider.travel, wheel.travel, weld.force.y];
    return {
      angle,
      travel,
      suspension,
      weight,
      weld: drawn("#weld").y,
      rope: drawn("#rope").y,
      spring: drawn("#spring").y,
    };
  });
  const sag = (seconds) => 1000 * (seconds / (2 * Math.PI)) ** 2;
  assertNear(
    result,
    { angle: 45, travel: 70, suspension: sag(0.5), weight: -10, weld: 70, rope: 200, spring: 70 + sag(1) },
    1,
  );
});

test("a motor turns, a joint breaks under its load, and one goes with its body", async () => {
  const page = await open(inWorld(box("a", 50, 50), box("b", 150, 50), box("c", 250, 50)));
  const result = await page.evaluate(() => {
    const [a, b, c] = $$(".box").map((element) => world.addBody(element));
    world.addJoint({ bodyB: a, motorVelocity: 90, motorForce: Infinity });
    let breaks = 0;
    world.addJoint({ type: "weld", bodyB: b, breakingForce: 9 }).addEventListener("break", () => breaks++);
    const joint = world.addJoint({ type: "weld", bodyB: c, breakingForce: 11 });
    for (let frame = 0; frame < 120; frame++) world.step(1 / 60);
    const held = joint.active;
    c.remove();
    return { spin: Math.round(a.angularVelocity), breaks, fell: Math.round(b.position.y), held, after: joint.active };
  });
  assert.deepEqual(result, { spin: 90, breaks: 1, fell: 280, held: true, after: false });
});

test("a joint that is added in a hidden world is made when that is shown", async () => {
  const page = await open(`<div hidden>${inWorld(box("a", 100, 50))}</div>`);
  const y = await page.evaluate(() => {
    world.addJoint({ type: "weld", bodyB: world.addBody($("#a")) });
    $("[hidden]").hidden = false;
    runToRest();
    return drawn("#a").y;
  });
  assertNear(y, 70);
});

test("a field pulls toward the centre, follows a resize, and can be changed and removed", async () => {
  const page = await open(inWorld(box("a", 0, 0)), { settings: { gravity: { x: 0, y: 0 } } });
  const places = await page.evaluate(() => {
    const body = world.addBody($("#a"));
    const field = world.addField({ type: "spring" });
    const after = (change) => (change(), runToRest(), drawn("#a"));
    return [
      after(() => {}),
      after(() => ($("#world").style.width = "600px")),
      after(() => field.set({ type: "linear", direction: { x: -1, y: 0 } })),
      after(() => (field.remove(), (body.position = { x: 100, y: 100 }))),
    ];
  });
  [{ x: 200, y: 150 }, { x: 300, y: 150 }, { x: 20 }, { x: 100, y: 100 }].forEach((place, i) =>
    assertNear(places[i], place, 1),
  );
});

test("bad input throws an Error that names the cause, and changes nothing", async () => {
  const page = await open(inWorld(box("a", 0, 0), box("b", 100, 0), "<svg><circle/></svg>") + "<p></p>");
  const [cases, unchanged] = await page.evaluate(async () => {
    const body = world.addBody($("#a"), { friction: 0.25 });
    const joint = world.addJoint({ bodyB: body });
    const html = document.body.innerHTML;
    const calls = {
      "element is null": () => createWorld(null),
      "gravity is of the type number, but must be an object": () => createWorld($("p"), { gravity: 9.8 }),
      "gravity.y is missing": () => (world.gravity = { x: 1 }),
      "inside the world": () => world.addBody($("p")),
      "a circle element": () => world.addBody($("circle")),
      "has a body already": () => world.addBody($("#a")),
      '"restitution" is not one of its settings': () => world.addBody($("#b"), { restitution: 1 }),
      "mass is -1": () => world.addBody($("#b"), { draggable: true, mass: -1 }),
      "position.x is NaN": () => world.addBody($("#b"), { draggable: true, position: { x: NaN, y: 0 } }),
      "img, canvas or svg, not div": () => world.addBody($("#b"), { shape: "picture" }),
      'mass is "3", but must be a number': () => (body.mass = "3"),
      "mass is null": () => (body.mass = null),
      "elasticity is 2, but must be from 0 to 1": () => body.set({ mass: 0, friction: 1, elasticity: 2 }),
      "collisionMask is 1.5": () => (body.collisionMask = 1.5),
      "loose is of the type number": () => (body.loose = 0),
      'snapEdges[1] is "up", but must be one of "left"': () => (body.snapEdges = ["left", "up"]),
      "impulse is missing": () => body.applyImpulse(),
      "two different bodies": () => world.addJoint({ bodyA: body, bodyB: body }),
      "bodies of this world": () => world.addJoint({ bodyA: $("#b"), bodyB: body }),
      'type is "pin"': () => world.addJoint({ type: "pin", bodyB: body }),
      "type cannot change": () => (joint.type = "rope"),
      "radius is -1": () => world.addField({ radius: -1 }),
      "seconds is NaN": () => world.step(NaN),
    };
    const messages = [];
    for (const [wanted, call] of Object.entries(calls)) messages.push([wanted, await messageOf(call)]);
    const same = html === document.body.innerHTML;
    joint.remove();
    runToRest();
    return [messages, [same, world.bodies.length, body.friction, body.mass, Math.round(body.position.y)]];
  });
  for (const [wanted, message] of cases) assert(message.includes(wanted), `"${message}" does not say "${wanted}"`);
  assert.deepEqual(unchanged, [true, 1, 0.25, 1, 280]);
});

test("a handler may throw, remove bodies, step, or dispose of the world", async () => {
  const page = await open(inWorld(box("a", 10, 200), box("b", 100, 200), box("c", 200, 10)));
  const log = await page.evaluate(() => {
    const [a, b, c] = $$(".box").map((element) => world.addBody(element, { elasticity: 0 }));
    const heard = [];
    for (const type of ["collisionstart", "collisionend"])
      world.addEventListener(type, ({ body }) => heard.push(`${type} ${body.element.id}`));
    a.addEventListener("collisionstart", () => {
      b.remove();
      world.step(1 / 60);
      throw new Error("from a handler");
    });
    c.addEventListener("collisionstart", () => world.dispose());
    runToRest();
    return heard;
  });
  assert.deepEqual(log, ["collisionstart a", "collisionstart b", "collisionend b", "collisionstart c"]);
  assert.deepEqual(page.errors.splice(0), ["from a handler"]);
});
