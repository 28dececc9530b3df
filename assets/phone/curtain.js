// What covers the page while the table can't be reached.

import { byId, fill, one } from "./dom.js";
import { words } from "./language.js";
import * as sheets from "./sheets.js";
import { settle } from "./taps.js";

const element = /** @type {HTMLDialogElement} */ (byId("curtain"));
let isDrawn = false;

// Escape would uncover a page that is out of date.
element.addEventListener("cancel", (event) => event.preventDefault());
element.addEventListener("close", () => isDrawn && !element.open && element.showModal());

export const isOpen = () => isDrawn;

/** @type {(why: string, isMoveWaiting: boolean) => void} */
export function draw(why, isMoveWaiting) {
  const action = why === "replaced" ? words.play_here : "";
  const note = isMoveWaiting ? words.move_waits : "";
  fill(element, { title: words[why], about: words[`${why}_about`], note, action }, sheets.curtain);
  isDrawn = true;
  if (!element.open) element.showModal();
  byId("curtain-title").focus();
}

export function lift() {
  if (isDrawn) settle(one("main"));
  isDrawn = false;
  element.close();
}
