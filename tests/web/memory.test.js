import assert from "node:assert/strict";
import { test } from "node:test";

import { open } from "./support/browser.js";

test("disposed worlds, removed bodies and refused calls leave no memory behind", async () => {
  const page = await open(`<div id=room style="height:400px">${"<button>Label</button>".repeat(60)}</div>`);
  const growth = await page.evaluate(async () => {
    let memory;
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
      const result = await instantiate(...given);
      memory = Object.values(result.instance.exports).find((each) => each instanceof WebAssembly.Memory);
      return result;
    };
    const lasting = await createWorld($("#room"));
    const fill = async (filled) => {
      const bodies = $$("button").map((button) => filled.addBody(button, { snapMargin: 1 }));
      filled.addJoint({ bodyA: bodies[0], bodyB: bodies[1] });
      for (let frame = 0; frame < 5; frame++) filled.step(1 / 60);
      for (const body of bodies) await messageOf(() => (body.mass = -1));
    };
    // The heap has spare room at first, so the leak is measured by the highest address that was written to.
    const countUsed = () => new Uint32Array(memory.buffer).findLastIndex((word) => word !== 0) * 4;
    let before;
    for (let round = 0; round < 60; round++) {
      if (round === 10) before = countUsed();
      const passing = await createWorld($("#room"));
      passing.addField();
      await fill(passing);
      passing.dispose();
      await fill(lasting);
      for (const body of lasting.bodies) body.remove();
    }
    return countUsed() - before;
  });
  // 6,000 bodies came and went, and each takes over 2 KB.
  assert(growth < 100_000, `the heap grew by ${growth} bytes`);
});
