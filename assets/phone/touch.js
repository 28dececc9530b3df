// Tap-then-tap and dragging. What may go where comes from the table, which also judges every gesture.

import { set } from "./dom.js";
import { words } from "./language.js";
import { vibrate } from "./motion.js";

const DRAG_DISTANCE = 12;
const NEAR = 36; // A card let go this close to a pile that takes it lands there.

const topCard = (spot) => [...spot.querySelectorAll(".stack > .face, .held > .face")].at(-1);
const key = (spot) => `${spot.dataset.pile} ${topCard(spot)?.dataset.card}`;
const spots = () => [...document.querySelectorAll("button[data-pile]")];

function distance({ left, right, top, bottom }, x, y) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** Numbers the cards of a hinted chain, and returns them. A pile's cards come from its top down. */
function markHint(steps) {
  const hinted = [];
  for (const face of document.querySelectorAll("[data-step]")) delete face.dataset.step;
  for (const { source, card } of steps) {
    const from = `[data-pile="${source}"]`;
    const faces = document.querySelectorAll(`${from} .stack > .face, .held${from} > [data-card="${card}"]`);
    const face = [...faces].findLast((one) => !hinted.includes(one));
    if (face) hinted.push(face);
    if (face && steps.length > 1) face.dataset.step = hinted.length;
  }
  return hinted;
}

export class Touch {
  /** `send` takes a gesture, `changed` hears that the player has selected, and `inspect` of a tap that is no move. */
  constructor(main, { send, changed, inspect }) {
    Object.assign(this, { send, changed, inspect, picks: {}, hint: [], selected: null, press: null, hasDragged: false });
    main.addEventListener("click", (event) => (this.hasDragged && event.detail) || this.tap(event.target));
    main.addEventListener("pointerdown", (event) => this.hold(event));
    // Or the browser takes a quick drag for a fling, and swallows the next tap.
    main.addEventListener("touchmove", (event) => this.hasDragged && event.preventDefault(), { passive: false });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.release(event));
    addEventListener("pointercancel", () => this.putBack());
    main.addEventListener("keydown", ({ key }) => key === "Escape" && this.select(null));
  }

  get pick() {
    return this.selected && this.picks[key(this.selected)];
  }

  /** Takes a new page's marks. A selection or a drag goes on for as long as its card can still be picked up. */
  offer(picks, hint) {
    const isGone = (spot) => spot && !(spot.isConnected && picks[key(spot)]);
    Object.assign(this, { picks, hint });
    if (isGone(this.press?.spot)) this.putBack();
    if (isGone(this.selected)) this.drop();
    this.mark();
  }

  select(spot) {
    this.selected = spot;
    this.mark();
    this.changed();
  }

  /** Marks every card and pile twice: for the eye with a class, and for a screen reader in its name. */
  mark() {
    const targets = this.pick?.targets ?? [];
    const hinted = markHint(this.hint);
    for (const spot of spots()) {
      const pick = this.picks[key(spot)];
      const isTarget = targets.includes(spot.dataset.pile);
      const isStuck = pick?.targets.length === 0;
      const isHinted = hinted.includes(topCard(spot)) || spot.dataset.pile === this.hint[0]?.target;
      spot.classList.toggle("pickable", Boolean(pick));
      spot.classList.toggle("playable", Boolean(pick?.is_playable) && !targets.length && !hinted.length);
      spot.classList.toggle("stuck", isStuck);
      spot.classList.toggle("selected", spot === this.selected);
      spot.classList.toggle("target", isTarget);
      spot.classList.toggle("hinted", isHinted);
      const state = isTarget ? words.target : pick?.is_playable ? words.playable : isStuck && words.unplayable;
      set(spot, {
        "aria-label": [spot.dataset.name, state, isHinted && words.hinted].filter(Boolean).join(", "),
        "aria-pressed": pick && !isTarget ? spot === this.selected : null,
      });
    }
  }

  tap(touched) {
    const spot = touched.closest("button[data-pile]");
    if (touched.closest("[data-action], #cut")) return;
    if (touched.closest(".pass")) this.send({});
    else if (spot && spot === this.selected) this.carry("");
    else if (spot && this.picks[key(spot)] && !spot.matches(".target")) this.select(spot);
    else if (this.selected) this.land(spot, touched);
    else if (spot) this.inspect(spot.dataset.pile);
  }

  /** Anywhere in a zone with just one place for the card counts as that place, where the style sheet says so. */
  land(spot, touched) {
    const zone = touched?.closest(".zone");
    const isOnePlace = zone && getComputedStyle(zone).getPropertyValue("--one-place");
    const place = isOnePlace ? zone.querySelector(".target") : spot;
    if (place?.matches(".pile") && place !== this.selected) this.carry(place.dataset.pile);
    else if (isOnePlace) this.carry("");
    else this.select(null);
  }

  carry(target) {
    const { selected } = this;
    this.send({ source: selected.dataset.pile, card: topCard(selected).dataset.card, target });
  }

  hold(event) {
    const spot = event.target.closest("[data-pile]");
    this.putBack();
    this.hasDragged = false;
    if (event.isPrimary && spot && this.picks[key(spot)]) this.press = { spot, x: event.clientX, y: event.clientY };
  }

  drag(event) {
    if (!this.press || !event.isPrimary) return;
    const [x, y] = [event.clientX - this.press.x, event.clientY - this.press.y];
    if (!this.hasDragged && Math.hypot(x, y) < DRAG_DISTANCE) return;
    if (!this.hasDragged) {
      this.hasDragged = true;
      this.select(this.press.spot);
      this.selected.classList.add("carried");
      vibrate(8);
    }
    topCard(this.selected).style.translate = `${x}px ${y}px`;
  }

  release(event) {
    const [press, x, y] = [this.press, event.clientX, event.clientY];
    this.press = null;
    if (!press || !this.hasDragged) return;
    const away = (spot) => distance(spot.getBoundingClientRect(), x, y);
    // Anything shorter is a tap by an unsteady thumb, and selects.
    if (Math.hypot(x - press.x, y - press.y) < 2 * DRAG_DISTANCE) return this.putBack();
    const touched = document.elementFromPoint(x, y);
    const [nearest] = [...document.querySelectorAll(".target")].sort((a, b) => away(a) - away(b));
    const under = touched?.closest(".pile") ?? (nearest && away(nearest) < NEAR ? nearest : null);
    this.land(under, touched?.closest(".zone") ?? under);
    if (!this.selected) this.putBack();
  }

  putBack() {
    this.press = null;
    for (const spot of document.querySelectorAll(".carried")) {
      spot.classList.remove("carried");
      for (const face of spot.querySelectorAll(".face")) face.style.translate = "";
    }
  }

  drop() {
    this.putBack();
    this.selected = null;
    this.mark();
  }
}
