// The status bar: what to do, why something was refused, and the one button that the moment calls for.

import { button, byId, fill, write } from "./dom.js";
import { words } from "./language.js";
import { shake, vibrate } from "./motion.js";

const NOTICE_TIME = 5000;
const LONG_TEXT = 56;

export class Status {
  /** A refusal, or what became of a move that had to wait. */
  notice = "";
  #isRefusal = false;
  #timer = 0;

  /** @param {() => void} changed Hears that a notice has come or gone. */
  constructor(changed) {
    this.changed = changed;
  }

  /**
   * A notice stays until the player does something else, or has had time to read it.
   * @type {(notice: string, isRefusal?: boolean) => void}
   */
  tell(notice, isRefusal = false) {
    this.notice = notice;
    this.#isRefusal = isRefusal;
    clearTimeout(this.#timer);
    if (notice) this.#timer = setTimeout(() => this.tell(""), NOTICE_TIME);
    if (isRefusal) {
      shake(byId("status"));
      vibrate(40);
    }
    this.changed();
  }

  /**
   * `pick` is the selected card's, and `canReopen` says that the table's sheet was put aside.
   * @type {(view: Wire.PhoneView, pick: Wire.Pick | undefined, canReopen: boolean, isWaiting: boolean) => void}
   */
  draw(view, pick, canReopen, isWaiting) {
    const text = (isWaiting && words.waiting) || this.notice || pick?.prompt || view.status;
    const isWarning = this.#isRefusal || pick?.targets.length === 0;
    const next = nextStep(view, canReopen);
    write(byId("prompt"), text);
    byId("status").dataset.tone = pick ? "" : view.tone;
    byId("status").classList.toggle("warning", isWarning);
    byId("status").classList.toggle("long", text.length > (next ? LONG_TEXT / 2 : LONG_TEXT));
    fill(byId("next"), next, () => [next && button("next", next.action, next.argument ?? "status", next.label)]);
  }
}

/** @type {(view: Wire.PhoneView, canReopen: boolean) => { action: string, label: string, argument?: string } | null} */
function nextStep(view, canReopen) {
  if (view.join_path) return { action: "stand_up", label: words.not_you };
  if (canReopen && view.sheet) return { action: "reopen", label: words[view.sheet.kind] };
  if (view.is_paused) return { action: "resume", label: words.resume };
  if (view.can_take_back) return { action: "undo", label: words.take_back };
  return view.stand_in && { action: "offer", argument: view.stand_in.name, label: view.stand_in.label };
}
