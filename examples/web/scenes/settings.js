import { createWorld } from "dali-dynamics";

export async function start(scene) {
  const form = scene.querySelector("form");
  const world = await createWorld(form);
  for (const element of form.querySelectorAll(".card .row > *, select, button")) {
    world.addBody(element, { loose: false });
  }

  function letFall(loose) {
    for (const body of world.bodies) {
      body.set({ loose, draggable: loose });
      if (loose) body.angularVelocity = 80 * (Math.random() - 0.5);
    }
  }
  form.gravity.onchange = () => letFall(form.gravity.checked);
  form.onreset = () => letFall(false);
  return world;
}
