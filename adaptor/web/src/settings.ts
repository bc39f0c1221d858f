import { Emitter } from "./events.js";

/** The names of the settings that changed. */
export type Changed<Settings> = Partial<Record<keyof Settings, true>>;

/** A copy that cannot be edited, so that `world.gravity.y = 5` throws where it would otherwise do nothing. */
function freeze(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return Object.freeze(value.map(freeze));
  const { x, y } = value as Record<string, unknown>;
  return Object.freeze({ x, y });
}

/** Holds settings, which the core checks. */
export abstract class Configurable<Settings extends object, Events> extends Emitter<Events> {
  readonly #kind: string;
  #settings: Settings;

  /** @internal */
  constructor(kind: string, defaults: Settings) {
    super();
    this.#kind = kind;
    this.#settings = defaults;
  }

  /** Changes several settings at once. If one is refused, none changes. */
  set(changes: Partial<Settings>): void {
    const next = { ...this.#settings };
    const changed: Changed<Settings> = {};
    for (const [name, value] of Object.entries(changes)) {
      if (!Object.hasOwn(next, name)) {
        throw new Error(
          `${this.#kind}: "${name}" is not one of its settings, which are ${Object.keys(next).join(", ")}`,
        );
      }
      if (value !== undefined) {
        Object.assign(next, { [name]: freeze(value) });
        changed[name as keyof Settings] = true;
      }
    }
    try {
      this.apply(next, changed);
    } catch (error) {
      this.apply(this.#settings, changed);
      throw error;
    }
    this.#settings = next;
  }

  /** @internal */
  get settings(): Readonly<Settings> {
    return this.#settings;
  }

  /** @internal */
  protected abstract apply(settings: Settings, changed: Changed<Settings>): void;
}

/** A base class on which each setting is a property. */
export function withSettings<Settings extends object, Events>(kind: string, defaults: Settings) {
  abstract class Base extends Configurable<Settings, Events> {
    constructor() {
      super(kind, defaults);
    }
  }
  for (const [name, value] of Object.entries(defaults)) {
    Object.freeze(value);
    Object.defineProperty(Base.prototype, name, {
      get(this: Base) {
        return this.settings[name as keyof Settings];
      },
      set(this: Base, given: unknown) {
        this.set({ [name]: given } as Partial<Settings>);
      },
    });
  }
  return Base as abstract new () => Configurable<Settings, Events> & Settings;
}
