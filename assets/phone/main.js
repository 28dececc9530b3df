// A seat on a phone. The table sends everything ready to show, and is sent gestures: see docs/phone_page.md.

import { loadPack } from "./cards.js";
import * as clocks from "./clocks.js";
import * as curtain from "./curtain.js";
import * as cut from "./cut.js";
import { Dialog } from "./dialog.js";
import { button, byId, coloured, fill, keepingFocus, portrait, set, write } from "./dom.js";
import { icon } from "./icons.js";
import * as language from "./language.js";
import { Line } from "./line.js";
import { shake, vibrate } from "./motion.js";
import * as news from "./news.js";
import { Requests } from "./requests.js";
import { Status } from "./status.js";
import * as table from "./table.js";
import { Touch } from "./touch.js";

const GRACE = 1200; // A line that is back within this long is not worth a word.
const TOOLS = ["hint", "undo", "last_trick"];

const { body } = document;
let view = null;
let curtainTimer = setTimeout(() => drawCurtain("connecting"), GRACE);
let isStandingUp = false;
let showing = Promise.resolve();

const status = new Status(drawWords);
const dialog = new Dialog(() => {
  drawWords();
  sendPreferences();
});
const touch = new Touch(document.querySelector("main"), { send, changed: () => status.refuse(""), inspect });
const line = new Line(receive, report);
const requests = new Requests(line);

const ACTIONS = {
  hint: () => press("hint"),
  undo: () => press("undo"),
  redo: () => press("redo"),
  pause: () => press("pause"),
  resume: () => press("resume"),
  stand_up() {
    isStandingUp = true;
    press("stand_up");
  },
  give_up: () => press("resign"),
  continue: () => send({ action: "continue" }),
  offer: (offer) => send({ action: "offer", offer }),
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
  const { action, argument } = target.closest("[data-action]")?.dataset ?? {};
  // Any other button opens the sheet of its name.
  if (action) (ACTIONS[action] ?? (() => dialog.open(action)))(argument);
});

function press(action) {
  if (dialog.asked) dialog.close();
  send({ action });
}

function send(gesture) {
  if (requests.send({ revision: view.revision, ...gesture })) return;
  touch.drop();
  status.refuse(language.words.undelivered);
}

/** The table words each page, so it must know the language, and it sends the log only while that is open. */
function sendPreferences() {
  const wants_log = dialog.asked?.name === "log";
  const hasLanguage = !language.wanted || language.wanted === view.language;
  if (hasLanguage && wants_log === (view.log !== null)) return;
  requests.send({ revision: view.revision, action: "prefer", language: language.wanted, wants_log });
}

function inspect(pile) {
  if (table.closeUpOf(view, pile)) dialog.open("close_up", pile);
  else if (!view.has_turn) shake(byId("status"));
}

function receive(message) {
  // In order, though the first has to wait for the pack.
  showing = showing
    .then(async () => {
      const request = "answer" in message && requests.answered();
      if (message.view) {
        await loadPack(message.view.pack);
        show(message.view);
      }
      if (request && request.action !== "prefer") {
        touch.drop();
        status.refuse(message.undelivered ? language.words.undelivered : message.answer);
      }
      if (view && (message.view || (request && !message.undelivered))) sendPreferences();
    })
    .catch((error) => {
      console.error(error);
      line.lose();
    });
}

function show(next) {
  const before = view;
  view = next;
  language.use(view.language);
  document.title = view.has_turn ? `${language.words.your_turn} · Sobremesa` : "Sobremesa";
  Object.assign(body.dataset, { game: view.game, table: view.table, pack: view.pack, revision: view.revision });
  body.classList.toggle("my-turn", view.has_turn);
  body.classList.toggle("calm", view.reduced_motion);
  dialog.follow(view, before);
  const held = () => [...document.querySelectorAll(".held, .pass")];
  const place = Math.max(0, held().indexOf(document.activeElement));
  keepingFocus(draw, () => held()[place] ?? held().at(-1) ?? byId("status"));
  news.follow(view.news);
  if (view.has_turn && !before?.has_turn) {
    status.refuse("");
    vibrate([90, 70, 90]);
  } else if (view.tone === "alert" && before?.tone !== "alert") {
    vibrate(200);
  }
}

function draw() {
  drawHeader();
  table.draw(view);
  touch.offer(view.picks, view.hint);
  drawWords();
  cut.draw(view);
  clocks.draw(view);
}

function drawHeader() {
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

function drawWords() {
  if (!view) return;
  const note = status.refusal || (view.has_turn ? language.words.your_turn : "");
  keepingFocus(() => status.draw(view, touch.pick, dialog.canReopen), () => byId("status"));
  dialog.draw(view, note, curtain.isOpen());
}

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
  else if (state === "revoked" && isStandingUp && view.join_path) location.replace(view.join_path);
  // The result stays up when the table closes.
  else if (state === "left" && view?.sheet?.winners) showLastResult();
  else drawCurtain(state);
}

function showLastResult() {
  view = { ...view, sheet: { ...view.sheet, offers: [] } };
  curtain.lift();
  dialog.asked = null;
  dialog.reopen();
}

function drawCurtain(why) {
  if (view) dialog.draw(view, "", true);
  curtain.draw(why);
}
