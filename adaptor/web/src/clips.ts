import { standsForWindow } from "./space.js";
import { StyleLoan } from "./style-loan.js";

type Styles = Record<string, string>;

/** Lets a body fall out of a card that clips it. A box that scrolls has to go on clipping. */
function unclip(element: Element): Styles {
  const style = getComputedStyle(element);
  const clips = style.overflowX !== "visible" || style.overflowY !== "visible";
  const showsAll = element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight;
  const overflows = [style.overflowX, style.overflowY];
  const scrolls = overflows.includes("scroll") || (overflows.includes("auto") && !showsAll);
  if (!clips || scrolls || element.scrollLeft !== 0 || element.scrollTop !== 0 || standsForWindow(element)) return {};
  const styles: Styles = { "overflow-x": "visible", "overflow-y": "visible" };
  if (style.overflowX === "clip" || style.overflowY === "clip") return styles;
  // A scroll container also holds its children's margins in, and can shrink below its content.
  if (style.display === "block") styles.display = "flow-root";
  if (style.minWidth === "auto") styles["min-width"] = "0";
  if (style.minHeight === "auto") styles["min-height"] = "0";
  return styles;
}

/** The corners of a round element stick out when it turns at a wall, which would give the page scroll bars. */
function seal(world: Element): Styles {
  const style = getComputedStyle(world);
  if (world === document.documentElement && getComputedStyle(document.body).overflow !== "visible") return {};
  const styles: Styles = {};
  const close = (name: string, fits: boolean): void => {
    const overflow = style.getPropertyValue(name);
    if (fits && overflow === "visible") styles[name] = "clip";
    if (fits && overflow === "auto") styles[name] = "hidden";
  };
  close("overflow-x", world.scrollWidth <= world.clientWidth);
  close("overflow-y", world.scrollHeight <= world.clientHeight);
  return styles;
}

/** Changes the `overflow` of a world, and of the elements between it and its bodies, while those are out of place. */
export class Clips {
  readonly #world: Element;
  readonly #opened = new Map<Element, { users: number; undo: () => void }>();
  #pending: [Element, Styles][] = [];
  /** Whether the bodies stay inside the world. */
  bounded = true;

  constructor(world: Element) {
    this.#world = standsForWindow(world) ? document.documentElement : world;
  }

  /** It only reads, and `write()` does the rest. Returns the function that undoes it. */
  open(ancestors: readonly Element[]): () => void {
    const elements = this.bounded ? [...ancestors, this.#world] : ancestors;
    for (const element of elements) {
      const entry = this.#opened.get(element) ?? { users: 0, undo: () => undefined };
      this.#opened.set(element, entry);
      if (entry.users++ === 0) this.#pending.push([element, element === this.#world ? seal(element) : unclip(element)]);
    }
    return () => {
      for (const element of elements) {
        const entry = this.#opened.get(element);
        if (entry && --entry.users === 0) {
          this.#opened.delete(element);
          entry.undo();
        }
      }
    };
  }

  write(): void {
    for (const [element, styles] of this.#pending) {
      const entry = this.#opened.get(element);
      if (entry) entry.undo = StyleLoan.of(element).lendAll(styles);
    }
    this.#pending = [];
  }
}
