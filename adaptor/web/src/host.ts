import { Clock } from "./clock.js";
import { check, EVENT_SIZE, EventKind, RecordReader, type Core } from "./core.js";
import { Layout } from "./layout.js";
import type { TrackedElement } from "./tracked-element.js";

/** A body, a joint or a field, or the world itself. */
export interface Member {
  /** Takes the rest of an event's record. */
  hear?(kind: number, record: RecordReader): void;
  /** After the world's size has changed. */
  onWorldResized?(): void;
  /** After its element was measured. */
  onMeasured?(): void;
  remove(): void;
}

export interface HostOwner {
  onCollision(a: number, record: RecordReader): void;
  /** No event is waiting. */
  onDelivered(): void;
  onFrame(): void;
  onIdle(): void;
}

/** Runs one world: its frames, its idleness, and the delivery of its events. */
export class Host {
  readonly core: Core;
  readonly layout: Layout;
  readonly members = new Map<number, Member>();
  running = true;
  disposed = false;
  readonly #owner: HostOwner;
  readonly #clock = new Clock((seconds) => {
    this.runFrame(this.running ? seconds : null);
  });
  readonly #undelivered: Float64Array[] = [];
  #lastId = 0;
  #delivering = false;
  #moving = false;

  constructor(core: Core, element: HTMLElement, owner: HostOwner) {
    this.core = core;
    this.#owner = owner;
    this.layout = new Layout(core, element, {
      onDirty: (atOnce) => {
        if (atOnce) this.flush();
        else if (!this.disposed) this.#clock.requestIn(0);
      },
      onGone: (id) => this.members.get(id)?.remove(),
      onMeasured: (ids) => {
        for (const id of ids) this.members.get(id)?.onMeasured?.();
        if (ids.has(0)) for (const member of [...this.members.values()]) member.onWorldResized?.();
      },
    });
  }

  get isIdle(): boolean {
    return this.disposed || this.core.secondsToNextFrame() === Infinity;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** Takes the result of a call that may have changed something. */
  after(message: string): void {
    this.#schedule();
    check(message);
  }

  /** Brings the core up to date with the page, for a call that depends on where those elements are, or all. */
  flush(only?: readonly TrackedElement[]): void {
    if (this.disposed) return;
    this.layout.update(only);
    this.#schedule();
  }

  /** With null, no time passes. */
  runFrame(seconds: number | null): void {
    this.layout.watch.catchUp();
    if (this.layout.isDirty || seconds === null) this.layout.update();
    let failure = "";
    if (seconds !== null && !this.isIdle) {
      this.#moving = true;
      failure = this.core.runFrame(seconds);
      this.layout.place();
      this.deliver();
      if (!this.disposed) this.#owner.onFrame();
    }
    this.#schedule();
    if (this.#moving && this.isIdle && !this.disposed) {
      this.#moving = false;
      this.#owner.onIdle();
    }
    check(failure);
  }

  /** Fires the events that the core has queued, in order, also if a handler causes more. */
  deliver(): void {
    if (this.disposed) return;
    this.#undelivered.push((this.core.takeEvents() as Float64Array).slice());
    if (this.#delivering) return;
    this.#delivering = true;
    for (let numbers; (numbers = this.#undelivered.shift());) {
      const record = new RecordReader(numbers, EVENT_SIZE);
      while (this.members.size > 0 && record.nextRecord()) {
        const kind = record.read();
        const id = record.read();
        if (kind === EventKind.collision) this.#owner.onCollision(id, record);
        else this.members.get(id)?.hear?.(kind, record);
      }
    }
    this.#delivering = false;
    this.#owner.onDelivered();
  }

  dispose(): void {
    this.disposed = true;
    this.members.clear();
    this.#clock.requestIn(Infinity);
    this.layout.watch.dispose();
    this.core.delete();
  }

  #schedule(): void {
    if (this.disposed) return;
    const wait = this.running ? this.core.secondsToNextFrame() : Infinity;
    this.#clock.requestIn(this.layout.isDirty ? 0 : wait);
  }
}
