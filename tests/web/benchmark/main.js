// Times the WebAssembly core beside its peers from npm. Arguments are the numbers of bodies.
import assert from "node:assert/strict";

import { ENGINES } from "./engines.js";
import { FRAMES, makeScene, SIZE } from "./scene.js";

const RUNS = 5;
const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [150, 1000];
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

// Lowers each frame's least times to those of this run.
function run(build, scene, least) {
  const poses = new Float64Array(3 * scene.bodies.length);
  const engine = build(scene, poses);
  let events = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    const start = performance.now();
    events += engine.step();
    const stepped = performance.now();
    engine.read();
    least.step[frame] = Math.min(least.step[frame], stepped - start);
    least.frame[frame] = Math.min(least.frame[frame], performance.now() - start);
  }
  engine.free();
  const fall = mean(scene.bodies.map(({ y }, index) => poses[3 * index + 1] - y));
  assert(events > scene.bodies.length && fall > 2 * SIZE && fall < scene.height, `${build.name} did not make a pile`);
}

for (const count of counts) {
  const scene = makeScene(count);
  const never = () => Array(FRAMES).fill(Infinity);
  const engines = Object.entries(ENGINES).map(([name, build]) => ({ name, build, step: never(), frame: never() }));
  for (let turn = 0; turn < RUNS; turn++) for (const engine of engines) run(engine.build, scene, engine);
  const round = (number) => Number(number.toPrecision(3));
  const rows = engines.map(({ name, step, frame }) => [
    name,
    {
      "ms a frame": round(mean(frame)),
      "without reading poses": round(mean(step)),
      "our speed over theirs": round(mean(frame) / mean(engines[0].frame)),
    },
  ]);
  console.log(`${count} bodies`);
  console.table(Object.fromEntries(rows));
}
