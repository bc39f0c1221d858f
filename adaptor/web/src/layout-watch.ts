import { parentOf, standsForWindow } from "./space.js";

/** After each of these, elements may lie elsewhere although the document is the same. */
const LAYOUT_EVENTS = ["scroll", "load", "error", "toggle", "animationend", "transitionend"];
/** A transition of one of these moves nothing. */
const PAINTED = /color|shadow|opacity|filter|background|outline|fill|stroke/;

export interface LayoutListener {
  /** Something may have moved. */
  onChange(): void;
  /** The style of that element, and of those in it, may have changed. */
  onRestyle(element: Element): void;
  /** The picture in that element may have changed. */
  onRepaint(element: Element): void;
  /** Something may have moved, and the browser may paint that before it next calls for a frame. */
  onUrgentChange(): void;
}

/** Tells when the layout below a world may have changed. It reads none itself. */
export class LayoutWatch {
  readonly #world: HTMLElement;
  readonly #listener: LayoutListener;
  readonly #abort = new AbortController();
  readonly #mutations = new MutationObserver((records) => {
    this.#onMutations(records);
    this.#listener.onUrgentChange();
  });
  readonly #sizes = new ResizeObserver(() => {
    this.#listener.onUrgentChange();
  });
  readonly #shadowRoots = new Set<ShadowRoot>();
  #pauses = 0;

  constructor(world: HTMLElement, listener: LayoutListener) {
    this.#world = world;
    this.#listener = listener;
    this.#listenIn(standsForWindow(world) ? document : world);
    const { signal } = this.#abort;
    const restyleAll = (): void => {
      listener.onRestyle(world);
    };
    addEventListener("resize", restyleAll, { signal });
    document.fonts.addEventListener("loadingdone", restyleAll, { signal });
    this.#sizes.observe(world);
    this.#observeMutations();
  }

  add(element: Element): void {
    this.#sizes.observe(element, { box: "border-box" });
    const root = element.getRootNode();
    if (root instanceof ShadowRoot && root !== this.#world.getRootNode() && !this.#shadowRoots.has(root)) {
      this.#shadowRoots.add(root);
      this.#listenIn(root);
      this.#observeMutations();
    }
  }

  remove(element: Element): void {
    this.#sizes.unobserve(element);
  }

  /** Passes on the changes of the document that the observer has not yet delivered. */
  catchUp(): void {
    this.#onMutations(this.#mutations.takeRecords());
  }

  /** Runs what writes our own styles. */
  ignoring(write: () => void): void {
    if (this.#pauses++ === 0) {
      this.catchUp();
      this.#mutations.disconnect();
    }
    try {
      write();
    } finally {
      if (--this.#pauses === 0) this.#observeMutations();
    }
  }

  dispose(): void {
    this.#abort.abort();
    this.#mutations.disconnect();
    this.#sizes.disconnect();
  }

  #listenIn(root: EventTarget): void {
    const onEvent = (event: Event): void => {
      if (event instanceof TransitionEvent && PAINTED.test(event.propertyName)) return;
      const { target, type } = event;
      if (target instanceof HTMLImageElement && (type === "load" || type === "error")) this.#listener.onRepaint(target);
      else if (target instanceof Element && type.endsWith("end")) this.#listener.onRestyle(target);
      else this.#listener.onChange();
    };
    for (const type of LAYOUT_EVENTS) {
      root.addEventListener(type, onEvent, { capture: true, passive: true, signal: this.#abort.signal });
    }
  }

  #observeMutations(): void {
    if (this.#abort.signal.aborted || this.#pauses > 0) return;
    for (const root of [this.#world, ...this.#shadowRoots]) {
      this.#mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    }
    for (let step = parentOf(this.#world); step; step = parentOf(step))
      this.#mutations.observe(step, { attributes: true });
  }

  #onMutations(records: readonly MutationRecord[]): void {
    if (records.length > 0) this.#listener.onChange();
    const restyled = new Set<Element>();
    for (const { type, target, attributeName } of records) {
      // A script that animates something around the world does so by its inline style, and that changes no shape.
      const isAnimation = attributeName === "style" && target.contains(this.#world);
      if (type === "attributes" && !isAnimation) restyled.add(target as Element);
    }
    for (const element of restyled) this.#listener.onRestyle(element);
  }
}
