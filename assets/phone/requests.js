// What the page has asked of the table. The line answers each request once, in order.

export class Requests {
  constructor(line) {
    Object.assign(this, { line, unanswered: [] });
  }

  /** Says whether it went, or is on its way. A second press before the table has answered the first is a slip. */
  send(request) {
    const isPreference = request.action === "prefer";
    const isRival = (other) => (isPreference ? other.action === "prefer" : isPress(other, request.revision));
    if (this.unanswered.some(isRival)) return true;
    const isSent = this.line.send(request);
    if (isSent) this.unanswered.push(request);
    return isSent;
  }

  /** Returns the request that an answer is for. */
  answered() {
    return this.unanswered.shift();
  }
}

const isPress = (request, revision) => request.action !== "prefer" && request.revision === revision;
