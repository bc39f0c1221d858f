import { Clips } from "./clips.js";
import { check, PLACEMENT_SIZE, RecordReader, type Core } from "./core.js";
import { LayoutWatch } from "./layout-watch.js";
import { ancestorsBelow, WorldSpace } from "./space.js";
import { Survey } from "./survey.js";
import type { TrackedElement } from "./tracked-element.js";

export interface LayoutOwner {
  /** `update()` has work to do. `atOnce` means that the next frame may be too late. */
  onDirty(atOnce: boolean): void;
  /** Its element is no longer in the world. */
  onGone(id: number): void;
  /** After `update()`, with the ids of what it measured. 0 is the world, if its size changed. */
  onMeasured(ids: ReadonlySet<number>): void;
}

/** Keeps the core and the page in step: layouts go in, and placements come out. Reads come before writes. */
export class Layout {
  readonly clips: Clips;
  readonly watch: LayoutWatch;
  /** As last read. */
  space: WorldSpace;
  readonly #core: Core;
  readonly #world: HTMLElement;
  readonly #owner: LayoutOwner;
  readonly #byId = new Map<number, TrackedElement>();
  readonly #byElement = new Map<Element, TrackedElement>();
  readonly #added = new Set<TrackedElement>();
  readonly #lifted = new Map<TrackedElement, () => void>();
  readonly #restyled = new Set<Element>();
  #size = { width: 0, height: 0 };
  #dirty = true;
  #warned = false;

  constructor(core: Core, world: HTMLElement, owner: LayoutOwner) {
    this.#core = core;
    this.#world = world;
    this.#owner = owner;
    this.clips = new Clips(world);
    this.space = new WorldSpace(world);
    this.watch = new LayoutWatch(world, {
      onChange: () => {
        this.markDirty();
      },
      onUrgentChange: () => {
        this.#dirty = true;
        owner.onDirty(true);
      },
      onRestyle: (element) => {
        this.#restyle(element);
      },
      onRepaint: (element) => {
        this.#byElement.get(element)?.forgetShape();
        this.markDirty();
      },
    });
  }

  get isDirty(): boolean {
    return this.#dirty;
  }

  find(element: Element): TrackedElement | undefined {
    return this.#byElement.get(element);
  }

  markDirty(): void {
    this.#dirty = true;
    this.#owner.onDirty(false);
  }

  add(tracked: TrackedElement): void {
    this.#byId.set(tracked.id, tracked);
    this.#byElement.set(tracked.element, tracked);
    this.#added.add(tracked);
    this.watch.add(tracked.element);
    this.#restyle(tracked.element); // the bodies in it have a new one around them
  }

  /** Gives them back to the page as they were. */
  remove(elements: readonly TrackedElement[]): void {
    this.watch.ignoring(() => {
      for (const tracked of elements) {
        this.#byId.delete(tracked.id);
        this.#byElement.delete(tracked.element);
        this.#added.delete(tracked);
        this.watch.remove(tracked.element);
        tracked.mover.suspend();
        this.#lower(tracked);
      }
      for (const { mover } of elements) mover.settleStyle();
      for (const { mover } of elements) mover.unprepare();
    });
    for (const { element } of elements) this.#restyle(element);
  }

  /** Reads what may have changed, of those elements or of all, and shows every body where it is. */
  update(only?: readonly TrackedElement[]): void {
    this.watch.catchUp();
    const measured = new Set<number>();
    if (this.#dirty) {
      const elements = (only ?? [...this.#byId.values()]).filter((tracked) => this.#findInTree(tracked));
      if (!only) {
        this.#dirty = false;
        this.#restyled.clear();
      }
      this.watch.ignoring(() => {
        this.#measure(elements, measured);
      });
    }
    check(this.#core.measureChanged());
    this.place();
    if (measured.size > 0) this.#owner.onMeasured(measured);
  }

  /** Shows the bodies that the core has moved. It reads nothing, unless one has just left its layout. */
  place(): void {
    const records = new RecordReader(this.#core.takePlacements() as Float64Array, PLACEMENT_SIZE);
    const placed: TrackedElement[] = [];
    while (records.nextRecord()) {
      const tracked = this.#byId.get(records.read());
      if (!tracked) continue;
      tracked.mover.read(records);
      placed.push(tracked);
    }
    if (placed.length === 0) return;
    this.watch.ignoring(() => {
      for (const tracked of placed) {
        if (tracked.mover.isLifted && !this.#lifted.has(tracked)) {
          this.#lifted.set(tracked, this.clips.open(tracked.ancestors));
        }
      }
      this.clips.write();
      for (const tracked of placed) {
        tracked.mover.write();
        if (!tracked.mover.isLifted) this.#lower(tracked);
      }
    });
  }

  #lower(tracked: TrackedElement): void {
    this.#lifted.get(tracked)?.();
    this.#lifted.delete(tracked);
  }

  #restyle(element: Element): void {
    this.#restyled.add(element.contains(this.#world) ? this.#world : element);
    this.markDirty();
  }

  /** Notes its ancestors, and whether one has a new style. False if it is no longer in the world. */
  #findInTree(tracked: TrackedElement): boolean {
    if (!this.#byId.has(tracked.id)) return false;
    const ancestors = ancestorsBelow(this.#world, tracked.element);
    if (!ancestors) {
      this.#owner.onGone(tracked.id);
      return false;
    }
    if (ancestors.length !== tracked.ancestors.length || ancestors.some((each, i) => each !== tracked.ancestors[i])) {
      tracked.ancestors = ancestors;
      tracked.stale = true;
      this.#lower(tracked);
    }
    tracked.stale ||= [tracked.element, ...ancestors, this.#world].some((element) => this.#restyled.has(element));
    return true;
  }

  #measure(elements: readonly TrackedElement[], measured: Set<number>): void {
    this.space = new WorldSpace(this.#world);
    if (this.space.isEmpty) {
      this.#warnIfFlat();
      return; // a hidden world keeps its scene
    }
    if (this.#added.size > 0) {
      for (const write of [...this.#added].map(({ mover }) => mover.prepare())) write();
      this.#added.clear();
      this.space = new WorldSpace(this.#world);
    }
    const { width, height } = this.space;
    if (Math.hypot(width - this.#size.width, height - this.#size.height) > 0.05) {
      this.#size = { width, height };
      check(this.#core.setSize(width, height));
      measured.add(0);
    }

    const outersOf = ({ ancestors }: TrackedElement): TrackedElement[] =>
      ancestors.flatMap((ancestor) => this.#byElement.get(ancestor) ?? []);
    const changed = elements.filter((tracked) => tracked.needsMeasuring(this.space));
    const outers = [...new Set(changed.flatMap(outersOf))].filter((outer) => this.#findInTree(outer));
    const suspended = new Set([...changed, ...outers]);
    for (const { mover } of suspended) mover.suspend();
    const survey = new Survey(this.#world, this.space);
    for (const tracked of suspended) {
      try {
        tracked.measure(survey, outersOf(tracked));
        measured.add(tracked.id);
      } catch (error) {
        reportError(error); // such as a size that is out of range; the others go on
      }
    }
  }

  #warnIfFlat(): void {
    if (this.#warned || this.#added.size === 0 || !this.#world.checkVisibility()) return;
    this.#warned = true;
    console.warn("World: its element has no width or no height, so nothing moves until it has both.", this.#world);
  }
}
