import { PlacementState, type Pose, type RecordReader } from "./core.js";
import {
  isMirrored,
  ownTransform,
  splitValue,
  toPixels,
  transformVector,
  type BoxElement,
  type Point,
} from "./space.js";
import { StyleLoan } from "./style-loan.js";

const ZERO: Point = { x: 0, y: 0 };
/** What must follow the body at once, whatever `transition` says. */
const UNTRANSITIONED = ["translate", "rotate", "z-index"];

function withoutTransitions(style: CSSStyleDeclaration): Record<string, string> {
  const names = style.transitionProperty.split(", ");
  const [durations, delays] = [style.transitionDuration.split(", "), style.transitionDelay.split(", ")];
  const takesTime = [...durations, ...delays].some((time) => time !== "0s");
  if (!takesTime || !names.some((name) => name === "all" || UNTRANSITIONED.includes(name))) return {};
  // Of two entries for a property, the later counts.
  const extend = (times: string[]): string =>
    [...names.map((_, index) => times[index % times.length]), ...UNTRANSITIONED.map(() => "0s")].join();
  return {
    "transition-property": [...names, ...UNTRANSITIONED].join(),
    "transition-duration": extend(durations),
    "transition-delay": extend(delays),
  };
}

/** Text that is `display: inline` cannot be transformed. Its padding took no room in the line, and still takes none. */
function asInlineBlock(element: BoxElement, style: CSSStyleDeclaration): Record<string, string> {
  if (style.display !== "inline" || style.width !== "auto" || element instanceof HTMLImageElement) return {};
  return {
    display: "inline-block",
    "margin-top": `calc(0px - ${style.paddingTop} - ${style.borderTopWidth})`,
    "margin-bottom": `calc(0px - ${style.paddingBottom} - ${style.borderBottomWidth})`,
    "text-indent": "0",
  };
}

/** Draws an element away from its place in the layout, by its `translate` and `rotate`. */
export class Mover {
  /** Of its centre, in the world. */
  readonly shown: Pose = { x: 0, y: 0, radians: 0 };
  readonly #element: BoxElement;
  readonly #loan: StyleLoan;
  readonly #move: Pose = { x: 0, y: 0, radians: 0 };
  #state: number = PlacementState.atHome;
  #fromWorld: DOMMatrixReadOnly = new DOMMatrixReadOnly();
  #turnSign = 1;
  #arm = ZERO; // from its transform origin to its centre
  #ownTranslate: string[] | null = null;
  #ownRotate: string | null = null;
  #raised: Record<string, string> = {};
  #hasTransitions = false;
  #lower: (() => void) | undefined;
  #unprepare: (() => void) | undefined;

  constructor(element: BoxElement) {
    this.#element = element;
    this.#loan = StyleLoan.of(element);
  }

  get isLifted(): boolean {
    return this.#state === PlacementState.lifted;
  }

  /** Reads what keeps it from being moved, and returns the function that changes that. */
  prepare(): () => void {
    const style = getComputedStyle(this.#element);
    const styles = { ...withoutTransitions(style), ...asInlineBlock(this.#element, style) };
    this.#hasTransitions = "transition-property" in styles;
    return () => {
      this.#unprepare = this.#loan.lendAll(styles);
    };
  }

  /** Puts it in its layout, until the next `write()`. */
  suspend(): void {
    this.#loan.giveBack("translate");
    this.#loan.giveBack("rotate");
    this.#lower?.();
    this.#lower = undefined;
  }

  /** Has the browser see it suspended while it has no transitions. Otherwise it would glide home afterwards. */
  settleStyle(): void {
    if (this.#hasTransitions) getComputedStyle(this.#element).getPropertyValue("translate");
  }

  unprepare(): void {
    this.#unprepare?.();
    this.#unprepare = undefined;
  }

  /** While it is suspended. `toWorld` turns and scales the px of its `translate` into the world's. */
  measure(style: CSSStyleDeclaration, size: Point, toWorld: DOMMatrixReadOnly): void {
    this.#fromWorld = toWorld.inverse();
    this.#turnSign = isMirrored(toWorld) ? -1 : 1;
    const [originX = "", originY = ""] = splitValue(style.transformOrigin);
    const center = { x: size.x / 2 - toPixels(originX, size.x), y: size.y / 2 - toPixels(originY, size.y) };
    this.#arm = ownTransform(style)?.transformPoint(center) ?? center;
    this.#ownTranslate = style.translate === "none" ? null : splitValue(style.translate);
    this.#ownRotate = style.rotate === "none" || style.rotate.includes(" ") ? null : style.rotate;
    // Above the rest of its world, but not above the page's dialogs.
    this.#raised = style.zIndex === "auto" ? { "z-index": "1" } : {};
    if (style.position === "static") {
      Object.assign(this.#raised, { position: "relative", top: "auto", right: "auto", bottom: "auto", left: "auto" });
    }
  }

  /** Takes the rest of a placement. */
  read(record: RecordReader): void {
    this.#state = record.read();
    this.shown.x = record.read();
    this.shown.y = record.read();
    this.shown.radians = record.read();
    this.#move.x = record.read();
    this.#move.y = record.read();
    this.#move.radians = record.read();
  }

  write(): void {
    if (this.#state === PlacementState.atHome) {
      this.suspend();
      return;
    }
    if (this.isLifted) this.#lower ??= this.#loan.lendAll(this.#raised);
    const turn = this.#turnSign * this.#move.radians;
    const [cosine, sine] = [Math.cos(turn), Math.sin(turn)];
    const arm = this.#arm;
    const shift = transformVector(this.#fromWorld, this.#move);
    const x = `${(shift.x + arm.x - (cosine * arm.x - sine * arm.y)).toFixed(3)}px`;
    const y = `${(shift.y + arm.y - (sine * arm.x + cosine * arm.y)).toFixed(3)}px`;
    const own = this.#ownTranslate;
    this.#loan.lend("translate", own ? `calc(${own[0] ?? "0px"} + ${x}) calc(${own[1] ?? "0px"} + ${y})` : `${x} ${y}`);
    const angle = `${turn.toFixed(5)}rad`;
    this.#loan.lend("rotate", this.#ownRotate ? `calc(${this.#ownRotate} + ${angle})` : angle);
  }
}
