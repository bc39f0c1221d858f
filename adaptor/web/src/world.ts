import { Body, type BodyOptions } from "./body.js";
import type { CoreModule, RecordReader } from "./core.js";
import type { Collision, CollisionEvent } from "./events.js";
import { Field, type FieldSettings } from "./field.js";
import { Host } from "./host.js";
import { Joint, type JointOptions } from "./joint.js";
import { Pointers } from "./pointers.js";
import { withSettings } from "./settings.js";
import { ancestorsBelow, type Point } from "./space.js";

export interface WorldSettings {
  /** In m/s², with 100 px to the metre. Default: 10 downward. */
  gravity: Point;
  /** Whether it has walls, which follow its size. Default: true. */
  bounded: boolean;
  /** From 0 to 1. Default: 1, so that a body's own decides. */
  wallElasticity: number;
  /** From 0 to 1. Default: 0.5. */
  wallFriction: number;
  /** What nothing has disturbed for this many ms is slowed until it rests. 0 is never. Default: 3000. */
  settleTime: number;
  /** Whether the browser's frames drive it. Otherwise only `step()` does. Default: true. */
  running: boolean;
}

export interface WorldEvents {
  /** Once for each pair, before the two bodies hear of it. */
  collisionstart: CollisionEvent;
  collisionend: CollisionEvent;
  /** After each frame in which it ran. */
  frame: Event;
  /** Everything has come to rest. */
  idle: Event;
  /** Its `width` or `height` has changed. */
  resize: Event;
}

const DEFAULTS: WorldSettings = {
  gravity: { x: 0, y: 10 },
  bounded: true,
  wallElasticity: 1,
  wallFriction: 0.5,
  settleTime: 3000,
  running: true,
};

/** An element has at most one body, in whatever world. */
const bodiesByElement = new WeakMap<Element, Body>();

function describe(value: unknown): string {
  return value instanceof Element ? `a ${value.localName} element` : String(value);
}

/** Physics for the elements below one element. */
export class World extends withSettings<WorldSettings, WorldEvents>("World", DEFAULTS) {
  readonly element: HTMLElement;
  readonly #host: Host;
  readonly #pointers: Pointers;
  readonly #abort = new AbortController();
  /** Also those that were removed, until the ends of their collisions have been delivered. */
  readonly #bodiesById = new Map<number, Body>();
  readonly #removed = new Set<Body>();

  /** @internal */
  constructor(module: CoreModule, element: HTMLElement, settings: Partial<WorldSettings>) {
    super();
    if (!(element instanceof HTMLElement)) {
      throw new Error(`createWorld: element is ${describe(element)}, but must be an HTML element`);
    }
    this.element = element;
    const host = new Host(new module.World(), element, {
      onCollision: this.#announceCollision.bind(this),
      onDelivered: this.#forgetRemoved.bind(this),
      onFrame: () => {
        this.emit("frame");
      },
      onIdle: () => {
        this.emit("idle");
      },
    });
    this.#host = host;
    this.#pointers = new Pointers(host, element, (target) => this.bodyOf(target));
    host.members.set(0, {
      onWorldResized: () => {
        this.emit("resize");
      },
      remove: this.dispose.bind(this),
    });
    const reduced = matchMedia("(prefers-reduced-motion: reduce)");
    const followPreference = (): void => {
      host.after(host.core.setReducedMotion(reduced.matches));
    };
    reduced.addEventListener("change", followPreference, { signal: this.#abort.signal });
    try {
      followPreference();
      this.set(settings);
      host.flush();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Of the inside of its element, in px. */
  get width(): number {
    this.#host.flush([]);
    return this.#host.layout.space.width;
  }

  get height(): number {
    this.#host.flush([]);
    return this.#host.layout.space.height;
  }

  /** Whether nothing will move until somebody acts. */
  get idle(): boolean {
    this.#host.flush();
    return this.#host.isIdle;
  }

  /** In the order in which they were added. */
  get bodies(): Body[] {
    return [...this.#bodiesById.values()].filter((body) => !body.removed);
  }

  /** Undefined if the element has no body in this world. */
  bodyOf(element: Element): Body | undefined {
    const body = bodiesByElement.get(element);
    return this.#has(body) ? body : undefined;
  }

  /** Gives a body to an element that lies below the world's, at any depth. */
  addBody(element: Element, options: BodyOptions = {}): Body {
    this.#requireAlive("addBody");
    if (!(element instanceof HTMLElement || (element instanceof SVGSVGElement && !element.ownerSVGElement))) {
      throw new Error(`addBody: element is ${describe(element)}, but must be an HTML element or an outermost svg`);
    }
    if (!ancestorsBelow(this.element, element))
      throw new Error("addBody: the element must be inside the world's element");
    const earlier = bodiesByElement.get(element);
    earlier?.flush(); // it may have left that body's world
    if (earlier && !earlier.removed) throw new Error("addBody: the element has a body already");
    const body = new Body(this.#host, element, options, this.#pointers, (removed) => this.#removed.add(removed));
    bodiesByElement.set(element, body);
    this.#bodiesById.set(body.tracked.id, body);
    return body;
  }

  addJoint(options: JointOptions): Joint {
    this.#requireAlive("addJoint");
    const { bodyA = null, bodyB = null } = options;
    for (const body of [bodyA, bodyB]) if (this.#has(body)) body.flush();
    if (bodyA === bodyB || [bodyA, bodyB].some((body) => body !== null && !this.#has(body))) {
      throw new Error(
        "addJoint: bodyA and bodyB must be two different bodies of this world, or one such body and null; bodyOf(element) finds a body",
      );
    }
    return new Joint(this.#host, options);
  }

  addField(settings: Partial<FieldSettings> = {}): Field {
    this.#requireAlive("addField");
    return new Field(this.#host, settings);
  }

  /** Runs one frame of up to 0.25 s by hand, for tests and single steps. */
  step(seconds: number): void {
    this.#requireAlive("step");
    if (!(Number.isFinite(seconds) && seconds >= 0)) {
      throw new Error(`step: seconds is ${describe(seconds)}, but must be a number from 0 up`);
    }
    this.#host.runFrame(seconds);
  }

  /** Reads every layout and shape anew. Call it after drawing on a canvas that is a body, or editing a style sheet. */
  measure(): void {
    for (const { tracked } of this.bodies) tracked.forgetShape();
    this.#host.layout.markDirty();
    this.#host.flush();
  }

  /** Frees it, and puts every element back as it was. No more events fire. */
  dispose(): void {
    if (this.#host.disposed) return;
    const { bodies } = this;
    this.#abort.abort();
    this.#pointers.dispose();
    this.#host.dispose();
    for (const body of bodies) body.restoreStyles();
    this.#host.layout.remove(bodies.map(({ tracked }) => tracked));
    this.#bodiesById.clear();
  }

  /** @internal */
  protected apply(settings: WorldSettings): void {
    const host = this.#host;
    if (host.disposed) return;
    host.running = settings.running;
    host.layout.clips.bounded = settings.bounded;
    host.after(host.core.configure(settings));
  }

  #requireAlive(call: string): void {
    if (this.#host.disposed) throw new Error(`${call}: the world has been disposed of`);
  }

  #has(body: unknown): body is Body {
    return body instanceof Body && this.#host.members.get(body.tracked.id) === body;
  }

  #forgetRemoved(): void {
    for (const body of this.#removed) {
      if (body.contactCount > 0) continue;
      this.#removed.delete(body);
      this.#bodiesById.delete(body.tracked.id);
    }
  }

  #announceCollision(first: number, record: RecordReader): void {
    const a = this.#bodiesById.get(first) ?? null;
    const b = this.#bodiesById.get(record.read()) ?? null;
    const forces = { impactForce: record.read(), impulse: record.read(), impactSpeed: record.read() };
    const point = { x: record.read(), y: record.read() };
    const normal = { x: record.read(), y: record.read() };
    const sensor = record.read() !== 0;
    const type = forces.impactForce > 0 ? "collisionstart" : "collisionend";
    const seenBy = (body: Body) => (): Event => {
      const [other, sign] = body === a ? [b, 1] : [a, -1];
      const collision: Collision = {
        body,
        other,
        ...forces,
        point,
        normal: { x: sign * normal.x, y: sign * normal.y },
        sensor,
      };
      return Object.assign(new Event(type), collision);
    };
    for (const body of [a, b]) if (body) body.contactCount += forces.impactForce > 0 ? 1 : -1;
    const subject = a ?? b;
    if (subject) this.emit(type, seenBy(subject));
    for (const body of [a, b]) if (!this.#host.disposed) body?.emit(type, seenBy(body));
  }
}
