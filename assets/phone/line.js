// The WebSocket to the table, which dials again by itself.

const ENDINGS = { 4000: "replaced", 4001: "revoked", 4002: "left" };
const SILENCE = 6000; // The table says something every two seconds.
const LONGEST_WAIT = 2000;

export class Line {
  /** `report` is told "open", "lost", or one of the endings, after which the line stays down. */
  constructor(receive, report) {
    Object.assign(this, { receive, report, socket: null, timer: 0, wait: 0, heard: 0, hasEnded: false });
    const revive = () => {
      const isDown = !this.socket || Date.now() - this.heard > SILENCE / 2;
      if (isDown && !document.hidden && !this.hasEnded) this.dial();
    };
    for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, revive);
    this.dial();
  }

  dial() {
    this.hangUp();
    this.hasEnded = false;
    this.socket = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
    this.socket.onmessage = ({ data }) => {
      this.wait = 0;
      this.listen();
      this.report("open");
      this.receive(JSON.parse(data));
    };
    this.socket.onclose = ({ code }) => (ENDINGS[code] ? this.end(ENDINGS[code]) : this.lose());
    this.listen();
  }

  /** Says whether it went. */
  send(message) {
    const isOpen = this.socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.socket.send(JSON.stringify(message));
    return isOpen;
  }

  listen() {
    this.heard = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose(), SILENCE);
  }

  hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  end(ending) {
    this.hangUp();
    this.hasEnded = true;
    this.report(ending);
  }

  lose() {
    this.hangUp();
    this.report("lost");
    this.wait = Math.min(LONGEST_WAIT, 2 * this.wait + 200);
    // A forgotten tab must not take the seat from the one in use.
    this.timer = setTimeout(() => document.hidden || this.dial(), this.wait);
    // A socket never says why it was turned away, but the page's own address does.
    fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout(LONGEST_WAIT) }).then(
      ({ status }) => status === 404 && this.end("revoked"),
      () => {},
    );
  }
}
