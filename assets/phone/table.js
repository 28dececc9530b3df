// Draws the cards of a page: the game's zones and the hand.

import * as cards from "./cards.js";
import { all, byId, fill, make, one, set, write } from "./dom.js";
import { words } from "./language.js";
import { gliding } from "./motion.js";
import * as race from "./race.js";
import * as rules from "./rules.js";
import { fitStacks } from "./stacks.js";

new ResizeObserver(fitStacks).observe(one("main"));

/** @type {(view: Wire.PhoneView) => void} */
export function draw(view) {
  const { facts = [], ...zones } = view.zones;
  const names = Object.keys(zones);
  drawWait(view); // First, since the stacks can't be measured while the summary has their place.
  gliding(() => {
    cards.drawZone(byId("facts"), facts);
    fill(byId("zones"), names, () => names.map((name) => make(`div.zone.${name}`)));
    names.forEach((name, i) => {
      const label = words[`zone_${name}`];
      const zone = set(all("#zones > *")[i], { role: label && "group", "aria-label": label });
      cards.drawZone(zone, zones[name]);
    });
    const hand = set(byId("hand"), { "aria-label": words.hand });
    if (view.race) race.drawHand(view.hand);
    else fill(hand, { ...view.hand, pass: view.pass_label }, cards.hand);
    fitStacks();
  });
}

/** @type {(view: Wire.PhoneView) => void} */
function drawWait(view) {
  byId("hidden-cards").hidden = !view.hides_cards;
  write(byId("hidden-cards"), view.join_path ? words.not_dealt : words.hidden);
  const sheet = view.join_path ? rules.of(view) : undefined;
  byId("summary").hidden = !sheet?.summary.length;
  fill(byId("summary"), sheet && view.rules, () => (sheet ? rules.summary(sheet) : []));
}

/** @type {(items: ZoneItem[]) => Wire.Pile[]} */
const piles = (items) => items.filter((item) => item.type === "pile");

/**
 * Returns the close-up that a tap on a pile opens: its own, or else its zone's first.
 * @type {(view: Wire.PhoneView, name: string) => Wire.CloseUp | null | undefined}
 */
export function closeUpOf(view, name) {
  const zones = Object.values(view.zones).map(piles);
  const zone = zones.find((items) => items.some(({ pile }) => pile === name)) ?? [];
  return zone.find(({ pile }) => pile === name)?.opens ?? zone[0]?.opens;
}

/** @type {(view: Wire.PhoneView) => Wire.CloseUp[]} */
export function closeUps(view) {
  return piles(Object.values(view.zones).flat()).flatMap(({ opens }) => opens ?? []);
}
