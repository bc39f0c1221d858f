import { createWorld } from "dali-dynamics";

export async function start(scene) {
  const world = await createWorld(scene.querySelector(".world"));
  let above = null; // the first link hangs from the world
  for (const link of scene.querySelectorAll("a")) {
    const body = world.addBody(link, { draggable: true, angularDamping: 0.9 });
    const anchorB = { x: link.offsetWidth / 2, y: -8 };
    world.addJoint({
      type: "hinge",
      bodyA: above,
      bodyB: body,
      anchorB,
      collides: true,
    });
    above = body;
  }
  above.applyImpulse({ x: 4, y: 0 });
  return world;
}
