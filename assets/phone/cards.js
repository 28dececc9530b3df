// Cards, piles, gauges and the hand, as elements.

import { all, byId, coloured, fill, make, set } from "./dom.js";
import { icon } from "./icons.js";

const SVG = "http://www.w3.org/2000/svg";
const FULL_ROW = 5;
let packInUse = "";

/**
 * The whole pack comes as one file, whatever the hand holds.
 * @type {(file: string) => Promise<void>}
 */
export async function loadPack(file) {
  if (file === packInUse) return;
  const response = await fetch(`/files/${file}`);
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  byId("pack").replaceChildren(sheet.documentElement);
  packInUse = file;
}

/** @type {(kind: string, name: string) => SVGElement} */
function symbol(kind, name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.classList.add(kind);
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${kind}-${name}`);
  return set(svg, { "aria-hidden": true });
}

/** @type {(face: Wire.Face) => HTMLElement} */
export function card([code]) {
  return set(make("span.face", symbol("card", code), symbol("bold", code)), { "data-card": code });
}

/**
 * A card where there is room only for its rank.
 * @type {(face: Wire.Face) => HTMLElement}
 */
function rank([code]) {
  const [label, suit] = code === "JK" ? ["★", ""] : [code[0].replace("T", "10"), code[1]];
  return set(make("span.rank", label, suit && symbol("sign", suit)), { "data-rank": label, "data-suit": suit });
}

/** @type {(stack: [Wire.Face | null, number]) => HTMLElement} */
function smallStack([top, depth]) {
  const shown = top ? [card(top), rank(top)] : [make("span.well")];
  return make("span.small-stack", make("span.top", ...shown), make("span.depth", `${depth || ""}`));
}

/** @type {(owner: Wire.Owner) => HTMLElement} */
function ownerLine({ seat, hand_size, badge }) {
  const clock = set(make("span.seat-clock"), { "data-seat": seat });
  const hand = hand_size !== null && make("span.hand-size", icon("hand"), `${hand_size}`);
  return make("span.owner", hand, badge && make("b", badge), clock);
}

/** @type {(pile: Omit<Wire.Pile, "opens">) => Child[]} */
function plate({ cards, title, label, note, aside, sign, empty, owner }) {
  const buried = cards.length > 1 && make("span.buried", ...cards.slice(0, -1).map(rank));
  const shown = cards.length ? cards.map(card) : [make("span.well", empty)];
  const element = make(
    "span.plate",
    title && make("span.title", title),
    make("span.spot", make("span.stack", buried, ...shown, note && make("span.note", note))),
    label && make("span.label", sign && symbol("sign", sign), make("span", label)),
    aside.length && make("span.aside", ...aside.map(smallStack)),
    owner && ownerLine(owner),
  );
  return [set(element, { "aria-hidden": true })];
}

/** @type {(element: HTMLElement, pile: Wire.Pile) => void} */
function drawPile(element, { opens, ...data }) {
  const name = data.name || [data.title, data.cards.at(-1)?.[1], data.label, data.note].filter(Boolean).join(", ");
  const role = data.is_static ? "img" : null;
  set(element, { role, "data-pile": data.pile, "data-key": data.pile, "data-name": name, "aria-label": name });
  element.classList.toggle("past", data.is_past);
  element.classList.toggle("to-play", Boolean(data.owner?.has_turn));
  fill(coloured(element, data.colour), data, plate);
}

/** @type {(element: HTMLElement, data: Wire.Gauge) => void} */
function drawGauge(element, data) {
  set(coloured(element, data.colour), { role: "img", "aria-label": data.name });
  fill(element, data, ({ label, figure, goal, note }) => {
    const track = make("span.track");
    track.style.setProperty("--share", `${Math.min(1, figure / goal)}`);
    const figures = make("span.figure", `${figure}`, make("small", `/${goal}`));
    return [make("span.side", label), figures, track, make("span.about", note)];
  });
}

/** @type {(element: HTMLElement, data: Wire.OpenHand) => void} */
function drawOpenHand(element, data) {
  set(coloured(element, data.colour), { role: "img", "aria-label": data.name });
  fill(element, data, ({ label, cards }) => [
    make("span.side", label),
    make("span.open-cards", ...cards.map((face) => make("span.open-card", card(face), rank(face)))),
  ]);
}

/** @type {(item: ZoneItem) => string} */
function kindOf(item) {
  if (item.type === "pile") return item.is_static ? "div.pile" : "button.pile";
  return { fact: "span.fact", gauge: "div.gauge", open_hand: "div.open-hand" }[item.type];
}

/**
 * Each item keeps its element from page to page, so that a finger or a screen reader on it stays there.
 * @type {(zone: HTMLElement, items: ZoneItem[]) => void}
 */
export function drawZone(zone, items) {
  fill(zone, items.map(kindOf), (kinds) => kinds.map((kind) => make(kind)));
  all(":scope > *", zone).forEach((element, i) => {
    const item = items[i];
    if (item.type === "pile") drawPile(element, item);
    else if (item.type === "fact") element.textContent = item.fact;
    else if (item.type === "open_hand") drawOpenHand(element, item);
    else drawGauge(element, item);
  });
}

/**
 * A long hand is in two rows, which the style sheet joins when the phone lies on its side.
 * @type {(hand: Wire.Hand & { pass: string }) => Child[]}
 */
export function hand({ pile, cards, pass }) {
  const held = cards.map((face) =>
    set(make("button.held", card(face)), { "data-pile": pile, "data-key": `${pile} ${face[0]}`, "data-name": face[1] }),
  );
  const upper = held.length > FULL_ROW ? held.splice(0, held.length >> 1) : [];
  const row = make("div.row", ...held, pass && make("button.action.pass", pass));
  return [upper.length && make("div.row", ...upper), row];
}
