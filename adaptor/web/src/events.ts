import type { Body } from "./body.js";
import type { Point } from "./space.js";

/** An `EventTarget` whose events have types, and which makes none that nobody listens for. */
export class Emitter<Events> extends EventTarget {
  #heard: Set<string> | undefined;

  override addEventListener<Type extends keyof Events & string>(
    type: Type,
    listener: (event: Events[Type]) => void,
    options?: AddEventListenerOptions,
  ): void;
  override addEventListener(type: string, listener: EventListenerObject | null, options?: boolean): void;
  override addEventListener(type: string, listener: unknown, options?: AddEventListenerOptions | boolean): void {
    (this.#heard ??= new Set()).add(type);
    super.addEventListener(type, listener as EventListener, options);
  }

  override removeEventListener<Type extends keyof Events & string>(
    type: Type,
    listener: (event: Events[Type]) => void,
  ): void;
  override removeEventListener(type: string, listener: EventListenerObject | null, options?: boolean): void;
  override removeEventListener(type: string, listener: unknown, options?: boolean): void {
    super.removeEventListener(type, listener as EventListener, options);
  }

  /** @internal */
  emit(type: keyof Events & string, make: (type: string) => Event = (name) => new Event(name)): void {
    if (this.#heard?.has(type)) this.dispatchEvent(make(type));
  }
}

export interface Collision {
  /** In a body's own event, that body. */
  readonly body: Body;
  /** Null for the walls. */
  readonly other: Body | null;
  /** In N. It is above 0 at a start, and 0 at an end. */
  readonly impactForce: number;
  /** In N·s. */
  readonly impulse: number;
  /** The closing speed before the hit, in px/s. */
  readonly impactSpeed: number;
  /** Where they touch, or last touched. */
  readonly point: Point;
  /** The direction from `other` to `body`. */
  readonly normal: Point;
  /** Whether one is a sensor to the other. */
  readonly sensor: boolean;
}

export type CollisionEvent = Event & Collision;

export type ReleaseEvent = Event & {
  /** Of the throw, in px/s. It is 0 after a click, and if the drag was cancelled. */
  readonly velocity: Point;
  /** Where the pointer lifted, in the world. It is null after a click, and if the drag was cancelled. */
  readonly dropPoint: Point | null;
};
