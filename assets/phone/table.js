// Draws the cards of a page: the game's zones and the hand.

import * as cards from "./cards.js";
import { byId, fill, make, set, write } from "./dom.js";
import { words } from "./language.js";
import { gliding } from "./motion.js";
import { fitStacks } from "./stacks.js";

new ResizeObserver(fitStacks).observe(document.querySelector("main"));

export function draw(view) {
  const { facts = [], ...zones } = view.zones;
  const names = Object.keys(zones);
  gliding(() => {
    cards.drawZone(byId("facts"), facts);
    fill(byId("zones"), names, () => names.map((name) => make(`div.zone.${name}`)));
    names.forEach((name, i) => {
      const label = words[`zone_${name}`];
      const zone = set(byId("zones").children[i], { role: label && "group", "aria-label": label });
      cards.drawZone(zone, zones[name]);
    });
    fill(set(byId("hand"), { "aria-label": words.hand }), { ...view.hand, pass: view.pass }, cards.hand);
    fitStacks();
  });
  byId("hidden-cards").hidden = !view.hides_cards;
  write(byId("hidden-cards"), view.join_path ? words.not_dealt : words.hidden);
}

/** Returns the close-up that a tap on a pile opens: its own, or else its zone's first. */
export function closeUpOf(view, pile) {
  const zone = Object.values(view.zones).find((items) => items.some((item) => item.pile === pile)) ?? [];
  return zone.find((item) => item.pile === pile)?.opens ?? zone[0]?.opens;
}

export function closeUps(view) {
  return Object.values(view.zones).flatMap((items) => items.flatMap((item) => item.opens ?? []));
}
