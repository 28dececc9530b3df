// The status bar: what to do, why something was refused, and the one button that the moment calls for.

import { button, byId, fill, write } from "./dom.js";
import { words } from "./language.js";
import { shake, vibrate } from "./motion.js";

const REFUSAL_TIME = 5000;
const LONG_TEXT = 56;

export class Status {
  /** `changed` hears that a refusal has come or gone. */
  constructor(changed) {
    Object.assign(this, { changed, refusal: "", timer: 0 });
  }

  /** A refusal stays until the player does something else, or has had time to read it. */
  refuse(reason) {
    this.refusal = reason;
    clearTimeout(this.timer);
    if (reason) {
      this.timer = setTimeout(() => this.refuse(""), REFUSAL_TIME);
      shake(byId("status"));
      vibrate(40);
    }
    this.changed();
  }

  /** `pick` is the selected card's, and `canReopen` says that the table's sheet was put aside. */
  draw(view, pick, canReopen) {
    const text = this.refusal || pick?.prompt || view.status;
    const isWarning = this.refusal || pick?.targets.length === 0;
    const next = nextStep(view, canReopen);
    write(byId("prompt"), text);
    byId("status").dataset.tone = pick ? "" : view.tone;
    byId("status").classList.toggle("warning", Boolean(isWarning));
    byId("status").classList.toggle("long", text.length > (next ? LONG_TEXT / 2 : LONG_TEXT));
    fill(byId("next"), next, () => [next && button("next", next.action, "status", next.label)]);
  }
}

function nextStep(view, canReopen) {
  if (view.join_path) return { action: "stand_up", label: words.not_you };
  if (canReopen) return { action: "reopen", label: view.sheet.winners ? words.result : words.score };
  if (view.is_paused) return { action: "resume", label: words.resume };
  return view.can_take_back ? { action: "undo", label: words.take_back } : null;
}
