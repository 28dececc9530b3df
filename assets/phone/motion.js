// Cards glide from where they were to where they are.

import { all, closest } from "./dom.js";

/** @typedef {{ element: HTMLElement, card?: string, pile?: string, box: DOMRect, was?: Seen | null }} Seen */

const GLIDE = { duration: 260, easing: "cubic-bezier(.2, .8, .3, 1)" };

export const isCalm = () =>
  document.body.classList.contains("calm") || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {() => Seen[]} */
function survey() {
  return all("main [data-card]").map((element) => ({
    element,
    card: element.dataset.card,
    pile: closest(element, "[data-pile]")?.dataset.pile,
    box: element.getBoundingClientRect(),
  }));
}

/** @type {(cards: Seen[], matches: (card: Seen) => boolean) => Seen | null} */
function take(cards, matches) {
  const index = cards.findIndex(matches);
  return index < 0 ? null : cards.splice(index, 1)[0];
}

/** @type {(redraw: () => void) => void} */
export function gliding(redraw) {
  const before = survey();
  redraw();
  if (isCalm()) return;
  const cards = survey();
  for (const now of cards) now.was = take(before, (was) => was.card === now.card && was.pile === now.pile);
  for (const now of cards) now.was ??= take(before, (was) => was.card === now.card);
  for (const { element, box, was } of cards) {
    if (!was) {
      element.animate({ opacity: [0, 1], transform: ["translateY(-14px) scale(1.12)", "none"] }, GLIDE);
    } else if (was.element !== element && box.width && was.box.width) {
      const [x, y] = [was.box.x - box.x, was.box.y - box.y];
      const from = `translate(${x}px, ${y}px) scale(${was.box.width / box.width})`;
      if (x || y) element.animate({ transform: [from, "none"], transformOrigin: ["0 0", "0 0"] }, GLIDE);
    }
  }
}

/** @type {(element: Element) => void} */
export function shake(element) {
  if (!isCalm()) element.animate({ transform: [0, -7, 6, -4, 0].map((x) => `translateX(${x}px)`) }, 280);
}

/**
 * Browsers allow it only once the page has been touched, and iPhones not at all.
 * @type {(pattern: VibratePattern) => void}
 */
export function vibrate(pattern) {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}
