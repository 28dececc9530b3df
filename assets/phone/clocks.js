// Every seat's clock. They are timers, which a screen reader reads only when asked, with one warning near the end.

import { all, byId, coloured, fill, make, set, write } from "./dom.js";
import { icon } from "./icons.js";
import { words } from "./language.js";
import { shake, vibrate } from "./motion.js";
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

/** @type {(bank: Wire.Bank) => HTMLElement} */
function bankOf({ seat, name, colour, is_running, has_fallen }) {
  const time = set(make("span.seat-clock"), { role: "timer", "aria-label": name, "data-seat": seat });
  const flag = has_fallen && set(make("span.flag", icon("resign")), { role: "img", "aria-label": words.fallen });
  const names = [make("span.whose", name), make("span.whose.short", [...name].slice(0, 3).join(""))];
  const element = make("div.bank", ...names, make("span.reading", flag, time));
  element.classList.toggle("running", is_running);
  element.classList.toggle("fallen", has_fallen);
  return coloured(element, colour);
}

/** @type {(banks: Wire.Bank[]) => void} */
export function drawBanks(banks) {
  const element = set(byId("banks"), { "aria-label": words.clock });
  const wasStanding = !element.hidden && !element.querySelector(".fallen");
  element.hidden = !banks.length;
  fill(element, banks, () => banks.map(bankOf));
  const fallen = element.querySelector(".fallen");
  if (!fallen || !wasStanding) return;
  shake(fallen);
  vibrate(500);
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
