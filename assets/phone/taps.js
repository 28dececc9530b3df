// What has only just come under a finger takes no tap, since that tap was meant for what was there before.

export const SETTLING_TIME = 500; // The slowest double tap.
const BUTTONS = "[data-action], .pass, .spread";

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @type {(element: Element) => boolean} */
export const isSettling = (element) => element.classList.contains("settling");

/**
 * Keeps taps off the element, and all that is in it, for a moment.
 * @type {(element: Element) => void}
 */
export function settle(element) {
  element.classList.add("settling");
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.classList.remove("settling"), SETTLING_TIME),
  );
}

/**
 * If `redraw` leaves `parent` with other buttons than it had, they all settle, since any of them may have moved.
 * @type {(parent: Element, redraw: () => void) => void}
 */
export function settlingNewButtons(parent, redraw) {
  const buttons = () => [...parent.querySelectorAll(BUTTONS)];
  const names = () => JSON.stringify(buttons().map((each) => [each.getAttribute("data-key"), each.textContent]));
  const [before, wereSettling] = [names(), buttons().some(isSettling)];
  redraw();
  if (wereSettling || names() !== before) buttons().forEach(settle);
}
