// Cards, piles, gauges and the hand, as elements.

import { byId, coloured, make } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const FULL_ROW = 5;
let packInUse = "";

/** The whole pack comes as one file, whatever the hand holds. */
export async function loadPack(file) {
  if (file === packInUse) return;
  const response = await fetch(`/files/${file}`);
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  byId("pack").replaceChildren(sheet.documentElement);
  packInUse = file;
}

function symbol(kind, name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.classList.add(kind);
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${kind}-${name}`);
  return svg;
}

function card([code]) {
  const element = make("span.face", symbol("card", code), symbol("bold", code));
  element.dataset.card = code;
  return element;
}

function button(element, pile, ...words) {
  element.dataset.pile = pile;
  element.setAttribute("aria-label", words.filter(Boolean).join(", "));
  return element;
}

function pile(data) {
  const { cards, title, label, note, aside, sign } = data;
  const well = make("span.well", data.empty);
  const stack = make("span.stack", ...(cards.length ? cards.map(card) : [well]), note && make("span.note", note));
  const element = make(
    "button.pile",
    title && make("span.title", title),
    make("span.spot", stack, label && make("span.label", sign && symbol("sign", sign), make("span", label))),
    aside && make("span.aside", ...aside.map(([top]) => (top ? card(top) : make("span.well")))),
  );
  element.classList.toggle("past", Boolean(data.is_past));
  element.classList.toggle("to-play", Boolean(data.has_turn));
  return button(coloured(element, data.colour), data.pile, title, cards.at(-1)?.[1], label, note);
}

function gauge({ label, figure, goal, note, colour }) {
  const track = make("span.track");
  track.style.setProperty("--share", Math.min(1, figure / goal));
  const figures = make("span.figure", `${figure}`, make("small", `/${goal}`));
  return coloured(make("div.gauge", make("span.side", label), figures, track, make("span.about", note)), colour);
}

export function zone(items) {
  return items.map((item) => (item.pile ? pile(item) : gauge(item)));
}

/** A long hand is in two rows, which the style sheet joins when the phone lies on its side. */
export function hand({ pile, cards, pass }) {
  const held = cards.map((face) => button(make("button.held", card(face)), pile, face[1]));
  const upper = held.length > FULL_ROW ? held.splice(0, held.length >> 1) : [];
  const row = make("div.row", ...held, pass && make("button.action.pass", pass));
  return [upper.length && make("div.row", ...upper), row];
}
