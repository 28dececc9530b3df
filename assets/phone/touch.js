// Tap-then-tap and dragging. What may go where comes from the table, which also judges every gesture.

import { vibrate } from "./motion.js";

const DRAG_DISTANCE = 12;
const NEAR = 36; // A card let go this close to a pile that takes it lands there.

const topCard = (spot) => [...spot.querySelectorAll(".stack > .face, .held > .face")].at(-1);
const key = (spot) => `${spot.dataset.pile} ${topCard(spot)?.dataset.card}`;
const spots = () => [...document.querySelectorAll("[data-pile]")];

function distance({ left, right, top, bottom }, x, y) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

export class Touch {
  /** `send` takes a gesture, `changed` hears that the selection has, and `idle` of a tap out of turn. */
  constructor(main, { send, changed, idle }) {
    Object.assign(this, { send, changed, idle, picks: {}, selected: null, press: null, hasDragged: false });
    main.addEventListener("click", (event) => this.hasDragged || this.tap(event.target));
    main.addEventListener("pointerdown", (event) => this.hold(event));
    // Or the browser takes a quick drag for a fling, and swallows the next tap.
    main.addEventListener("touchmove", (event) => this.hasDragged && event.preventDefault(), { passive: false });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.release(event));
    addEventListener("pointercancel", () => this.putBack());
    addEventListener("keydown", () => (this.hasDragged = false));
  }

  get pick() {
    return this.selected && this.picks[key(this.selected)];
  }

  offer(picks) {
    this.picks = picks;
    if (!this.selected?.isConnected || !this.pick) {
      this.press = null;
      this.select(null);
    }
    this.mark();
  }

  select(spot) {
    this.selected = spot;
    this.mark();
    this.changed();
  }

  mark() {
    const targets = this.pick?.targets ?? [];
    for (const spot of spots()) {
      const pick = this.picks[key(spot)];
      spot.classList.toggle("playable", Boolean(pick?.is_playable) && !targets.length);
      spot.classList.toggle("stuck", pick?.targets.length === 0);
      spot.classList.toggle("selected", spot === this.selected);
      spot.classList.toggle("target", targets.includes(spot.dataset.pile));
    }
  }

  tap(touched) {
    const spot = touched.closest("[data-pile]");
    if (touched.closest(".pass")) this.send({});
    else if (!Object.keys(this.picks).length) spot && this.idle();
    else if (spot && spot === this.selected) this.carry("");
    else if (spot && this.picks[key(spot)] && !spot.matches(".target")) this.select(spot);
    else if (this.selected) this.land(spot, touched);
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
      topCard(spot).style.translate = "";
    }
  }

  drop() {
    this.putBack();
    this.select(null);
  }
}
