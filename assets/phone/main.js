// A seat's hand on a phone. The table sends everything ready to show, and is sent gestures: see docs/phones.md.

import * as cards from "./cards.js";
import { byId, coloured, fill, make, portrait } from "./dom.js";
import { Line } from "./line.js";
import { gliding, shake, vibrate } from "./motion.js";
import * as sheets from "./sheets.js";
import { Touch } from "./touch.js";

const REFUSAL_TIME = 3500;
const GRACE = 1200; // A line that is back within this long is not worth a word.
const LAST_SECONDS = 5;

const { body, documentElement: root } = document;
const main = document.querySelector("main");
let words = JSON.parse(root.dataset.words);
let view = null;
let refusal = "";
let isAwaitingAnswer = false;
let refusalTimer = 0;
let curtainTimer = 0;
let showing = Promise.resolve();

const touch = new Touch(main, { send, changed: () => refuse(""), idle: () => shake(byId("status")) });
const line = new Line(receive, report);
byId("curtain").addEventListener("click", ({ target }) => target.matches("button") && line.dial());
curtainTimer = setTimeout(() => drawCurtain("connecting"), GRACE);

function send(gesture) {
  if (isAwaitingAnswer) return;
  isAwaitingAnswer = line.send({ revision: view.revision, ...gesture });
  if (!isAwaitingAnswer) touch.drop();
}

function receive(message) {
  // In order, though the first has to wait for the pack.
  showing = showing
    .then(async () => {
      if (message.view) {
        await cards.loadPack(message.view.pack);
        show(message.view);
      }
      if ("answer" in message) {
        isAwaitingAnswer = false;
        touch.drop();
        refuse(message.answer);
      }
    })
    .catch((error) => {
      console.error(error);
      line.lose();
    });
}

function show(next) {
  const before = view;
  [view, words] = [next, next.words];
  root.lang = view.language;
  document.title = view.has_turn ? `${words.your_turn} · Sobremesa` : "Sobremesa";
  Object.assign(body.dataset, { game: view.game, table: view.table, revision: view.revision });
  body.classList.toggle("my-turn", view.has_turn);
  body.classList.toggle("calm", view.reduced_motion);
  coloured(body, view.me.colour);
  fill(byId("me"), view.me, (me) => [portrait(me), make("span.name", me.name)]);
  byId("hand").setAttribute("aria-label", words.hand);
  gliding(drawCards);
  if (view.revision !== before?.revision || !view.has_turn) refusal = "";
  touch.offer(view.picks);
  drawStatus();
  byId("sheet").hidden = !view.sheet;
  fill(byId("sheet"), view.sheet, (sheet) => (sheet ? sheets.score(sheet) : []));
  if (view.has_turn && !before?.has_turn) vibrate([90, 70, 90]);
}

function drawCards() {
  const zones = byId("zones");
  const names = Object.keys(view.zones);
  // Between deals there are none, and the last ones stay.
  if (names.length) fill(zones, names, () => names.map((name) => make(`section.zone.${name}`)));
  Object.values(view.zones).forEach((items, i) => fill(zones.children[i], items, cards.zone));
  fill(byId("hand"), { ...view.hand, pass: view.pass }, cards.hand);
}

function refuse(reason) {
  refusal = reason;
  clearTimeout(refusalTimer);
  if (reason) {
    refusalTimer = setTimeout(() => refuse(""), REFUSAL_TIME);
    shake(byId("status"));
    vibrate(40);
  }
  if (view) drawStatus();
}

function drawStatus() {
  const { pick } = touch;
  const { clock } = view;
  byId("prompt").textContent = refusal || pick?.prompt || view.status;
  byId("status").classList.toggle("warning", Boolean(refusal) || pick?.targets.length === 0);
  byId("clock").textContent = clock == null ? "" : `${Math.floor(clock / 60)}:${`${clock % 60}`.padStart(2, "0")}`;
  byId("clock").classList.toggle("low", clock <= LAST_SECONDS);
}

function report(state) {
  if (state === "lost" && body.dataset.line === "lost") return;
  body.dataset.line = state;
  clearTimeout(curtainTimer);
  if (state === "open") {
    byId("curtain").hidden = true;
    return;
  }
  isAwaitingAnswer = false;
  touch.drop();
  if (state === "lost") curtainTimer = setTimeout(() => drawCurtain("reconnecting"), GRACE);
  // The result stays up when the table closes.
  else if (!(state === "left" && view?.sheet?.winners)) drawCurtain(state);
}

function drawCurtain(why) {
  const action = why === "replaced" && words.play_here;
  fill(byId("curtain"), { title: words[why], about: words[`${why}_about`], action }, sheets.curtain);
  byId("curtain").hidden = false;
}
