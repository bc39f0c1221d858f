import { check, type Core } from "./core.js";
import { Mover } from "./mover.js";
import type { Picture } from "./picture.js";
import { angleOf, centerOf, isMirrored, overlaps, parentOf, sizeOf, splitValue, toPixels } from "./space.js";
import type { BoxElement, Point, WorldSpace } from "./space.js";
import type { Survey } from "./survey.js";

/** Less than this many px between two readings is rounding. */
const TOLERANCE = 0.05;
const CORNERS = ["top-left", "top-right", "bottom-right", "bottom-left"];

function isNear(a: number, b: number): boolean {
  return Math.abs(a - b) < TOLERANCE;
}

function readRadii(style: CSSStyleDeclaration, size: Point): Point[] {
  return CORNERS.map((corner) => {
    const [x = "", y = x] = splitValue(style.getPropertyValue(`border-${corner}-radius`));
    return { x: toPixels(x, size.x), y: toPixels(y, size.y) };
  });
}

/** Tells the core where the element of a body is laid out, and what shape it has. */
export class TrackedElement {
  readonly id: number;
  readonly element: BoxElement;
  readonly mover: Mover;
  /** Whether its style may have changed since it was read. */
  stale = true;
  /** Those between it and the world, from the inside out. */
  ancestors: readonly Element[] = [];
  picture: Picture | null = null;
  readonly #core: Core;
  #size: Point = { x: 0, y: 0 }; // in the world
  #radians = 0;
  #bounds: Point = { x: 0, y: 0 }; // in the window, in its layout
  #shape = "";
  #hasShape = false;
  #rendered = false;
  #inSight = false;

  constructor(core: Core, id: number, element: BoxElement) {
    this.#core = core;
    this.id = id;
    this.element = element;
    this.mover = new Mover(element);
  }

  /** False if it is where it was last drawn, so that its layout cannot have changed. It need not be suspended. */
  needsMeasuring(space: WorldSpace): boolean {
    if (this.stale || !this.#inSight || !this.#rendered || !this.#isVisible()) return true;
    const rect = this.element.getBoundingClientRect();
    const center = space.toWorld(centerOf(rect));
    const { shown } = this.mover;
    const radians = shown.radians - angleOf(space.fromWindow);
    const [cosine, sine] = [Math.abs(Math.cos(radians)), Math.abs(Math.sin(radians))];
    const scale = Math.hypot(space.fromWindow.a, space.fromWindow.b);
    const { x: width, y: height } = this.#size;
    return !(
      isNear(center.x, shown.x) &&
      isNear(center.y, shown.y) &&
      isNear(rect.width * scale, cosine * width + sine * height) &&
      isNear(rect.height * scale, sine * width + cosine * height)
    );
  }

  /** It and the bodies around it, which come from the inside out, must be suspended. */
  measure(survey: Survey, outers: readonly TrackedElement[]): void {
    const rect = this.element.getBoundingClientRect();
    const container = parentOf(this.element) ?? this.element;
    const visible = rect.width > 0 && rect.height > 0 && this.#isVisible();
    if (visible && (this.stale || !isNear(rect.width, this.#bounds.x) || !isNear(rect.height, this.#bounds.y))) {
      this.stale = false;
      this.#bounds = { x: rect.width, y: rect.height };
      this.#measureShape(survey, rect, container);
    }
    this.#rendered = visible && this.#hasShape;
    this.#inSight = overlaps(rect, survey.sightThrough(container));
    const home = visible ? { ...survey.space.toWorld(centerOf(rect)), radians: this.#radians } : this.mover.shown;
    check(
      this.#core.layOut(this.id, {
        home,
        container: visible ? survey.contentPose(container) : home,
        outer: outers[0]?.id ?? 0,
        depth: outers.length,
        rendered: this.#rendered,
        inSight: this.#inSight,
      }),
    );
  }

  /** Has its shape made again, even if it looks the same. */
  forgetShape(): void {
    this.#shape = "";
    this.stale = true;
  }

  #isVisible(): boolean {
    return this.element.checkVisibility({ visibilityProperty: true });
  }

  #measureShape(survey: Survey, rect: DOMRect, container: Element): void {
    const style = getComputedStyle(this.element);
    const { fromWindow } = survey.space;
    const toWindow = survey.scaleOf(this.element);
    const size = sizeOf(this.element, rect, toWindow);
    this.mover.measure(style, size, fromWindow.multiply(survey.scaleOf(container)).scaleSelf(Number(style.zoom) || 1));

    const toWorld = fromWindow.multiply(toWindow);
    const [across, down] = [Math.hypot(toWorld.a, toWorld.b), Math.hypot(toWorld.c, toWorld.d)];
    this.#size = { x: size.x * across, y: size.y * down };
    this.#radians = angleOf(toWorld);
    const mirrored = isMirrored(toWorld);
    const radii = readRadii(style, size);
    const inWorld = radii.flatMap(({ x, y }, corner) => {
      const radius = radii[mirrored ? corner ^ 1 : corner] ?? { x, y };
      return [radius.x * across, radius.y * down];
    });
    const numbers = [this.#size.x, this.#size.y, ...inWorld].map((number) => number.toFixed(2));
    const shape = [...numbers, mirrored, this.picture && style.objectFit + style.objectPosition].join();
    if (shape === this.#shape) return;

    try {
      const alpha = this.picture?.draw(size, radii, mirrored);
      if (alpha === null) return; // it waits for its picture, with the shape that it had
      this.#setBox(shape, inWorld);
      if (alpha) check(this.#core.setPicture(this.id, alpha.values, alpha.columns, alpha.rows));
    } catch (cause) {
      if (!this.picture) throw cause;
      this.#setBox(shape, inWorld);
      reportError(new Error(`Body: its picture cannot be traced, so it has the shape of its box. ${String(cause)}`));
    }
  }

  #setBox(shape: string, radii: number[]): void {
    // An element that is square in its style sheet must not come out as a capsule.
    const { x: width, y: height } = this.#size;
    check(this.#core.setBox(this.id, width, isNear(width, height) ? width : height, radii));
    this.#shape = shape;
    this.#hasShape = true;
  }
}
