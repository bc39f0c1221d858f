/** What the first frame after a rest advances by, since that rest is not for the world to catch up on. */
const FIRST_FRAME_SECONDS = 1 / 60;

/** Calls back once for each frame that is asked for, with the seconds since the last. */
export class Clock {
  readonly #onFrame: (seconds: number) => void;
  #frame = 0;
  #alarm = 0;
  #lastTime: number | undefined;

  constructor(onFrame: (seconds: number) => void) {
    this.#onFrame = onFrame;
  }

  /** With `Infinity` it stops. */
  requestIn(seconds: number): void {
    if (seconds === 0 && this.#frame !== 0) return;
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#alarm);
    this.#frame = 0;
    if (seconds === 0) {
      this.#frame = requestAnimationFrame((time) => {
        const elapsed = this.#lastTime === undefined ? FIRST_FRAME_SECONDS : (time - this.#lastTime) / 1000;
        this.#frame = 0;
        this.#lastTime = time;
        this.#onFrame(Math.max(elapsed, 0));
      });
    } else if (seconds < Infinity) {
      this.#alarm = setTimeout(() => {
        this.requestIn(0);
      }, 1000 * seconds);
    } else {
      this.#lastTime = undefined;
    }
  }
}
