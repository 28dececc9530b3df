// What the page has asked of the table. The line answers each request once, in order.

const SLOW = 1200; // An answer that takes longer than this is worth a word.

export class Requests {
  /** @type {{ request: Wire.Gesture, isSlow: boolean }[]} */
  #unanswered = [];

  /**
   * @param {import("./line.js").Line} line
   * @param {() => void} changed Hears that a request has been waiting for long.
   */
  constructor(line, changed) {
    this.line = line;
    this.changed = changed;
  }

  /** Whether something that the player did has long been without an answer. */
  get isWaiting() {
    return this.#unanswered.some(({ request, isSlow }) => isSlow && request.action !== "prefer");
  }

  get hasMove() {
    return this.#unanswered.some(({ request }) => !request.action);
  }

  /**
   * Says whether it is on its way. A second press before the table has answered the first is a slip.
   * @type {(request: Wire.Gesture) => boolean}
   */
  send(request) {
    const isPreference = request.action === "prefer";
    const isRepeat = this.#unanswered.some(({ request: other }) =>
      other.action === "prefer" ? isPreference : !isPreference && other.revision === request.revision,
    );
    if (isRepeat) return true;
    if (!this.line.send(request)) return false;
    const entry = { request, isSlow: false };
    this.#unanswered.push(entry);
    setTimeout(() => {
      entry.isSlow = true;
      if (this.#unanswered.includes(entry)) this.changed();
    }, SLOW);
    return true;
  }

  /** Returns the request that an answer is for, and whether the player was told that it was waiting. */
  answered() {
    return this.#unanswered.shift();
  }
}
