import { createWorld } from "dali-dynamics";

export async function start(scene) {
  const world = await createWorld(scene.querySelector(".world"), {
    gravity: { x: 0, y: 0 },
  });
  for (const head of scene.querySelectorAll("button")) {
    const body = world.addBody(head, {
      draggable: true,
      rotationLocked: true,
      snapEdges: ["left", "right"],
      snapMargin: 12,
      snapBounce: 0.25,
    });
    body.fling({ x: 0, y: 0 }); // to the nearest edge
    head.onclick = () => (scene.querySelector("output").value = head.value);
  }
  return world;
}
