// The WebAssembly module, and the records that it writes: see native/records.h.
import createModule, { type MainModule } from "./dali-dynamics.js";

export type { MainModule as CoreModule, World as Core, ElementLayout, Pose } from "./dali-dynamics.js";

let loading: Promise<MainModule> | undefined;

export function loadCore(): Promise<MainModule> {
  loading ??= createModule().catch((error: unknown) => {
    loading = undefined; // the network may be back for the next call
    throw error;
  });
  return loading;
}

/** Throws if a call of the core returned a message. */
export function check(message: string): void {
  if (message) throw new Error(message);
}

export const EventKind = { collision: 0, grab: 1, release: 2, settle: 3, snap: 4, break: 5 } as const;
export const EVENT_SIZE = 11;

export const PlacementState = { atHome: 0, moved: 1, lifted: 2 } as const;
export const PLACEMENT_SIZE = 8;

/** Reads the numbers of one record after another. */
export class RecordReader {
  readonly #numbers: Float64Array;
  readonly #size: number;
  #start: number;
  #next = 0;

  constructor(numbers: Float64Array, size: number) {
    this.#numbers = numbers;
    this.#size = size;
    this.#start = -size;
  }

  /** False after the last one. */
  nextRecord(): boolean {
    this.#next = this.#start += this.#size;
    return this.#start < this.#numbers.length;
  }

  read(): number {
    return this.#numbers[this.#next++] ?? NaN;
  }
}
