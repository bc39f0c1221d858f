import { createWorld } from "dali-dynamics";

const SCENERY = 1; // the default group, and that of the walls
const GROUPS = { coral: 2, mint: 4, sky: 8 };

export async function start(scene) {
  const world = await createWorld(scene.querySelector(".world"));
  world.addBody(scene.querySelector(".sensor"), { mass: 0, sensor: true });

  for (const ball of scene.querySelectorAll(".ball")) {
    const group = GROUPS[ball.dataset.color];
    const filter = { collisionGroup: group, collisionMask: group | SCENERY };
    world.addBody(ball, { ...filter, draggable: true, elasticity: 0.9 });
  }
  for (const shelf of scene.querySelectorAll(".shelf")) {
    const group = GROUPS[shelf.dataset.color];
    const body = world.addBody(shelf, { mass: 0, collisionMask: group });
    shelf.onchange = () => (body.collisionMask ^= group);
  }

  const log = scene.querySelector(".log");
  function report({ type, body, other, impactForce }) {
    const line = document.createElement("li");
    const names = [body, other].map((b) => b?.element.dataset.name ?? "wall");
    line.className = type;
    line.append(`${names.join(" · ")}, ${impactForce.toFixed(0)} N`);
    log.prepend(line);
    log.children[50]?.remove();
  }
  world.addEventListener("collisionstart", report);
  world.addEventListener("collisionend", report);
  return world;
}
