// Tap-then-tap, a race's single tap, and dragging. What may go where comes from the table, which also judges every gesture.

import { all, closest, set } from "./dom.js";
import { words } from "./language.js";
import { vibrate } from "./motion.js";
import { SETTLING_TIME } from "./taps.js";

const DRAG_DISTANCE = 12;
const NEAR = 36; // A card let go this close to a pile that takes it lands there.

/** @type {(spot: HTMLElement) => HTMLElement | undefined} */
const topCard = (spot) => all(".stack > .face, .held > .face", spot).at(-1);
/** @type {(spot: HTMLElement) => string} */
const key = (spot) => `${spot.dataset.pile} ${topCard(spot)?.dataset.card}`;

/** @type {(element: Element, x: number, y: number) => number} */
function distance(element, x, y) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/**
 * Numbers the cards of a hinted chain, and returns them. A pile's cards come from its top down.
 * @type {(steps: Wire.HintStep[]) => HTMLElement[]}
 */
function markHint(steps) {
  /** @type {HTMLElement[]} */
  const hinted = [];
  for (const face of all("[data-step]")) delete face.dataset.step;
  for (const { source, card } of steps) {
    const from = `[data-pile="${source}"]`;
    const faces = all(`${from} .stack > .face, .held${from} > [data-card="${card}"]`);
    const face = faces.findLast((one) => !hinted.includes(one));
    if (face) hinted.push(face);
    if (face && steps.length > 1) face.dataset.step = `${hinted.length}`;
  }
  return hinted;
}

export class Touch {
  /** @type {Record<string, Wire.Pick>} */
  picks = {};
  /** @type {Wire.HintStep[]} */
  hint = [];
  /** @type {HTMLElement | null} */
  selected = null;
  /** @type {{ spot: HTMLElement, x: number, y: number } | null} */
  press = null;
  isRace = false;
  /** In a race, the pile that has been tapped to take the next card. */
  aim = "";
  hasDragged = false;
  carriedAt = -Infinity;

  /**
   * `send` takes a gesture, `changed` hears that the player has selected, and `inspect` of a tap that is no move.
   * @param {HTMLElement} main
   * @param {{ send: (gesture: Deed) => void, changed: () => void, inspect: (pile: string) => void }} handlers
   */
  constructor(main, { send, changed, inspect }) {
    this.send = send;
    this.changed = changed;
    this.inspect = inspect;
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
    return this.selected ? this.picks[key(this.selected)] : undefined;
  }

  /**
   * Takes a new page's marks. A selection or a drag goes on for as long as its card can still be picked up.
   * @type {(picks: Record<string, Wire.Pick>, hint: Wire.HintStep[], isRace: boolean) => void}
   */
  offer(picks, hint, isRace) {
    /** @type {(spot?: HTMLElement | null) => unknown} */
    const isGone = (spot) => spot && !(spot.isConnected && picks[key(spot)]);
    this.picks = picks;
    this.hint = hint;
    this.isRace = isRace;
    if (!Object.keys(picks).length) this.aim = "";
    if (isGone(this.press?.spot)) this.putBack();
    if (isGone(this.selected)) this.drop();
    this.mark();
  }

  /** @type {(spot: HTMLElement | null) => void} */
  select(spot) {
    this.selected = spot;
    this.mark();
    this.changed();
  }

  /** Marks every card and pile twice: for the eye with a class, and for a screen reader in its name. */
  mark() {
    const targets = this.pick?.targets ?? [];
    const hinted = markHint(this.hint);
    for (const spot of all("button[data-pile]")) {
      const pick = this.picks[key(spot)];
      const isTarget = targets.includes(spot.dataset.pile ?? "");
      const isStuck = pick?.targets.length === 0;
      const top = topCard(spot);
      const isHinted = hinted.some((face) => face === top) || spot.dataset.pile === this.hint[0]?.target;
      spot.classList.toggle("pickable", Boolean(pick));
      spot.classList.toggle(
        "playable",
        Boolean(pick?.is_playable) && (this.isRace || !targets.length) && !hinted.length,
      );
      spot.classList.toggle("stuck", isStuck);
      spot.classList.toggle("selected", spot === this.selected);
      spot.classList.toggle("target", isTarget);
      spot.classList.toggle("hinted", isHinted);
      spot.classList.toggle("aimed", spot.dataset.pile === this.aim);
      const badge = (spot === this.selected && pick?.score) || pick?.badge;
      for (const face of all(".face", spot)) set(face, { "data-badge": (face === top && badge) || null });
      const state = isTarget ? words.target : pick?.is_playable ? words.playable : isStuck && words.unplayable;
      set(spot, {
        "aria-label": [spot.dataset.name, state, badge, isHinted && words.hinted].filter(Boolean).join(", "),
        "aria-pressed": pick && !isTarget ? spot === this.selected : spot.dataset.pile === this.aim || null,
      });
    }
  }

  /** @type {(touched: EventTarget | null) => void} */
  tap(touched) {
    const spot = closest(touched, "button[data-pile]");
    if (closest(touched, "[data-action], #cut")) return;
    // The second half of a double tap on a card's place would open a close-up.
    const isEcho = performance.now() - this.carriedAt < SETTLING_TIME;
    if (this.isRace) this.tapInRace(spot);
    else if (closest(touched, ".pass")) this.send({});
    else if (spot && spot === this.selected) this.carry("");
    else if (spot && this.picks[key(spot)] && !spot.matches(".target")) this.select(spot);
    else if (this.selected) this.land(spot, touched);
    else if (spot && !isEcho) this.inspect(spot.dataset.pile ?? "");
  }

  /**
   * A card is sent at once, even if it fits nowhere on this page, since the table may have moved on. It is then selected
   * too, to be discarded by a second tap on it or on a pile. A tap on any other pile aims the next card there.
   * @type {(spot: HTMLElement | null) => void}
   */
  tapInRace(spot) {
    const pile = spot?.dataset.pile ?? "";
    const pick = spot && this.picks[key(spot)];
    const { aim } = this;
    this.aim = "";
    if (spot?.matches(".target")) this.carry(pile);
    else if (spot && pick) {
      const gesture = { source: pile, card: topCard(spot)?.dataset.card, target: aim };
      const isSpare = !aim && !pick.is_playable && pick.targets.length > 0;
      const is_discard = isSpare && spot === this.selected;
      this.select(isSpare && !is_discard ? spot : null);
      this.send({ ...gesture, is_discard });
    } else if (spot && !Object.keys(this.picks).length) this.inspect(pile);
    else {
      this.aim = pile === aim ? "" : pile;
      this.select(null);
    }
  }

  /**
   * Anywhere in a zone with just one place for the card counts as that place, where the style sheet says so.
   * @type {(spot: HTMLElement | null, touched: EventTarget | null) => void}
   */
  land(spot, touched) {
    const zone = closest(touched, ".zone");
    const isOnePlace = zone && getComputedStyle(zone).getPropertyValue("--one-place");
    const place = isOnePlace ? all(".target", zone).at(0) : spot;
    if (place?.matches(".pile") && place !== this.selected) this.carry(place.dataset.pile ?? "");
    else if (isOnePlace) this.carry("");
    else this.select(null);
  }

  /** @type {(target: string) => void} */
  carry(target) {
    const { selected } = this;
    if (!selected) return;
    this.carriedAt = performance.now();
    this.send({ source: selected.dataset.pile, card: topCard(selected)?.dataset.card, target });
    if (!this.isRace) return;
    this.drop();
    this.changed();
  }

  /** @type {(event: PointerEvent) => void} */
  hold(event) {
    const spot = closest(event.target, "[data-pile]");
    this.putBack();
    this.hasDragged = false;
    if (event.isPrimary && spot && this.picks[key(spot)]) this.press = { spot, x: event.clientX, y: event.clientY };
  }

  /** @type {(event: PointerEvent) => void} */
  drag(event) {
    if (!this.press || !event.isPrimary) return;
    const [x, y] = [event.clientX - this.press.x, event.clientY - this.press.y];
    if (!this.hasDragged && Math.hypot(x, y) < DRAG_DISTANCE) return;
    if (!this.hasDragged) {
      this.hasDragged = true;
      this.select(this.press.spot);
      this.press.spot.classList.add("carried");
      vibrate(8);
    }
    topCard(this.press.spot)?.style.setProperty("translate", `${x}px ${y}px`);
  }

  /** @type {(event: PointerEvent) => void} */
  release(event) {
    const [press, x, y] = [this.press, event.clientX, event.clientY];
    this.press = null;
    if (!press || !this.hasDragged) return;
    // Anything shorter is a tap by an unsteady thumb, and selects.
    if (Math.hypot(x - press.x, y - press.y) < 2 * DRAG_DISTANCE) return this.putBack();
    const touched = document.elementFromPoint(x, y);
    const [nearest] = all(".target").sort((a, b) => distance(a, x, y) - distance(b, x, y));
    // A card that is let go nearer to where it came from goes back there.
    const home = distance(closest(press.spot, "#hand") ?? press.spot, x, y);
    const isNear = nearest && distance(nearest, x, y) < Math.min(NEAR, home);
    const under = closest(touched, ".pile") ?? (isNear ? nearest : null);
    this.land(under, closest(touched, ".zone") ?? under);
    if (!this.selected) this.putBack();
  }

  putBack() {
    this.press = null;
    for (const spot of all(".carried")) {
      spot.classList.remove("carried");
      for (const face of all(".face", spot)) face.style.translate = "";
    }
  }

  drop() {
    this.putBack();
    this.selected = null;
    this.mark();
  }
}
