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
   * Says whether it is on its way. A second press before the table has answered the first is a slip, unless
   * it is in a race, and asks for something else.
   * @type {(request: Wire.Gesture, isRace?: boolean) => boolean}
   */
  send(request, isRace = false) {
    const isPreference = request.action === "prefer";
    /** @type {(other: Wire.Gesture) => boolean} */
    const isSlip = (other) =>
      isRace ? JSON.stringify(other) === JSON.stringify(request) : other.revision === request.revision;
    const isRepeat = this.#unanswered.some(({ request: other }) =>
      other.action === "prefer" ? isPreference : !isPreference && isSlip(other),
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
