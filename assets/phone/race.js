// A race: the count of three, a hand whose cards keep their places, a rest, and word of being beaten to a pile.

import { card } from "./cards.js";
import { all, byId, coloured, fill, make, set, write } from "./dom.js";
import { words } from "./language.js";
import { vibrate } from "./motion.js";
import { speak } from "./news.js";

const PLACES = 5;
const GO_TIME = 600;
const BEATEN_TIME = 1400;

/** @type {(Wire.Face | undefined)[]} */
let places = [];
let goTimer = 0;

/**
 * A card stays where it is until it is played, and so does its button, so that a quick finger finds what it aimed at.
 * @type {(hand: Wire.Hand) => void}
 */
export function drawHand({ pile, cards }) {
  const unplaced = [...cards];
  /** @type {(face?: Wire.Face) => Wire.Face | undefined} */
  const kept = (face) => {
    const index = unplaced.findIndex(([code]) => code === face?.[0]);
    return index < 0 ? undefined : unplaced.splice(index, 1)[0];
  };
  const length = Math.max(PLACES, cards.length);
  places = Array.from({ length }, (_, i) => kept(places[i])).map((face) => face ?? unplaced.shift());
  fill(byId("hand"), length, () => [make("div.row", ...places.map(() => make("button.held")))]);
  all("#hand .held").forEach((element, i) => {
    const face = places[i];
    set(element, { "data-pile": pile, "data-key": `${pile} ${i}`, "data-name": face?.[1] });
    element.classList.toggle("vacant", !face);
    fill(element, face ?? null, () => [face && card(face)]);
  });
}

/** @type {(race: Wire.Race | null, before?: Wire.Race | null) => void} */
export function draw(race, before) {
  const { body } = document;
  body.classList.toggle("racing", Boolean(race));
  body.classList.toggle("resting", Boolean(race?.rest_ms));
  body.style.setProperty("--rest", `${race?.rest_ms ?? 0}ms`);
  if (!race) places = [];
  if (race?.count !== before?.count) drawCount(race?.count ?? 0, before?.count === 1);
  if (race?.beaten && before && race.beaten.number !== before.beaten?.number) showBeaten(race.beaten);
}

/** @type {(count: number, wasLast: boolean) => void} */
function drawCount(count, wasLast) {
  const element = byId("count");
  const text = count ? `${count}` : wasLast ? words.go : "";
  clearTimeout(goTimer);
  write(element, text);
  if (text) speak(text);
  if (!count) goTimer = setTimeout(() => write(element, ""), GO_TIME);
}

/** @type {(beaten: Wire.Beaten) => void} */
function showBeaten({ pile, text, colour }) {
  const [spot] = all(`.pile[data-pile="${pile}"]`);
  if (!spot) return;
  const label = set(coloured(make("span.beaten", text), colour), { "aria-hidden": true });
  for (const earlier of all(".beaten")) earlier.remove();
  byId("count").after(label);
  const { x, y, width } = spot.getBoundingClientRect();
  const left = Math.min(Math.max(x + (width - label.offsetWidth) / 2, 4), innerWidth - label.offsetWidth - 4);
  Object.assign(label.style, { left: `${left}px`, top: `${Math.max(0, y - label.offsetHeight + 6)}px` });
  speak(text);
  vibrate(60);
  setTimeout(() => label.remove(), BEATEN_TIME);
}
