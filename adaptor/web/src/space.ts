// Reads the page's geometry.

/** In px from the top left corner of the world, unless stated. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** An element that has a CSS box. */
export type BoxElement = HTMLElement | SVGSVGElement;

/** Its parent as it is drawn, which may be across a shadow root. */
export function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** Those that lie between it and `top`, from the inside out. Null if it is not below `top`. */
export function ancestorsBelow(top: Element, element: Element): Element[] | null {
  const ancestors = [];
  for (let step = parentOf(element); step !== top; step = parentOf(step)) {
    if (!step) return null;
    ancestors.push(step);
  }
  return ancestors;
}

export function standsForWindow(element: Element): boolean {
  return element === document.body || element === document.documentElement;
}

export function centerOf(box: Box): Point {
  return { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Leaves out the matrix's translation. */
export function transformVector({ a, b, c, d }: DOMMatrixReadOnly, { x, y }: Point): Point {
  return { x: a * x + c * y, y: b * x + d * y };
}

/** By its y axis, so that a mirrored element is not upside down. */
export function angleOf(matrix: DOMMatrixReadOnly): number {
  return Math.atan2(-matrix.c, matrix.d);
}

export function isMirrored({ a, b, c, d }: DOMMatrixReadOnly): boolean {
  return a * d < b * c;
}

/** The parts of a computed value, such as `calc(50% + 2px) 4px`. */
export function splitValue(value: string): string[] {
  return value.match(/[a-z]+\(.*?\)+|\S+/g) ?? [];
}

/** A computed length in px, where 100% is `whole`. */
export function toPixels(length: string, whole: number): number {
  let sum = 0;
  for (const [, minus, number, unit] of length.matchAll(/(-?)\s*([\d.]+(?:e[+-]?\d+)?)(px|%)/g)) {
    sum += (minus ? -1 : 1) * Number(number) * (unit === "%" ? whole / 100 : 1);
  }
  return sum;
}

/** What its `rotate`, `scale` and `transform` do together, in the plane. Null if nothing. */
export function ownTransform(style: CSSStyleDeclaration): DOMMatrix | null {
  const { rotate, scale, transform } = style;
  const parts = [
    rotate === "none" || rotate.includes(" ") ? "" : `rotate(${rotate})`,
    scale === "none" ? "" : `scale(${scale.split(" ").slice(0, 2).join()})`,
    transform === "none" ? "" : transform,
  ].join("");
  if (!parts) return null;
  const { a, b, c, d, e, f } = new DOMMatrix(parts);
  return new DOMMatrix([a, b, c, d, e, f]);
}

/** Its border box before `matrix`, which takes it to `rect`. Only one that is not turned can be read to a fraction of a px. */
export function sizeOf(element: Element, rect: DOMRect, matrix: DOMMatrixReadOnly): Point {
  if (matrix.b === 0 && matrix.c === 0)
    return { x: rect.width / Math.abs(matrix.a), y: rect.height / Math.abs(matrix.d) };
  if (element instanceof HTMLElement) return { x: element.offsetWidth, y: element.offsetHeight };
  return { x: element.clientWidth + 2 * element.clientLeft, y: element.clientHeight + 2 * element.clientTop };
}

/** Keeps what a function gives for each element. */
export function remember<Value>(read: (element: Element) => Value): (element: Element) => Value {
  const known = new Map<Element, Value>();
  return (element) => {
    if (!known.has(element)) known.set(element, read(element));
    return known.get(element) as Value;
  };
}

/** Gives for each element what turns and scales its px into the window's. It is valid until a style changes. */
export function readScales(): (element: Element) => DOMMatrixReadOnly {
  const scaleOf = remember((element): DOMMatrixReadOnly => {
    const parent = parentOf(element);
    const outer = parent ? scaleOf(parent) : new DOMMatrixReadOnly();
    const style = getComputedStyle(element);
    const zoom = Number(style.zoom) || 1;
    const own = ownTransform(style);
    const zoomed = zoom === 1 ? outer : outer.scale(zoom);
    return own ? zoomed.multiply(own) : zoomed;
  });
  return scaleOf;
}

/** Where a world lies in the window, at the moment that this is made. */
export class WorldSpace {
  readonly width: number;
  readonly height: number;
  /** Its part of the window. */
  readonly box: Box;
  readonly fromWindow: DOMMatrixReadOnly;

  constructor(world: HTMLElement) {
    if (standsForWindow(world)) {
      const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
      [this.width, this.height] = [clientWidth, clientHeight];
      this.box = new DOMRect(0, 0, clientWidth, clientHeight);
      this.fromWindow = new DOMMatrixReadOnly();
      return;
    }
    const rect = world.getBoundingClientRect();
    const scale = readScales()(world);
    const size = sizeOf(world, rect, scale);
    const center = centerOf(rect);
    this.width = size.x - (world.offsetWidth - world.clientWidth);
    this.height = size.y - (world.offsetHeight - world.clientHeight);
    this.box = rect;
    this.fromWindow = new DOMMatrix()
      .translateSelf(size.x / 2 - world.clientLeft, size.y / 2 - world.clientTop)
      .multiplySelf(new DOMMatrix([scale.a, scale.b, scale.c, scale.d, center.x, center.y]).invertSelf());
  }

  get isEmpty(): boolean {
    return !(this.width > 0 && this.height > 0);
  }

  toWorld(inWindow: Point): Point {
    const { x, y } = transformVector(this.fromWindow, inWindow);
    return { x: x + this.fromWindow.e, y: y + this.fromWindow.f };
  }
}
