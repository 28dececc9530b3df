// Making elements. Words only ever go in as text nodes, so a name can't become markup.

export const byId = (id) => document.getElementById(id);

/** `make("p.note.quiet", "words", child)`. Children that are empty or false are left out. */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

export function coloured(element, colour) {
  if (colour) element.style.setProperty("--colour", colour);
  return element;
}

export function picture(file) {
  return Object.assign(make("img"), { src: `/files/${file}`, alt: "" });
}

export function portrait({ initial, portrait, colour }) {
  return coloured(make("span.portrait", portrait ? picture(`${portrait}.svg`) : initial), colour);
}

const drawn = new WeakMap();

/** Refills `parent` only if `data` has changed, so that what is under a finger stays there. */
export function fill(parent, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(parent) === text) return;
  drawn.set(parent, text);
  parent.replaceChildren(...draw(data).filter(Boolean));
}
