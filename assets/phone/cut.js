// Cutting the pack: slide along the spread and let go. A keyboard or a screen reader has a slider and two buttons.

import { all, button, byId, closest, fill, make, one, set } from "./dom.js";
import { words } from "./language.js";
import { vibrate } from "./motion.js";

const panel = byId("cut");
const slider = () => /** @type {HTMLInputElement} */ (one("input", panel));

export const depth = () => slider().valueAsNumber;

/** @type {(at: number) => void} */
function part(at) {
  slider().valueAsNumber = at;
  for (const [i, back] of all(".back", panel).entries()) back.classList.toggle("lifted", i < depth());
}

/**
 * `cut` is given the number of cards to lift.
 * @type {(cut: (depth: number) => void) => void}
 */
export function listen(cut) {
  let isSliding = false;
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ clientX }) => {
    const before = depth();
    const left = one(".spread", panel).getBoundingClientRect().x;
    part(all(".back", panel).findLastIndex((back) => back.offsetLeft + left <= clientX));
    if (depth() !== before) vibrate(4);
  };
  panel.addEventListener("pointerdown", (event) => {
    isSliding = event.isPrimary && Boolean(closest(event.target, ".spread"));
    if (isSliding) follow(event);
  });
  panel.addEventListener("pointermove", (event) => isSliding && follow(event));
  addEventListener("pointercancel", () => (isSliding = false));
  addEventListener("pointerup", ({ clientX, clientY }) => {
    // Letting go away from the pack thinks better of it.
    if (isSliding && document.elementFromPoint(clientX, clientY)?.closest("#cut")) cut(depth());
    isSliding = false;
  });
  panel.addEventListener("input", () => part(depth()));
}

/** @type {(view: Wire.PhoneView) => void} */
export function draw({ cuts, back, cut_seconds, language }) {
  const wasHidden = panel.hidden;
  set(panel, { "aria-label": words.cut }).hidden = !cuts;
  fill(panel, { cuts, back, language }, () => (cuts ? contents(cuts, back) : []));
  if (!cuts) return;
  one(".seconds", panel).textContent = `${cut_seconds ?? ""}`;
  if (!wasHidden) return;
  part(cuts >> 1);
  // There are only seconds in which to find it.
  one("[data-action=cut]", panel).focus({ preventScroll: true });
}

/** @type {(count: number, back: string) => Child[]} */
function contents(count, back) {
  const backs = Array.from({ length: count }, (_, i) => {
    const element = make("span.back");
    element.style.setProperty("--along", `${i / (count - 1)}`);
    return element;
  });
  const range = set(make("input"), { type: "range", min: 1, max: count - 1, "aria-label": words.cut_depth });
  const spread = make("div.spread", ...backs, range);
  spread.style.setProperty("--back", `url(/files/back-${back}.svg)`);
  const seconds = set(make("span.seconds"), { "aria-hidden": true });
  const cut = button("action", "cut", null, words.cut_here);
  return [spread, make("div.choices", cut, button("action.plain", "no_cut", null, words.no_cut, seconds))];
}
