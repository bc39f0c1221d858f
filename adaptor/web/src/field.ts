import type { Host } from "./host.js";
import { withSettings } from "./settings.js";
import type { Point } from "./space.js";

export interface FieldSettings {
  /** Default: "radial". */
  type: "radial" | "linear" | "spring" | "drag" | "manyBody" | "noise" | "turbulence";
  /** Of a radial, linear, many-body or noise field, in px/s². A negative one pushes away. Default: 1000. */
  acceleration: number;
  /** Of a linear field. Default: along x. */
  direction: Point;
  /** Of drag in 1/s, or of turbulence in degrees a second. Default: 1. */
  rate: number;
  /** The period of a spring field, in ms. Default: 1000. */
  duration: number;
  /** Of that spring, from -1 to 1. Default: 0. */
  bounce: number;
  /** Of the pattern of noise or turbulence, in px. Default: 100. */
  size: number;
  /** How fast that pattern changes, in 1/s. Default: 0. */
  changeRate: number;
  /** Default: the centre of the world, which it follows. */
  position: Point | null;
  /** It acts only within this many px of its position. Default: 0, which is everywhere. */
  radius: number;
  /** It weakens as the distance to this power. Default: the type's own. */
  falloff: number | null;
  /** Within this many px of its position it grows no stronger. Default: 20. */
  coreRadius: number;
  /** Multiplies its effect. Default: 1. */
  strength: number;
  /** The collision groups that it acts on. Default: all. */
  mask: number;
  /** Default: true. */
  enabled: boolean;
}

const DEFAULTS: FieldSettings = {
  type: "radial",
  acceleration: 1000,
  direction: { x: 1, y: 0 },
  rate: 1,
  duration: 1000,
  bounce: 0,
  size: 100,
  changeRate: 0,
  position: null,
  radius: 0,
  falloff: null,
  coreRadius: 20,
  strength: 1,
  mask: 0xffffffff,
  enabled: true,
};

/** Accelerates the loose bodies of a world. */
export class Field extends withSettings<FieldSettings, object>("Field", DEFAULTS) {
  readonly #host: Host;
  readonly #id: number;

  /** @internal */
  constructor(host: Host, settings: Partial<FieldSettings>) {
    super();
    this.#host = host;
    this.#id = host.nextId();
    host.members.set(this.#id, this);
    try {
      this.set(settings);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  remove(): void {
    if (this.#host.members.delete(this.#id)) this.#host.after(this.#host.core.remove(this.#id));
  }

  /** @internal */
  onWorldResized(): void {
    if (!this.position) this.apply(this.settings);
  }

  /** @internal */
  protected apply(settings: FieldSettings): void {
    if (this.#host.members.has(this.#id)) this.#host.after(this.#host.core.configureField(this.#id, settings));
  }
}
