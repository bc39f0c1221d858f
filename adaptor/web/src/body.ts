import { EventKind, type RecordReader } from "./core.js";
import type { CollisionEvent, ReleaseEvent } from "./events.js";
import type { Host } from "./host.js";
import type { Joint } from "./joint.js";
import { hasPicture, Picture } from "./picture.js";
import type { Pointers } from "./pointers.js";
import { withSettings, type Changed } from "./settings.js";
import type { BoxElement, Point } from "./space.js";
import { StyleLoan } from "./style-loan.js";
import { TrackedElement } from "./tracked-element.js";

export interface BodySettings {
  /** Whether it falls. Otherwise it springs to its place in the layout, and stays there. Default: true. */
  loose: boolean;
  /** Its box with its `border-radius`, or the outline of what an `img`, `canvas` or `svg` shows. Default: "box". */
  shape: "box" | "picture";
  /** In kg. With 0 it stays in its layout, as an obstacle. Default: 1. */
  mass: number;
  /** From 0 to 1. A pair uses the product. Default: 0.2. */
  elasticity: number;
  /** From 0 to 1. A pair uses the product. Default: 0.5. */
  friction: number;
  /** The share of its speed that it loses in a second. Default: 0. */
  linearDamping: number;
  /** The share of its spin that it loses in a second. Default: 0. */
  angularDamping: number;
  /** From 0 to 1. It stops a disc from rolling for ever. Default: 0. */
  rollingResistance: number;
  /** Default: 1. */
  gravityScale: number;
  /** Default: false. */
  rotationLocked: boolean;
  /** Two bodies meet if each one's group has a bit of the other's mask. The walls are in group 1. Default: 1. */
  collisionGroup: number;
  /** Default: all 32 bits. */
  collisionMask: number;
  /** Bodies that share a positive one always meet, and a negative one never. Default: 0. */
  collisionGroupIndex: number;
  /** A sensor reports overlaps, and pushes nothing. Default: false. */
  sensor: boolean;
  /** Makes a solid body a sensor to just these groups. Default: 0. */
  sensorMask: number;
  /** Whether a mouse, a pen or a finger can drag and throw it. Default: false. */
  draggable: boolean;
  /** With one axis, a finger can still scroll along the other. Default: "both". */
  dragAxis: "both" | "x" | "y";
  /** How many ms the pointer must rest before it takes hold. Until then a finger can scroll. Default: 0. */
  holdDelay: number;
  /** On release its centre springs to the one that is nearest to where the throw would stop. Default: none. */
  snapPoints: readonly Point[];
  /** The edges of the world that it docks at on release. Default: none. */
  snapEdges: readonly ("left" | "right" | "top" | "bottom")[];
  /** The px between it and such an edge. Default: 0. */
  snapMargin: number;
  /** The period in ms of the spring that takes it home or to a snap point. Default: 500. */
  snapDuration: number;
  /** Of that spring, from -1 to 0.99. With 0 it does not overshoot. Default: 0. */
  snapBounce: number;
}

/** Its settings, and how it starts. */
export type BodyOptions = Partial<BodySettings & Pick<Body, "position" | "rotation" | "velocity" | "angularVelocity">>;

export interface BodyEvents {
  /** Each start has one end. */
  collisionstart: CollisionEvent;
  collisionend: CollisionEvent;
  /** A pointer has taken hold of it. */
  grab: Event;
  /** Each grab has one release. */
  release: ReleaseEvent;
  /** It came to rest after a release or a fling. */
  settle: Event;
  /** It arrived at a snap point, or at home. */
  snap: Event;
}

/** The core has no drag behaviour for a body until one of these is set. */
const DRAG_DEFAULTS = { dragAxis: "both", holdDelay: 0, snapPoints: [], snapEdges: [], snapMargin: 0 } as const;
const OTHER_DEFAULTS = {
  loose: true,
  shape: "box",
  mass: 1,
  elasticity: 0.2,
  friction: 0.5,
  linearDamping: 0,
  angularDamping: 0,
  rollingResistance: 0,
  gravityScale: 1,
  rotationLocked: false,
  collisionGroup: 1,
  collisionMask: 0xffffffff,
  collisionGroupIndex: 0,
  sensor: false,
  sensorMask: 0,
  draggable: false,
  snapDuration: 500,
  snapBounce: 0,
} as const;

const AT_REST = {
  velocityX: 0,
  velocityY: 0,
  angularVelocity: 0,
  active: false,
  sleeping: false,
  dragging: false,
  atHome: true,
};
const TOUCH_ACTIONS = { both: "none", x: "pan-y", y: "pan-x" };

/** The body of an element. Once it is removed, its methods and settings do nothing. */
export class Body extends withSettings<BodySettings, BodyEvents>("Body", { ...OTHER_DEFAULTS, ...DRAG_DEFAULTS }) {
  readonly element: BoxElement;
  /** @internal */
  readonly tracked: TrackedElement;
  /** @internal */
  readonly joints = new Set<Joint>();
  /** @internal How many of its collisions have started and not ended. */
  contactCount = 0;
  readonly #host: Host;
  readonly #pointers: Pointers;
  readonly #onRemove: (body: Body) => void;
  #undoDragStyles: (() => void) | undefined;
  #grabbed = false;

  /** @internal */
  constructor(
    host: Host,
    element: BoxElement,
    options: BodyOptions,
    pointers: Pointers,
    onRemove: (body: Body) => void,
  ) {
    super();
    this.element = element;
    this.tracked = new TrackedElement(host.core, host.nextId(), element);
    this.#host = host;
    this.#pointers = pointers;
    this.#onRemove = onRemove;
    const { position, rotation, velocity, angularVelocity, ...settings } = options;
    host.members.set(this.tracked.id, this);
    try {
      this.set(OTHER_DEFAULTS);
      this.set(settings);
      for (const [name, value] of Object.entries({ position, rotation, velocity, angularVelocity })) {
        if (value !== undefined) this.#command({ [name]: value });
      }
    } catch (error) {
      this.remove();
      throw error;
    }
    host.layout.add(this.tracked);
  }

  /** Of its centre. Setting it moves the body there at once. */
  get position(): Point {
    this.flush();
    const { x, y } = this.tracked.mover.shown;
    return Object.freeze({ x, y });
  }
  set position(position: Point) {
    this.#command({ position });
  }

  /** In degrees, clockwise, from -180 to 180. */
  get rotation(): number {
    this.flush();
    const { radians } = this.tracked.mover.shown;
    return (Math.atan2(Math.sin(radians), Math.cos(radians)) * 180) / Math.PI;
  }
  set rotation(rotation: number) {
    this.#command({ rotation });
  }

  /** In px/s. */
  get velocity(): Point {
    const { velocityX, velocityY } = this.#read();
    return Object.freeze({ x: velocityX, y: velocityY });
  }
  set velocity(velocity: Point) {
    this.#command({ velocity });
  }

  /** In degrees a second. */
  get angularVelocity(): number {
    return this.#read().angularVelocity;
  }
  set angularVelocity(angularVelocity: number) {
    this.#command({ angularVelocity });
  }

  /** Whether it is simulated now. It is not while its element is hidden, or scrolled out of a box inside the world. */
  get active(): boolean {
    return this.#read().active;
  }

  get sleeping(): boolean {
    return this.#read().sleeping;
  }

  get dragging(): boolean {
    return this.#read().dragging;
  }

  /** Whether it is not loose, and has arrived at its place in the layout. */
  get atHome(): boolean {
    return this.#read().atHome;
  }

  get removed(): boolean {
    return !this.#host.members.has(this.tracked.id);
  }

  /** In N·s: 1 changes the velocity of 1 kg by 100 px/s. Without a point, it acts at the centre. */
  applyImpulse(impulse: Point, point?: Point): void {
    this.flush();
    this.#command({ impulse, point });
  }

  /** Does what a release at that velocity does. */
  fling(velocity: Point): void {
    this.flush();
    this.#command({ fling: velocity });
  }

  /** Springs its centre to a point and holds it there, free of gravity, until a drag or `releaseSnap()`. */
  snapTo(point: Point): void {
    this.flush();
    this.#command({ snapTo: point });
  }

  releaseSnap(): void {
    this.#command({ releaseSnap: true });
  }

  /** Puts the element back as it was, and removes its joints. That happens by itself when it leaves the world. */
  remove(): void {
    if (!this.#host.members.delete(this.tracked.id)) return;
    this.#onRemove(this);
    this.#pointers.letGo((body) => body === this);
    queueMicrotask(() => {
      if (!this.#host.disposed) this.#announceRelease({ x: 0, y: 0 }, null);
    });
    for (const joint of this.joints) joint.remove();
    this.restoreStyles();
    if (this.#host.layout.find(this.element) === this.tracked) this.#host.layout.remove([this.tracked]);
    this.#host.after(this.#host.core.remove(this.tracked.id));
  }

  /** @internal */
  flush(): void {
    this.#host.flush([this.tracked]);
  }

  /** @internal */
  onMeasured(): void {
    for (const joint of this.joints) joint.follow();
  }

  /** @internal */
  restoreStyles(): void {
    this.#undoDragStyles?.();
    this.#undoDragStyles = undefined;
  }

  /** @internal */
  hear(kind: number, record: RecordReader): void {
    if (kind === EventKind.grab) {
      this.#grabbed = true;
      this.emit("grab");
    }
    if (kind === EventKind.settle) this.emit("settle");
    if (kind === EventKind.snap) this.emit("snap");
    if (kind === EventKind.release) {
      const velocity = { x: record.read(), y: record.read() };
      this.#announceRelease(velocity, record.read() ? { x: record.read(), y: record.read() } : null);
    }
  }

  /** @internal */
  protected apply(settings: BodySettings, changed: Changed<BodySettings>): void {
    if (this.removed) return;
    const { tracked } = this;
    const { layout } = this.#host;
    const traced = settings.shape === "picture";
    if (traced && !hasPicture(this.element)) {
      throw new Error(
        `Body: shape is "picture", so its element must be an img, canvas or svg, not ${this.element.localName}`,
      );
    }
    this.#host.after(this.#host.core.configureBody(tracked.id, changed, settings));
    if (traced !== (tracked.picture !== null)) {
      const retrace = (): void => {
        tracked.forgetShape();
        layout.markDirty();
      };
      tracked.picture = traced ? new Picture(this.element, retrace) : null;
      retrace();
    }
    if (changed.draggable && !settings.draggable) this.#pointers.letGo((body) => body === this);
    if (settings.holdDelay > 0) this.#pointers.watchLongPresses();
    if ((changed.draggable ?? changed.dragAxis ?? changed.holdDelay) && (settings.draggable || this.#undoDragStyles)) {
      layout.watch.ignoring(() => {
        this.restoreStyles();
        if (settings.draggable) this.#lendDragStyles(settings);
      });
    }
  }

  #announceRelease(velocity: Point, dropPoint: Point | null): void {
    if (!this.#grabbed) return;
    this.#grabbed = false;
    this.emit("release", (type) => Object.assign(new Event(type), { velocity, dropPoint }));
  }

  #lendDragStyles({ dragAxis, holdDelay }: BodySettings): void {
    this.#undoDragStyles = StyleLoan.of(this.element).lendAll({
      "touch-action": holdDelay > 0 ? "manipulation" : TOUCH_ACTIONS[dragAxis],
      "-webkit-user-select": "none",
      "-webkit-touch-callout": "none",
    });
  }

  #command(command: object): void {
    if (!this.removed) this.#host.after(this.#host.core.command(this.tracked.id, command));
  }

  #read(): typeof AT_REST {
    this.flush();
    return this.removed ? AT_REST : this.#host.core.readBody(this.tracked.id);
  }
}
