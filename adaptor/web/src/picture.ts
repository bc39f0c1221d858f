import { splitValue, toPixels, type BoxElement, type Point } from "./space.js";

/** Either way. Up to that, a picture is traced with two pixels for each px. */
const MOST_PIXELS = 1024;
/** What a style sheet may have done to the outline of an inline SVG picture. */
const SVG_STYLES = ["display", "fill", "fill-rule", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"];

export interface Alpha {
  readonly values: Uint8Array;
  readonly columns: number;
  readonly rows: number;
}

export function hasPicture(element: Element): boolean {
  return [HTMLImageElement, HTMLCanvasElement, SVGSVGElement].some((type) => element instanceof type);
}

/** An inline SVG picture as a file that needs nothing from the page. */
function toDataUrl(svg: SVGSVGElement, size: Point): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((part, index) => {
    const style = getComputedStyle(part);
    if (index === 0) copy.removeAttribute("style");
    for (const name of SVG_STYLES) copies[index]?.style.setProperty(name, style.getPropertyValue(name));
  });
  const definitions = copy.appendChild(document.createElementNS(svg.namespaceURI, "defs"));
  for (const use of svg.querySelectorAll("use")) {
    const used = (svg.getRootNode() as Document).getElementById(use.href.baseVal.slice(1));
    if (used && !svg.contains(used)) definitions.append(used.cloneNode(true));
  }
  copy.setAttribute("width", String(size.x));
  copy.setAttribute("height", String(size.y));
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}

/** Where `object-fit` and `object-position` put a picture of that size in `content`. */
function fit(natural: Point, content: DOMRect, style: CSSStyleDeclaration): DOMRect {
  const across = content.width / natural.x;
  const down = content.height / natural.y;
  const scales: Record<string, number> = {
    contain: Math.min(across, down),
    cover: Math.max(across, down),
    none: 1,
    "scale-down": Math.min(across, down, 1),
  };
  const width = natural.x * (scales[style.objectFit] ?? across);
  const height = natural.y * (scales[style.objectFit] ?? down);
  const [x = "", y = ""] = splitValue(style.objectPosition);
  const left = content.x + toPixels(x, content.width - width);
  return new DOMRect(left, content.y + toPixels(y, content.height - height), width, height);
}

/** What an `img`, a `canvas` or an `svg` shows. */
export class Picture {
  readonly #element: BoxElement;
  readonly #onLoad: () => void;
  #svgImage: HTMLImageElement | undefined;

  /** `onLoad` is called when `draw()` has more to give. An `img` says so by its own events. */
  constructor(element: BoxElement, onLoad: () => void) {
    this.#element = element;
    this.#onLoad = onLoad;
  }

  /** Its border box, of `size` px with those corners. Null while it loads; throws if it cannot be read. */
  draw(size: Point, radii: readonly Point[], mirrored: boolean): Alpha | null {
    const style = getComputedStyle(this.#element);
    const inset = (side: string): number =>
      parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      parseFloat(style.getPropertyValue(`padding-${side}`));
    const [left, top] = [inset("left"), inset("top")];
    const content = new DOMRect(left, top, size.x - left - inset("right"), size.y - top - inset("bottom"));
    const source = this.#findSource({ x: content.width, y: content.height });
    const isImage = source instanceof HTMLImageElement;
    if (isImage && !source.complete) return null;
    const natural = isImage
      ? { x: source.naturalWidth, y: source.naturalHeight }
      : { x: source.width, y: source.height };

    const columns = Math.min(Math.ceil(2 * size.x), MOST_PIXELS);
    const rows = Math.min(Math.ceil(2 * size.y), MOST_PIXELS);
    const context = new OffscreenCanvas(columns, rows).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("there is no canvas to draw it on");
    context.setTransform(((mirrored ? -1 : 1) * columns) / size.x, 0, 0, rows / size.y, mirrored ? columns : 0, 0);
    context.roundRect(0, 0, size.x, size.y, [...radii]);
    context.clip();
    context.beginPath();
    context.rect(content.x, content.y, content.width, content.height);
    context.clip();
    const painted = natural.x > 0 && natural.y > 0 ? fit(natural, content, style) : content;
    context.drawImage(source, painted.x, painted.y, painted.width, painted.height);
    const { data } = context.getImageData(0, 0, columns, rows);
    return { values: new Uint8Array(columns * rows).map((_, index) => data[4 * index + 3] ?? 0), columns, rows };
  }

  #findSource(size: Point): HTMLImageElement | HTMLCanvasElement {
    if (!(this.#element instanceof SVGSVGElement)) return this.#element as HTMLImageElement | HTMLCanvasElement;
    const url = toDataUrl(this.#element, size);
    if (this.#svgImage?.src !== url) {
      this.#svgImage = Object.assign(new Image(), { onload: this.#onLoad, onerror: this.#onLoad, src: url });
    }
    return this.#svgImage;
  }
}
