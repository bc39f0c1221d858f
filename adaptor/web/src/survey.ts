import type { Pose } from "./core.js";
import { angleOf, centerOf, parentOf, readScales, remember, standsForWindow, transformVector } from "./space.js";
import type { Box, WorldSpace } from "./space.js";

const EVERYWHERE: Box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

function intersect(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** One reading of the layout below a world. It reads each container once, however many bodies that holds. */
export class Survey {
  readonly space: WorldSpace;
  /** What turns and scales an element's px into the window's. */
  readonly scaleOf = readScales();
  readonly #world: Element;

  constructor(world: Element, space: WorldSpace) {
    this.#world = world;
    this.space = space;
  }

  /** Of a container's content, in the world. It moves when the container moves or scrolls. */
  readonly contentPose: (container: Element) => Pose = remember((container) => {
    const parent = parentOf(container);
    if (parent && getComputedStyle(container).display === "contents") return this.contentPose(parent);
    const scale = this.scaleOf(container);
    const center = centerOf(container.getBoundingClientRect());
    const size =
      container instanceof HTMLElement ? { x: container.offsetWidth, y: container.offsetHeight } : { x: 0, y: 0 };
    const scrolled = container === document.scrollingElement ? { scrollLeft: 0, scrollTop: 0 } : container;
    const corner = transformVector(scale, { x: size.x / 2 + scrolled.scrollLeft, y: size.y / 2 + scrolled.scrollTop });
    const origin = this.space.toWorld({ x: center.x - corner.x, y: center.y - corner.y });
    return { ...origin, radians: angleOf(this.space.fromWindow.multiply(scale)) };
  });

  /** The part of the window in which a container's content can be seen, as far as the world decides that. */
  readonly sightThrough: (container: Element) => Box = remember((container) => {
    if (standsForWindow(container)) return this.space.box;
    const parent = parentOf(container);
    const outer = container === this.#world || !parent ? EVERYWHERE : this.sightThrough(parent);
    const style = getComputedStyle(container);
    const clips = style.overflow !== "visible" && style.display !== "contents";
    return clips ? intersect(outer, container.getBoundingClientRect()) : outer;
  });
}
