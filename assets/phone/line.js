// The line to the table: a WebSocket or else plain requests. It dials again by itself, and repeats what is unanswered.

import { post, randomId, recall, remember } from "./http.js";

/** @typedef {{ view?: Wire.PhoneView, answer?: string, undelivered?: boolean }} Received */
/** @typedef {{ send: (message: Wire.Gesture & { number: number }) => void, close: () => void }} Way */
/** @typedef {(query: () => URLSearchParams, hear: (message: Wire.Message) => void, closed: (code: number) => void) => Way} Opener */

/** @type {Record<number, string>} */
const ENDINGS = { 4000: "replaced", 4001: "revoked", 4002: "left" };
const REVOKED = 4001;
const SUPERSEDED = 1000;
const SILENCE = 6000; // The table says something every two seconds.
const SOCKET_PATIENCE = 1500; // A blocked socket may hang rather than fail.
const POLL_GAP = 70; // Keeps polls within the table's limit.
const LONGEST_WAIT = 2000;
const GONE_AFTER = 15000;
const RESEND_GAP = 1000;

// Each of the two ways calls `hear` with every message, and then `closed` once, with the table's code if it gave one.

/** @type {Opener} */
function openSocket(query, hear, closed) {
  const socket = new WebSocket(`ws://${location.host}${location.pathname}/socket?${query()}`);
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => closed(code);
  return {
    send: (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** @type {Opener} */
function openPolls(query, hear, closed) {
  let isOpen = true;
  /** @type {(isFollowing: boolean) => Promise<void>} */
  async function poll(isFollowing) {
    const started = Date.now();
    /** @type {Wire.Message} */
    const message = await post(`poll?${query()}&is_following=${isFollowing}`, undefined, SILENCE)
      .then((response) => (response.status === 404 ? { close: REVOKED } : response.json()))
      .catch(() => ({ close: 0 }));
    if (!isOpen) return;
    if (message.close !== undefined && message.close !== SUPERSEDED) return closed(message.close);
    setTimeout(() => isOpen && poll(true), Math.min(POLL_GAP, started + POLL_GAP - Date.now()));
    if ("serial" in message) hear(message);
  }
  poll(false);
  return {
    // The answer comes by a poll. Without one, the request is sent again.
    send: (message) => post(`send?${query()}`, message, SILENCE).catch(() => {}),
    close: () => (isOpen = false),
  };
}

/** Says whether the browser loaded this page by itself, as it does with a tab that it had put away. */
function isRestored() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return document.wasDiscarded || navigation?.type === "back_forward";
}

export class Line {
  #receive;
  #report;
  #state = "";
  /** @type {Way | null} */
  #connection = null;
  #isHeard = false; // Whether the table has spoken on this connection.
  #hasEnded = false;
  #socketHasWorked = false;
  #pollsHaveWorked = false;
  #timer = 0;
  #wait = 0;
  #lastHeard = 0;
  #lostAt = 0;
  #tab = ""; // The table gives the seat to an id that it has never seen, and turns the earlier ones away.
  #was = "";
  #shown = 0; // The serial number of the newest page so far.
  #wantsPage = false;
  /** @type {Wire.Gesture[]} */
  #unanswered = []; // Only the first is on its way, so they can't overtake each other.
  #answered = 0;
  #resendTimer = 0;

  /**
   * `report` is told "open", "lost", "gone", or an ending, after which the line stays down.
   * @param {(message: Received) => void} receive
   * @param {(state: string) => void} report
   */
  constructor(receive, report) {
    this.#receive = receive;
    this.#report = report;
    if (window.isBrowserTooOld) return;
    for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, () => this.#revive());
    this.#begin(isRestored() ? recall("sessionStorage", location.pathname) : "");
  }

  /** Takes the seat, even from another phone. */
  dial() {
    this.#begin("");
  }

  /**
   * Says whether the message will be answered, if only with word that the line has ended.
   * @type {(message: Wire.Gesture) => boolean}
   */
  send(message) {
    if (this.#hasEnded) return false;
    this.#unanswered.push(message);
    if (this.#unanswered.length === 1) this.#sendFirst();
    return true;
  }

  /** Drops the connection and makes another, which brings the whole page again. */
  lose() {
    if (this.#hasEnded) return;
    this.#hangUp();
    this.#wantsPage = true;
    this.#lostAt ||= Date.now();
    this.#tell(this.#state === "gone" || Date.now() - this.#lostAt > GONE_AFTER ? "gone" : "lost");
    this.#wait = Math.min(LONGEST_WAIT, 2 * this.#wait + 200);
    this.#timer = setTimeout(() => document.hidden || this.#connect(), this.#wait);
  }

  /** @type {(was: string) => void} */
  #begin(was) {
    this.#giveUp();
    this.#tab = randomId();
    this.#was = was;
    this.#hasEnded = false;
    this.#wantsPage = true;
    this.#state = "";
    this.#connect();
  }

  #revive() {
    if (document.hidden || this.#hasEnded) return;
    this.#lostAt = 0; // Time asleep says nothing of the table.
    if (!this.#connection || Date.now() - this.#lastHeard > SILENCE / 2) this.#connect();
  }

  #query() {
    const shown = this.#wantsPage ? 0 : this.#shown;
    return new URLSearchParams({ tab: this.#tab, was: this.#was, shown: `${shown}`, answered: `${this.#answered}` });
  }

  #connect(bySocket = this.#socketHasWorked || !this.#pollsHaveWorked) {
    this.#hangUp();
    const fail = () => (bySocket && !this.#isHeard ? this.#connect(false) : this.lose());
    /** @type {(patience: number) => void} */
    const listen = (patience) => {
      this.#lastHeard = Date.now();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(fail, patience);
    };
    /** @type {(message: Wire.Message) => void} */
    const hear = (message) => {
      listen(SILENCE);
      if (!this.#isHeard) this.#open(bySocket);
      this.#hear(message);
    };
    /** @type {(code: number) => void} */
    const closed = (code) => (ENDINGS[code] ? this.#end(ENDINGS[code]) : fail());
    listen(bySocket ? SOCKET_PATIENCE : SILENCE);
    try {
      this.#connection = (bySocket ? openSocket : openPolls)(() => this.#query(), hear, closed);
    } catch {
      fail(); // Some browsers have no WebSocket, or refuse to make one.
    }
  }

  /** @type {(bySocket: boolean) => void} */
  #open(bySocket) {
    this.#isHeard = true;
    this.#wait = this.#lostAt = 0;
    if (bySocket) this.#socketHasWorked = true;
    else this.#pollsHaveWorked = true;
    remember("sessionStorage", location.pathname, this.#tab);
    remember("localStorage", "token", location.pathname.slice(1));
    this.#transmit();
  }

  /** @type {(message: Wire.Message) => void} */
  #hear({ serial = 0, view, number, answer }) {
    /** @type {Received} */
    const message = {};
    if (view && (serial > this.#shown || (serial === this.#shown && this.#wantsPage))) {
      this.#shown = serial;
      this.#wantsPage = false;
      message.view = view;
    }
    if (this.#unanswered.length && number === this.#answered + 1) {
      message.answer = answer;
      this.#settleFirst();
      if (this.#unanswered.length) this.#sendFirst();
    }
    this.#tell("open");
    if (Object.keys(message).length) this.#receive(message);
    // Every message names the newest page, so one that went missing is noticed.
    if (serial > this.#shown || (serial > 0 && this.#wantsPage)) this.#connect();
  }

  /** It is sent until it is answered, since only the table knows whether it has arrived. */
  #sendFirst() {
    this.#resendTimer = setTimeout(() => this.#sendFirst(), RESEND_GAP);
    this.#transmit();
  }

  #transmit() {
    const [first] = this.#unanswered;
    if (first && this.#isHeard) this.#connection?.send({ ...first, number: this.#answered + 1 });
  }

  #settleFirst() {
    clearTimeout(this.#resendTimer);
    this.#answered += 1;
    this.#unanswered.shift();
  }

  #giveUp() {
    const count = this.#unanswered.length;
    while (this.#unanswered.length) this.#settleFirst();
    for (let i = 0; i < count; i++) this.#receive({ answer: "", undelivered: true });
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#connection?.close();
    this.#connection = null;
    this.#isHeard = false;
  }

  /** @type {(ending: string) => void} */
  #end(ending) {
    this.#hangUp();
    this.#hasEnded = true;
    this.#giveUp();
    this.#tell(ending);
  }

  /** @type {(state: string) => void} */
  #tell(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#report(state);
  }
}
