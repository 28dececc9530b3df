// Every seat's clock. They are timers, which a screen reader reads only when asked, with one warning near the end.

import { all, byId, set, write } from "./dom.js";
import { words } from "./language.js";
import { speak } from "./news.js";

const LAST_SECONDS = 5;
let wasLow = false;

/** @type {(seconds: number) => string} */
const reading = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

/** @type {(element: HTMLElement, seconds: number | null | undefined) => void} */
function show(element, seconds) {
  element.hidden = seconds == null;
  write(element, seconds == null ? "" : reading(seconds));
  element.classList.toggle("low", seconds != null && seconds <= LAST_SECONDS);
}

/** @type {(view: Wire.PhoneView) => void} */
export function draw({ clock, clocks, seat, has_turn, cuts }) {
  const isRunning = clock != null && !cuts;
  show(set(byId("clock"), { "aria-label": words.clock }), isRunning ? clock : null);
  show(set(byId("own-clock"), { "aria-label": words.own_clock }), isRunning || seat === null ? null : clocks[seat]);
  show(set(byId("sheet-clock"), { "aria-label": words.clock }), isRunning ? clock : null);
  for (const element of all(".seat-clock")) show(element, clocks[Number(element.dataset.seat)]);
  const isLow = has_turn && isRunning && clock <= LAST_SECONDS;
  if (isLow && !wasLow && clock === LAST_SECONDS) speak(words.last_seconds);
  wasLow = isLow;
}
