// Making elements. Words only ever go in as text nodes, so a name can't become markup.

import { settlingNewButtons } from "./taps.js";

/**
 * Returns an element that the page is known to have.
 * @type {(selector: string, within?: ParentNode) => HTMLElement}
 */
export function one(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => one(`#${id}`);

/** @type {(target: EventTarget | null | undefined, selector: string) => HTMLElement | null} */
export const closest = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => (child && typeof child !== "number" ? [child] : []));

/**
 * `make("p.note.quiet", "words", child)`. Children that are empty or false are left out.
 * @type {(kind: string, ...children: Child[]) => HTMLElement}
 */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

/**
 * Sets attributes, leaving out those that are null or undefined.
 * @type {<E extends Element>(element: E, attributes: Attributes) => E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
  return element;
}

/**
 * A live region speaks whenever it is written to, so the same words are not written twice.
 * @type {(element: Element, text: string) => void}
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * `action` names what a tap does, and `argument` goes with it.
 * @type {(kind: string, action: string, argument: string | null, ...children: Child[]) => HTMLElement}
 */
export function button(kind, action, argument, ...children) {
  const attributes = { "data-action": action, "data-argument": argument, "data-key": `${action} ${argument}` };
  return set(make(`button.${kind}`, ...children), attributes);
}

/** @type {(element: HTMLElement, colour?: string) => HTMLElement} */
export function coloured(element, colour) {
  if (colour) element.style.setProperty("--colour", colour);
  return element;
}

/** @type {(file: string) => HTMLElement} */
export function picture(file) {
  return Object.assign(make("img"), { src: `/files/${file}`, alt: "" });
}

/** @type {(person: Partial<Wire.Person>) => HTMLElement} */
export function portrait({ initial, portrait: file, colour }) {
  const element = make("span.portrait", file ? picture(`${file}.svg`) : initial);
  return set(coloured(element, colour), { "aria-hidden": true });
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Refills `parent` only if `data` has changed, so that what is under a finger stays there.
 * @type {<Data>(parent: Element, data: Data, draw: (data: Data) => Child[]) => void}
 */
export function fill(parent, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(parent) === text) return;
  drawn.set(parent, text);
  settlingNewButtons(parent, () => parent.replaceChildren(...present(draw(data))));
}

/**
 * If `redraw` removes what has the focus, that goes to its replacement, or else to what `fallback` returns.
 * @type {(redraw: () => void, fallback: () => HTMLElement) => void}
 */
export function keepingFocus(redraw, fallback) {
  const was = document.activeElement;
  redraw();
  if (!(was instanceof HTMLElement) || was === document.body) return;
  if (was.isConnected && !was.closest("[hidden], dialog:not([open])")) return;
  const replacement = all("[data-key]").find((other) => other.dataset.key === was.dataset.key && other.offsetParent);
  (replacement ?? fallback()).focus({ preventScroll: true });
}
