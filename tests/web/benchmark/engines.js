// Each engine builds the scene, and gives `step()`, `read()` and `free()`. `step()` counts the contacts that started or
// ended, and `read()` writes x, y and the angle of each body that moved to `poses`.
import RAPIER from "@dimforge/rapier2d-simd-compat";
import createBox2d from "box2d3-wasm";
import Matter from "matter-js";

import { check, EVENT_SIZE, PLACEMENT_SIZE } from "../../../build-web/scripts/core.js";
import { loadModule } from "../support/module.js";
import { ELASTICITY, FRAME_SECONDS, FRICTION, GRAVITY, PIXELS_PER_METRE, SIZE } from "./scene.js";

const module = await loadModule();
const b2 = await createBox2d();
await RAPIER.init();
const metres = (px) => px / PIXELS_PER_METRE;

// The calls that the package makes in a frame. There is no page here to read layouts from.
function daliDynamics(scene, poses) {
  const core = new module.World();
  const gravity = { x: 0, y: GRAVITY };
  check(
    core.configure({
      gravity,
      bounded: true,
      wallElasticity: 1,
      wallFriction: FRICTION,
      settleTime: 3000,
      running: true,
    }),
  );
  check(core.setSize(scene.width, scene.height));
  const settings = { loose: true, elasticity: ELASTICITY, friction: FRICTION, snapDuration: 500, snapBounce: 0 };
  const container = { x: 0, y: 0, radians: 0 };
  scene.bodies.forEach(({ round, x, y }, index) => {
    check(core.configureBody(index + 1, { elasticity: true, friction: true, snapDuration: true }, settings));
    check(core.setBox(index + 1, SIZE, SIZE, Array(8).fill(round ? SIZE / 2 : 0)));
    const home = { x, y, radians: 0 };
    check(core.layOut(index + 1, { home, container, outer: 0, depth: 0, rendered: true, inSight: true }));
  });
  check(core.measureChanged());
  return {
    step() {
      check(core.runFrame(FRAME_SECONDS));
      return core.takeEvents().slice().length / EVENT_SIZE;
    },
    read() {
      const numbers = core.takePlacements();
      for (let at = 0; at < numbers.length; at += PLACEMENT_SIZE) {
        for (let part = 0; part < 3; part++) poses[3 * (numbers[at] - 1) + part] = numbers[at + 2 + part];
      }
    },
    free: () => core.delete(),
  };
}

function box2d(scene, poses) {
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, GRAVITY);
  const world = b2.b2CreateWorld(worldDef);
  const add = ({ x, y, round, width = SIZE, height = SIZE }, dynamic) => {
    const bodyDef = b2.b2DefaultBodyDef();
    if (dynamic) bodyDef.type = b2.b2BodyType.b2_dynamicBody;
    bodyDef.position.Set(metres(x), metres(y));
    const body = b2.b2CreateBody(world, bodyDef);
    const shapeDef = b2.b2DefaultShapeDef();
    shapeDef.enableContactEvents = true;
    Object.assign(shapeDef.material, { friction: FRICTION, restitution: dynamic ? ELASTICITY : 0 });
    if (round) b2.b2CreateCircleShape(body, shapeDef, Object.assign(new b2.b2Circle(), { radius: metres(SIZE / 2) }));
    else b2.b2CreatePolygonShape(body, shapeDef, b2.b2MakeBox(metres(width / 2), metres(height / 2)));
    return body;
  };
  for (const wall of scene.walls) add(wall, false);
  const bodies = scene.bodies.map((body) => add(body, true));
  return {
    step() {
      b2.b2World_Step(world, FRAME_SECONDS, 4);
      const events = b2.b2World_GetContactEvents(world);
      const count = events.beginCount + events.endCount;
      events.delete();
      return count;
    },
    read() {
      bodies.forEach((body, index) => {
        const position = b2.b2Body_GetPosition(body);
        const rotation = b2.b2Body_GetRotation(body);
        poses[3 * index] = position.x * PIXELS_PER_METRE;
        poses[3 * index + 1] = position.y * PIXELS_PER_METRE;
        poses[3 * index + 2] = rotation.GetAngle();
        position.delete();
        rotation.delete();
      });
    },
    free: () => b2.b2DestroyWorld(world),
  };
}

function rapier(scene, poses) {
  const world = new RAPIER.World({ x: 0, y: GRAVITY });
  const queue = new RAPIER.EventQueue(true);
  const add = ({ x, y, round, width = SIZE, height = SIZE }, kind) => {
    const body = world.createRigidBody(kind.setTranslation(metres(x), metres(y)));
    const { ColliderDesc } = RAPIER;
    const shape = round
      ? ColliderDesc.ball(metres(SIZE / 2))
      : ColliderDesc.cuboid(metres(width / 2), metres(height / 2));
    shape.setFriction(FRICTION).setRestitution(ELASTICITY).setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    world.createCollider(shape, body);
    return body;
  };
  for (const wall of scene.walls) add(wall, RAPIER.RigidBodyDesc.fixed());
  const bodies = scene.bodies.map((body) => add(body, RAPIER.RigidBodyDesc.dynamic()));
  return {
    step() {
      let count = 0;
      world.step(queue);
      queue.drainCollisionEvents(() => count++);
      return count;
    },
    read() {
      bodies.forEach((body, index) => {
        const { x, y } = body.translation();
        poses[3 * index] = x * PIXELS_PER_METRE;
        poses[3 * index + 1] = y * PIXELS_PER_METRE;
        poses[3 * index + 2] = body.rotation();
      });
    },
    free() {
      queue.free();
      world.free();
    },
  };
}

function matter(scene, poses) {
  const { Bodies, Composite, Engine, Events } = Matter;
  const engine = Engine.create(); // its gravity is 1000 px/s² too
  const surface = { friction: FRICTION, restitution: ELASTICITY, frictionAir: 0 };
  const bodies = scene.bodies.map(({ round, x, y }) =>
    round ? Bodies.circle(x, y, SIZE / 2, surface) : Bodies.rectangle(x, y, SIZE, SIZE, surface),
  );
  const walls = scene.walls.map(({ x, y, width, height }) => Bodies.rectangle(x, y, width, height, { isStatic: true }));
  Composite.add(engine.world, [...walls, ...bodies]);
  let count = 0;
  Events.on(engine, "collisionStart collisionEnd", ({ pairs }) => (count += pairs.length));
  return {
    step() {
      count = 0;
      Engine.update(engine, 1000 * FRAME_SECONDS);
      return count;
    },
    read() {
      bodies.forEach(({ position, angle }, index) => {
        poses[3 * index] = position.x;
        poses[3 * index + 1] = position.y;
        poses[3 * index + 2] = angle;
      });
    },
    free: () => Engine.clear(engine),
  };
}

export const ENGINES = { DaliDynamics: daliDynamics, "box2d3-wasm": box2d, Rapier: rapier, "matter.js": matter };
