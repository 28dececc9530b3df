// A seat on a phone. The table sends everything ready to show, and is sent gestures: see docs/architecture.md.

import { loadPack } from "./cards.js";
import * as clocks from "./clocks.js";
import * as curtain from "./curtain.js";
import * as cut from "./cut.js";
import { choiceOf, Dialog } from "./dialog.js";
import { all, button, byId, closest, coloured, fill, keepingFocus, one, portrait, set, write } from "./dom.js";
import { icon } from "./icons.js";
import * as language from "./language.js";
import { Line } from "./line.js";
import { shake, vibrate } from "./motion.js";
import * as news from "./news.js";
import * as race from "./race.js";
import { Requests } from "./requests.js";
import * as rules from "./rules.js";
import * as run from "./run.js";
import { Status } from "./status.js";
import * as table from "./table.js";
import { Touch } from "./touch.js";

const GRACE = 1200; // A line that is back within this long is not worth a word.
const TOOLS = ["hint", "undo", "last_trick"];

const { body } = document;
/** @type {Wire.PhoneView | null} */
let view = null;
let curtainTimer = setTimeout(() => drawCurtain("connecting"), GRACE);
/** What the guest has asked for, if it will stop their code: "stand_up" or "leave". */
let leaving = "";
let showing = Promise.resolve();

const status = new Status(drawWords);
const dialog = new Dialog(() => {
  drawWords();
  sendPreferences();
});
const touch = new Touch(one("main"), { send, changed: () => status.tell(""), inspect });
const line = new Line(receive, report);
const requests = new Requests(line, drawWords);

/** @type {Record<string, (argument: string) => void>} */
const ACTIONS = {
  hint: () => press("hint"),
  undo: () => press("undo"),
  redo: () => press("redo"),
  pause: () => press("pause"),
  resume: () => press("resume"),
  stand_up() {
    leaving = "stand_up";
    press("stand_up");
  },
  give_up: () => press("resign"),
  continue: () => send({ action: "continue" }),
  offer(name) {
    if (view && choiceOf(view, name)?.question) dialog.open("question", name);
    else ACTIONS.confirm(name);
  },
  confirm(name) {
    if (name === view?.leave?.name) leaving = "leave";
    if (dialog.asked) dialog.close();
    send({ action: "offer", offer: name });
  },
  cut: () => send({ depth: cut.depth() }),
  no_cut: () => send({ depth: 0 }),
  close: () => dialog.close(),
  reopen: () => dialog.reopen(),
  dial: () => line.dial(),
  language(code) {
    language.choose(code);
    sendPreferences();
  },
};

cut.listen((depth) => send({ depth }));
addEventListener("keydown", () => body.classList.add("uses-keys"));
addEventListener("click", ({ target }) => {
  const { action, argument = "" } = closest(target, "[data-action]")?.dataset ?? {};
  // Any other button opens the sheet of its name.
  if (action) (ACTIONS[action] ?? (() => dialog.open(action)))(argument);
});

/** @type {(action: Wire.Gesture["action"]) => void} */
function press(action) {
  if (dialog.asked) dialog.close();
  send({ action });
}

/** @type {(gesture: Deed) => void} */
function send(gesture) {
  if (view && !requests.send({ revision: view.revision, ...gesture }, Boolean(view.race))) touch.drop();
}

/** The table words each page, so it must know the language, and it sends the log only while that is open. */
function sendPreferences() {
  if (!view) return;
  const wants_log = dialog.asked?.name === "log";
  const hasLanguage = !language.wanted || language.wanted === view.language;
  if (hasLanguage && wants_log === (view.log !== null)) return;
  requests.send({ revision: view.revision, action: "prefer", language: language.wanted, wants_log });
}

/** @type {(pile: string) => void} */
function inspect(pile) {
  if (!view) return;
  if (table.closeUpOf(view, pile)) dialog.open("close_up", pile);
  else if (!view.has_turn || view.race) shake(byId("status"));
}

/** @type {(message: import("./line.js").Received) => void} */
function receive(message) {
  // In order, though the first has to wait for the pack.
  showing = showing
    .then(async () => {
      const asked = "answer" in message && requests.answered();
      if (message.view) {
        await Promise.all([loadPack(message.view.pack), rules.load(message.view)]);
        show(message.view);
      }
      if (asked && asked.request.action !== "prefer") {
        const isMove = !asked.request.action;
        // In a race the finger has gone on to another card, or has selected this one to be discarded.
        if (!(view?.race && isMove)) touch.drop();
        if (!touch.selected) tellAnswer(message.answer ?? "", asked.isSlow && isMove && !message.undelivered);
      }
      if (message.view || (asked && !message.undelivered)) sendPreferences();
    })
    .catch((error) => {
      console.error(error);
      line.lose();
    });
}

/**
 * A move that had to wait gets word of what became of it, even if it was made.
 * @type {(refusal: string, hasMoveWaited: boolean) => void}
 */
function tellAnswer(refusal, hasMoveWaited) {
  const { move_made, move_not_made } = language.words;
  if (refusal) leaving = "";
  if (!hasMoveWaited) status.tell(refusal, Boolean(refusal));
  else status.tell(refusal ? `${move_not_made}. ${refusal}` : move_made, Boolean(refusal));
}

/** @type {(next: Wire.PhoneView) => void} */
function show(next) {
  const before = view;
  view = next;
  language.use(view.language);
  document.title = view.has_turn ? `${turnWords(view)} · Sobremesa` : "Sobremesa";
  Object.assign(body.dataset, { game: view.game, table: view.table, pack: view.pack, revision: view.revision });
  body.classList.toggle("my-turn", view.has_turn);
  body.classList.toggle("watching", view.seat === null);
  body.classList.toggle("calm", view.reduced_motion);
  body.classList.toggle("has-band", Boolean(view.run || view.banks.length));
  dialog.follow(view, before);
  const held = () => all(".held, .pass");
  const place = Math.max(
    0,
    held().findIndex((card) => card.matches(":focus")),
  );
  keepingFocus(
    () => draw(next),
    () => held()[place] ?? held().at(-1) ?? byId("status"),
  );
  race.draw(view.race, before?.race);
  news.follow(view.news);
  if (view.has_turn && !before?.has_turn) {
    status.tell("");
    vibrate([90, 70, 90]);
  } else if (view.tone === "alert" && before?.tone !== "alert") {
    vibrate(200);
  }
}

/** @type {(view: Wire.PhoneView) => void} */
function draw(view) {
  drawHeader(view);
  run.draw(view.run);
  clocks.drawBanks(view.banks);
  table.draw(view);
  touch.offer(view.picks, view.hint, Boolean(view.race));
  drawWords();
  cut.draw(view);
  clocks.draw(view);
}

/** @type {(view: Wire.PhoneView) => void} */
function drawHeader(view) {
  const { words } = language;
  const names = [...TOOLS.filter((name) => name in view.tools), "menu"];
  const tools = set(byId("tools"), { "aria-label": words.tools });
  coloured(body, view.me.colour);
  fill(byId("portrait"), view.me, (me) => [portrait(me)]);
  write(byId("name"), view.me.name);
  fill(tools, names, () => names.map((name) => button("tool", name, null, icon(name))));
  names.forEach((name, i) => {
    // One that is of no use now can still be pressed, and the table says why not.
    set(tools.children[i], { "aria-label": words[name] }).classList.toggle("idle", view.tools[name] === false);
  });
}

/** @type {(view: Wire.PhoneView) => string} */
const turnWords = (view) => (view.race ? language.words.racing : language.words.your_turn);

function drawWords() {
  if (!view) return;
  const { words } = language;
  const shown = view;
  const state = body.dataset.line === "left" ? words.left : requests.isWaiting && words.waiting;
  const note = state || status.notice || (view.has_turn ? turnWords(view) : "");
  keepingFocus(
    () => status.draw(shown, touch.pick, dialog.canReopen, requests.isWaiting),
    () => byId("status"),
  );
  dialog.draw(view, note, curtain.isOpen());
}

/** @type {(state: string) => void} */
function report(state) {
  if (state === body.dataset.line && ["open", "lost"].includes(state)) return;
  body.dataset.line = state;
  clearTimeout(curtainTimer);
  if (state === "open") {
    curtain.lift();
    drawWords();
    return;
  }
  touch.drop();
  if (state === "lost") curtainTimer = setTimeout(() => drawCurtain("reconnecting"), GRACE);
  else if (state === "revoked" && leaving === "stand_up" && view?.join_path) location.replace(view.join_path);
  else if (state === "revoked" && leaving === "leave") drawCurtain("you_left");
  // The result stays up when the table closes.
  else if (state === "left" && view?.sheet?.kind === "result") showLastResult(view, view.sheet);
  else drawCurtain(state);
}

/** @type {(last: Wire.PhoneView, sheet: Wire.Sheet) => void} */
function showLastResult(last, sheet) {
  view = { ...last, status: language.words.left, leave: null, sheet: { ...sheet, offers: [] } };
  curtain.lift();
  dialog.asked = null;
  dialog.reopen();
}

/** @type {(why: string) => void} */
function drawCurtain(why) {
  if (view) dialog.draw(view, "", true);
  curtain.draw(why, requests.hasMove && ["reconnecting", "gone"].includes(why));
}
