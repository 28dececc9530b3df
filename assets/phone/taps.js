// What has only just come under a finger takes no tap, since that tap was meant for what was there before.

const SETTLING_TIME = 500; // The slowest double tap.
const BUTTONS = "[data-action], .pass, .spread";

const timers = new WeakMap();

export const isSettling = (element) => element.classList.contains("settling");

/** Keeps taps off the element, and all that is in it, for a moment. */
export function settle(element) {
  element.classList.add("settling");
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => element.classList.remove("settling"), SETTLING_TIME));
}

/** If `redraw` leaves `parent` with other buttons than it had, they all settle, since any of them may have moved. */
export function settlingNewButtons(parent, redraw) {
  const buttons = () => [...parent.querySelectorAll(BUTTONS)];
  const names = () => JSON.stringify(buttons().map(({ dataset, textContent }) => [dataset.key, textContent]));
  const [before, wereSettling] = [names(), buttons().some(isSettling)];
  redraw();
  if (wereSettling || names() !== before) buttons().forEach(settle);
}
