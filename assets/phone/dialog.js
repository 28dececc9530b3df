// Which sheet is open: one that the player asked for, or else the table's score or result.

import { button, byId, fill, keepingFocus, set, write } from "./dom.js";
import { icon } from "./icons.js";
import { words } from "./language.js";
import * as sheets from "./sheets.js";
import { closeUpOf, closeUps } from "./table.js";
import { isSettling, settle } from "./taps.js";

const DELAY = 800; // So that the last card is seen, and a second tap meant for one sheet misses the next.

const element = byId("sheet");

function menuEntries(view) {
  const { tools } = view;
  const entries = {
    pause: tools.pause,
    resume: view.is_paused,
    redo: tools.redo,
    last_trick: tools.last_trick,
    piles: closeUps(view).length,
    log: tools.log,
    last_score: view.last_score,
    resign: tools.resign,
  };
  return Object.keys(entries).filter((name) => entries[name]);
}

/** For each sheet, what draws it and what it is drawn from. One that has nothing to be drawn from closes. */
const SHEETS = {
  score: [sheets.score, (view) => view.sheet],
  result: [sheets.result, (view) => view.sheet],
  menu: [sheets.menu, (view) => ({ entries: menuEntries(view), language: view.language })],
  resign: [sheets.resign, (view) => view.tools.resign],
  log: [({ log }) => sheets.log(log), (view) => view.tools.log && { log: view.log }],
  last_trick: [sheets.lastTrick, (view) => view.tools.last_trick && view.last_trick],
  last_score: [sheets.lastScore, (view) => view.last_score],
  piles: [sheets.piles, (view) => !view.hides_cards && closeUps(view)],
  close_up: [sheets.closeUp, closeUpOf],
};

export class Dialog {
  /** `changed` hears that another sheet, or none, is to be shown. */
  constructor(changed) {
    Object.assign(this, { changed, asked: null, tables: "", state: "none", timer: 0, shown: "" });
    // Escape and the phone's back gesture close it behind the page's back.
    element.addEventListener("close", () => this.shown && !element.open && this.close());
    element.addEventListener("click", ({ target }) => target === element && this.asked && !isSettling(element) && this.close());
  }

  get canReopen() {
    return this.state === "put_aside";
  }

  open(name, argument) {
    this.asked = { name, argument };
    this.changed();
  }

  close() {
    if (!this.asked && this.state === "due") this.state = "put_aside";
    this.asked = null;
    this.changed();
  }

  reopen() {
    this.state = "due";
    this.changed();
  }

  /** Notes a sheet that the table has put up or taken down. A cut can't wait behind any sheet. */
  follow(view, before) {
    if (view.cuts && !before?.cuts) this.asked = null;
    const { sheet, revision } = view;
    // The evening's awards make the result a new sheet, which opens even where it was put aside.
    const tables = sheet ? `${sheet.winners ? "result" : "score"} ${revision} ${sheet.awards?.length > 0}` : "";
    if (tables === this.tables) return;
    this.tables = tables;
    this.state = tables && !before ? "due" : "none";
    clearTimeout(this.timer);
    if (!tables || !before) return;
    this.timer = setTimeout(() => {
      this.asked = null;
      this.reopen();
    }, DELAY);
  }

  /** `note` is said inside the sheet, since a screen reader hears nothing from the page behind it. */
  draw(view, note, isCovered) {
    if (this.asked && !SHEETS[this.asked.name][1](view, this.asked.argument)) this.asked = null;
    const name = isCovered ? "" : (this.asked?.name ?? (this.state === "due" ? this.tables.split(" ")[0] : ""));
    const isNew = name !== this.shown || (name && !element.open);
    this.shown = name;
    if (name) keepingFocus(() => this.fill(view, name), () => byId("sheet-title"));
    write(byId("sheet-note"), name ? note : "");
    if (!isNew) return;
    if (name) this.show();
    else this.hide();
  }

  fill(view, name) {
    const [draw, read] = SHEETS[name];
    const data = read(view, this.asked?.argument);
    const { language } = view;
    element.dataset.sheet = name;
    element.classList.toggle("won", Boolean(data.has_won));
    fill(byId("sheet-body"), { name, data, language }, () => draw(data).body);
    fill(byId("sheet-buttons"), { name, offers: data.offers, language }, () => draw(data).buttons ?? []);
    const label = this.asked ? words.close : words.see_table;
    fill(byId("sheet-close"), label, () => [set(button("tool", "close", null, icon("close")), { "aria-label": label })]);
  }

  show() {
    if (!element.open) element.showModal();
    settle(element);
    byId("sheet-body").scrollTop = 0;
    byId("sheet-title").focus({ preventScroll: true });
  }

  /** The browser gives the focus back to what had it, unless that has gone. */
  hide() {
    element.close();
    settle(document.querySelector("main"));
    const { activeElement } = document;
    if (activeElement === document.body || element.contains(activeElement)) byId("status").focus({ preventScroll: true });
  }
}
