// Making elements. Words only ever go in as text nodes, so a name can't become markup.

import { settlingNewButtons } from "./taps.js";

export const byId = (id) => document.getElementById(id);

/** `make("p.note.quiet", "words", child)`. Children that are empty or false are left out. */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

/** Sets attributes, leaving out those that are null or undefined. */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
  }
  return element;
}

/** A live region speaks whenever it is written to, so the same words are not written twice. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** `action` names what a tap does, and `argument` goes with it. */
export function button(kind, action, argument, ...children) {
  const attributes = { "data-action": action, "data-argument": argument, "data-key": `${action} ${argument}` };
  return set(make(`button.${kind}`, ...children), attributes);
}

export function coloured(element, colour) {
  if (colour) element.style.setProperty("--colour", colour);
  return element;
}

export function picture(file) {
  return Object.assign(make("img"), { src: `/files/${file}`, alt: "" });
}

export function portrait({ initial, portrait, colour }) {
  const element = make("span.portrait", portrait ? picture(`${portrait}.svg`) : initial);
  return set(coloured(element, colour), { "aria-hidden": true });
}

const drawn = new WeakMap();

/** Refills `parent` only if `data` has changed, so that what is under a finger stays there. */
export function fill(parent, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(parent) === text) return;
  drawn.set(parent, text);
  settlingNewButtons(parent, () => parent.replaceChildren(...draw(data).filter(Boolean)));
}

/** If `redraw` removes what has the focus, that goes to its replacement, or else to what `fallback` returns. */
export function keepingFocus(redraw, fallback) {
  const was = document.activeElement;
  redraw();
  if (was === document.body || (was.isConnected && !was.closest("[hidden], dialog:not([open])"))) return;
  const isReplacement = (other) => other.dataset.key === was.dataset.key && other.offsetParent;
  ([...document.querySelectorAll("[data-key]")].find(isReplacement) ?? fallback()).focus({ preventScroll: true });
}
