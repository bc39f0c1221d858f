// Globals for the code that the tests run in a page.
window.$ = (selector) => document.querySelector(selector);
window.$$ = (selector) => [...document.querySelectorAll(selector)];

/** Where the browser draws an element, in the window. */
window.drawn = (selector) => {
  const { x, y, width, height, bottom } = (
    selector instanceof Element ? selector : $(selector)
  ).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height, bottom };
};

window.nextFrames = async (count = 3) => {
  while (count-- > 0) await new Promise(requestAnimationFrame);
};

/** Steps a world by hand until it is idle. */
window.runToRest = (stepped = window.world) => {
  for (let frame = 0; !stepped.idle; frame++) {
    if (frame > 1200) throw new Error("it has not come to rest in 20 s");
    stepped.step(1 / 60);
  }
};

window.messageOf = async (call) => {
  try {
    await call();
    return "nothing was thrown";
  } catch (error) {
    return error instanceof Error ? error.message : "it is no Error";
  }
};

window.framesAskedFor = 0;
const request = window.requestAnimationFrame;
window.requestAnimationFrame = (callback) => {
  window.framesAskedFor++;
  return request(callback);
};

// The same numbers in each run (Park and Miller, 1988).
let seed = 20270;
Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
