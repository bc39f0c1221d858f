import type { Body } from "./body.js";
import type { Host } from "./host.js";
import type { Point } from "./space.js";

/** How many px a pointer goes before its press is a drag. */
const MOUSE_SLOP = 4;
const TOUCH_SLOP = 8;
/** Elements that have their own use for a drag. */
const KEEPS_PRESS = `textarea, select, [contenteditable]:not([contenteditable=false]), [draggable=true], video[controls],
  audio, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio])`;

interface Hold {
  readonly body: Body;
  readonly start: Point; // in the window
  last: Point; // likewise
  isDrag: boolean;
}

/** Decides which presses are drags of a body, and passes those on. */
export class Pointers {
  readonly #host: Host;
  readonly #findBody: (element: Element) => Body | undefined;
  readonly #holds = new Map<number, Hold>();
  readonly #abort = new AbortController();
  readonly #world: HTMLElement;
  #swallowClick = false;

  constructor(host: Host, world: HTMLElement, findBody: (element: Element) => Body | undefined) {
    this.#host = host;
    this.#world = world;
    this.#findBody = findBody;
    const { signal } = this.#abort;
    const listen = <Type extends keyof WindowEventMap>(type: Type, on: (event: WindowEventMap[Type]) => void): void => {
      addEventListener(type, on, { capture: true, signal });
    };
    world.addEventListener("pointerdown", this.#press.bind(this), { signal });
    listen("pointerdown", () => (this.#swallowClick = false));
    listen("pointermove", this.#move.bind(this));
    listen("pointerup", this.#lift.bind(this));
    listen("pointercancel", (event) => {
      this.#interrupt(event.pointerId);
    });
    listen("click", this.#click.bind(this));
    listen("scroll", this.#scroll.bind(this));
    listen("dragstart", (event) => {
      if (this.#holds.size > 0) event.preventDefault(); // of a picture or a link in the body
    });
    listen("contextmenu", (event) => {
      const isLongPress = [...this.#holds.values()].some(({ body }) => body.holdDelay > 0 && body.dragging);
      if (isLongPress) event.preventDefault();
      else this.letGo(() => true); // the menu takes the release
    });
  }

  /** Keeps a finger from scrolling once its long press has taken hold. Only a world that needs it pays for that. */
  watchLongPresses(): void {
    this.#world.addEventListener("touchmove", this.#holdTouch, { passive: false, signal: this.#abort.signal });
  }

  /** Cancels the drags of those bodies. */
  letGo(isMeant: (body: Body) => boolean): void {
    for (const [pointer, { body }] of this.#holds) if (isMeant(body)) this.#interrupt(pointer);
  }

  dispose(): void {
    this.#abort.abort();
  }

  readonly #holdTouch = (event: TouchEvent): void => {
    const holds = [...this.#holds.values()];
    if (event.cancelable && holds.some(({ body }) => body.holdDelay > 0 && body.dragging)) event.preventDefault();
  };

  #findDraggable(event: PointerEvent): Body | undefined {
    for (const target of event.composedPath()) {
      if (!(target instanceof Element) || target === this.#world || target.matches(KEEPS_PRESS)) return undefined;
      const body = this.#findBody(target);
      if (body?.draggable) return body;
    }
    return undefined;
  }

  #locate(event: Pick<PointerEvent, "clientX" | "clientY" | "timeStamp">): [x: number, y: number, seconds: number] {
    const { x, y } = this.#host.layout.space.toWorld({ x: event.clientX, y: event.clientY });
    return [x, y, event.timeStamp / 1000];
  }

  #press(event: PointerEvent): void {
    this.#interrupt(event.pointerId); // whose release was lost
    const body = event.button === 0 && !event.defaultPrevented ? this.#findDraggable(event) : undefined;
    if (!body) return;
    const host = this.#host;
    host.layout.markDirty(); // the page may have scrolled
    if (!body.active) return;
    host.after(host.core.press(event.pointerId, body.tracked.id, ...this.#locate(event)));
    if (host.core.isHolding(event.pointerId)) {
      const start = { x: event.clientX, y: event.clientY };
      this.#holds.set(event.pointerId, { body, start, last: start, isDrag: false });
    }
    host.deliver();
  }

  #move(event: PointerEvent): void {
    const { pointerId } = event;
    const hold = this.#holds.get(pointerId);
    if (!hold) return;
    hold.last = { x: event.clientX, y: event.clientY };
    const way = { x: Math.abs(event.clientX - hold.start.x), y: Math.abs(event.clientY - hold.start.y) };
    const starts = !hold.isDrag && Math.hypot(way.x, way.y) > (event.pointerType === "mouse" ? MOUSE_SLOP : TOUCH_SLOP);
    const { body } = hold;
    const crosses = body.dragAxis === (way.x > way.y ? "y" : "x");
    if (event.buttons === 0 || (starts && (crosses || !body.dragging))) {
      this.#interrupt(pointerId);
      return;
    }
    if (!this.#holds.has(pointerId)) return; // reading the body showed that its element is gone
    const host = this.#host;
    if (starts) {
      hold.isDrag = this.#swallowClick = true;
      body.element.setPointerCapture(pointerId);
      host.after(host.core.commitDrag(pointerId));
    }
    // Without those in between, a slow frame would read as a rest of the pointer. They need a secure context.
    const samples = "getCoalescedEvents" in PointerEvent.prototype ? event.getCoalescedEvents() : [];
    for (const sample of samples.length > 0 ? samples : [event]) {
      host.after(host.core.movePointer(pointerId, ...this.#locate(sample)));
    }
    host.deliver();
  }

  /** The world has moved under the pointers, which send no event for that. */
  #scroll({ timeStamp }: Event): void {
    const host = this.#host;
    if (this.#holds.size > 0) host.layout.markDirty();
    for (const [pointer, { body, last, isDrag }] of this.#holds) {
      if (!isDrag || !body.dragging) continue; // reading `dragging` also measures where the world is now
      host.after(host.core.movePointer(pointer, ...this.#locate({ clientX: last.x, clientY: last.y, timeStamp })));
    }
  }

  #lift(event: PointerEvent): void {
    if (!this.#holds.delete(event.pointerId)) return;
    this.#host.after(this.#host.core.lift(event.pointerId, ...this.#locate(event)));
    this.#host.deliver();
  }

  /** Its release is delivered in the next frame. */
  #interrupt(pointer: number): void {
    if (this.#holds.delete(pointer)) this.#host.after(this.#host.core.interrupt(pointer));
  }

  #click(event: MouseEvent): void {
    const isFromPointer = event.detail > 0;
    if (this.#swallowClick && isFromPointer) {
      this.#swallowClick = false;
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }
}
