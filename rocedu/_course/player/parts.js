// What the player and the quiz share.

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, properties?: object, ...children: (Node | string)[]) => HTMLElementTagNameMap[K]} */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * The numbers that a typed text may mean. "2,000" has two readings. "0,5", "1/2" and "50%" have one.
 * @type {(typed: string) => number[]}
 */
export function readings(typed) {
  const text = typed.trim().replace("−", "-");
  const fraction = text.match(/^([^/]+)\/([^/]+)$/);
  if (fraction) return [readings(fraction[1])[0] / readings(fraction[2])[0]].filter(Number.isFinite);
  const plain = text.replace(/\s*%$/, "e-2");
  if (!/^[-+\d.,e]+$/i.test(plain)) return [];
  const hasThousands = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  const thousands = hasThousands ? [Number(plain.replaceAll(",", ""))] : [];
  return [...thousands, Number(plain.replace(",", "."))].filter(Number.isFinite);
}

/** A phone's keypad has no minus and no letters. @param {number[]} numbers that may be typed */
export const keypadFor = (numbers) => (numbers.every((each) => each >= 0) ? "decimal" : "text");

/**
 * Keep Jupyter's shortcuts away from what is typed in `host`, but for saving, running and leaving.
 * Notebook 7 looks at a key before its target does. Call the result to stop.
 * @type {(host: HTMLElement) => () => void}
 */
export function keepKeys(host) {
  /** @param {KeyboardEvent} event */
  function isOurs({ key, shiftKey, ctrlKey, metaKey }) {
    const isHeld = ctrlKey || metaKey;
    const runs = key === "Enter" && (shiftKey || isHeld);
    return !(runs || key === "Escape" || (key === "s" && isHeld));
  }
  /** @param {KeyboardEvent} event */
  function decide(event) {
    const target = /** @type {Element} */ (event.target);
    if (host.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));
  }
  addEventListener("keydown", decide, true);
  host.addEventListener("keydown", (event) => isOurs(event) && event.stopPropagation());
  return () => removeEventListener("keydown", decide, true);
}
