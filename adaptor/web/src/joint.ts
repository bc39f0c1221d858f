import type { Body } from "./body.js";
import type { Host } from "./host.js";
import { withSettings, type Changed } from "./settings.js";
import type { Point } from "./space.js";

/** Positive values move or turn B. `type`, `axis`, `duration` and `bounce` cannot change once the joint is made. */
export interface JointSettings {
  /** Default: "hinge". */
  readonly type: "hinge" | "weld" | "slider" | "rope" | "spring" | "wheel";
  /** The line of a slider or a wheel. Default: along x for a slider, and along y for a wheel. */
  readonly axis: Point | null;
  /** The period in ms of a spring, or of a wheel's suspension. Default: 500. */
  readonly duration: number;
  /** Of that spring, from -1 to 1. Default: 0. */
  readonly bounce: number;
  /** From the top left corner of A. A hinge or a weld needs only one anchor. Default: the centre. */
  anchorA: Point | null;
  /** The same for B. */
  anchorB: Point | null;
  /** Of a rope or a spring, in px. Default: the distance between the anchors. */
  length: number | null;
  /** In degrees for a hinge, and in px for a slider or a wheel. Default: no limit. */
  lower: number;
  upper: number;
  /** In degrees a second, or for a slider in px/s. Default: 0. */
  motorVelocity: number;
  /** The most that the motor may use, in N·m, or for a slider in N. Default: 0, which is off. */
  motorForce: number;
  /** In N. Default: `Infinity`. */
  breakingForce: number;
  /** Whether the two collide with each other. Default: false. */
  collides: boolean;
}

/** Its settings and its bodies. Where one body is left out, that end is fixed to the world. */
export type JointOptions = Partial<JointSettings & { bodyA: Body | null; bodyB: Body | null }>;

export interface JointEvents {
  /** Its force went past `breakingForce`, and it was removed. */
  break: Event;
}

const DEFAULTS: JointSettings = {
  type: "hinge",
  axis: null,
  duration: 500,
  bounce: 0,
  anchorA: null,
  anchorB: null,
  length: null,
  lower: -Infinity,
  upper: Infinity,
  motorVelocity: 0,
  motorForce: 0,
  breakingForce: Infinity,
  collides: false,
};
const FIXED = ["type", "axis", "duration", "bounce"] as const;
const INACTIVE = { degrees: 0, travel: 0, forceX: 0, forceY: 0, active: false };

/** It is made from the poses that its bodies have when both are first simulated. */
export class Joint extends withSettings<JointSettings, JointEvents>("Joint", DEFAULTS) {
  readonly bodyA: Body | null;
  readonly bodyB: Body | null;
  readonly #host: Host;
  readonly #id: number;
  readonly #ends: readonly [number, number];
  #made = false;

  /** @internal */
  constructor(host: Host, { bodyA = null, bodyB = null, ...settings }: JointOptions) {
    super();
    this.bodyA = bodyA;
    this.bodyB = bodyB;
    this.#host = host;
    this.#id = host.nextId();
    this.#ends = [bodyA?.tracked.id ?? 0, bodyB?.tracked.id ?? 0];
    host.members.set(this.#id, this);
    try {
      this.set(settings);
    } catch (error) {
      this.remove();
      throw error;
    }
    this.#made = true;
    for (const body of [bodyA, bodyB]) body?.joints.add(this);
  }

  /** Whether it holds now. */
  get active(): boolean {
    return this.#read().active;
  }

  /** How many degrees B has turned since the joint was made. */
  get angle(): number {
    return this.#read().degrees;
  }

  /** How many px a slider or a wheel has gone. */
  get travel(): number {
    return this.#read().travel;
  }

  /** On B, in N. */
  get force(): Point {
    const { forceX, forceY } = this.#read();
    return { x: forceX, y: forceY };
  }

  remove(): void {
    for (const body of [this.bodyA, this.bodyB]) body?.joints.delete(this);
    if (this.#host.members.delete(this.#id)) this.#host.after(this.#host.core.remove(this.#id));
  }

  /** @internal */
  hear(): void {
    this.remove();
    this.emit("break");
  }

  /** @internal Its anchors are measured from corners, which move when a body is resized. */
  follow(): void {
    this.apply(this.settings, {});
  }

  /** @internal */
  protected apply(settings: JointSettings, changed: Changed<JointSettings>): void {
    const fixed = FIXED.find((name) => this.#made && changed[name] && settings[name] !== this.settings[name]);
    if (fixed) throw new Error(`Joint: its ${fixed} cannot change. Remove the joint, and add another.`);
    if (!this.#host.members.has(this.#id)) return;
    this.#host.after(this.#host.core.configureJoint(this.#id, ...this.#ends, settings));
  }

  #read(): typeof INACTIVE {
    return this.#host.members.has(this.#id) ? this.#host.core.readJoint(this.#id) : INACTIVE;
  }
}
