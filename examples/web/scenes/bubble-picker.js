import { createWorld } from "dali-dynamics";

export async function start(scene) {
  const world = await createWorld(scene.querySelector(".world"), {
    gravity: { x: 0, y: 0 },
  });
  world.addField({ type: "radial", acceleration: 1500 });
  world.addField({ type: "drag", rate: 5 });

  for (const bubble of scene.querySelectorAll("button")) {
    world.addBody(bubble, { draggable: true, rotationLocked: true, friction: 0 });
    bubble.ariaPressed = false;
    bubble.onclick = () => (bubble.ariaPressed = bubble.ariaPressed !== "true");
  }
  return world;
}
