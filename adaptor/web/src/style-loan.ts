type Styled = Element & ElementCSSInlineStyle;

interface Loan {
  value: string;
  priority: string;
}

const loans = new WeakMap<Element, StyleLoan>();

/** Writes inline styles on an element, and puts back what was there. What the page has written since stays. */
export class StyleLoan {
  readonly #element: Styled;
  readonly #properties = new Map<string, Loan>();
  #attribute: string | null = null;
  #cssText = "";

  static of(element: Element): StyleLoan {
    const loan = loans.get(element) ?? new StyleLoan(element as Styled);
    loans.set(element, loan);
    return loan;
  }

  private constructor(element: Styled) {
    this.#element = element;
  }

  /** Returns the function that undoes it. */
  lendAll(values: Record<string, string>): () => void {
    for (const [name, value] of Object.entries(values)) this.lend(name, value);
    return () => {
      for (const name of Object.keys(values)) this.giveBack(name);
    };
  }

  /** The value is `!important`, so that no rule or animation overrides it. */
  lend(name: string, value: string): void {
    const { style } = this.#element;
    if (!this.#properties.has(name)) {
      if (this.#properties.size === 0) {
        this.#attribute = this.#element.getAttribute("style");
        this.#cssText = style.cssText;
      }
      this.#properties.set(name, { value: style.getPropertyValue(name), priority: style.getPropertyPriority(name) });
    }
    style.setProperty(name, value, "important");
  }

  giveBack(name: string): void {
    const loan = this.#properties.get(name);
    if (!loan) return;
    const { style } = this.#element;
    const isStillOurs = style.getPropertyPriority(name) === "important";
    if (isStillOurs) style.setProperty(name, loan.value, loan.priority);
    this.#properties.delete(name);
    if (this.#properties.size > 0 || style.cssText !== this.#cssText) return;
    if (this.#element.getAttribute("style") === this.#attribute) return;
    if (this.#attribute === null) this.#element.removeAttribute("style");
    else this.#element.setAttribute("style", this.#attribute);
  }
}
