import { createWorld } from "dali-dynamics";

export async function start(scene) {
  const world = await createWorld(scene.querySelector(".world"));

  function drop(picture) {
    const sticker = world.element.appendChild(picture.cloneNode());
    world.addBody(sticker, {
      shape: "picture",
      draggable: true,
      position: { x: world.width * (0.2 + 0.6 * Math.random()), y: 130 },
      rotation: 60 * (Math.random() - 0.5),
    });
    // An element that leaves the page takes its body along.
    if (world.bodies.length > 14) world.bodies[0].element.remove();
  }
  for (const button of scene.querySelectorAll("button")) {
    button.onclick = () => drop(button.firstChild);
    button.click();
  }
  return world;
}
