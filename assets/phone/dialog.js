// Which sheet is open: one that the player asked for, or else the table's score or result.

import { button, byId, fill, keepingFocus, one, set, write } from "./dom.js";
import { icon } from "./icons.js";
import { words } from "./language.js";
import * as rules from "./rules.js";
import * as run from "./run.js";
import * as sheets from "./sheets.js";
import { closeUpOf, closeUps } from "./table.js";
import { isSettling, settle } from "./taps.js";

const DELAY = 800; // So that the last card is seen, and a second tap meant for one sheet misses the next.

const element = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @type {(view: Wire.PhoneView) => string[]} */
function menuEntries(view) {
  const { tools } = view;
  const entries = {
    pause: tools.pause,
    resume: view.is_paused,
    redo: tools.redo,
    tray: view.run,
    last_trick: tools.last_trick,
    piles: closeUps(view).length,
    log: tools.log,
    last_score: view.last_score,
    last_awards: view.last_awards,
    rules: true,
    resign: tools.resign,
  };
  return Object.entries(entries).flatMap(([name, isOffered]) => (isOffered ? [name] : []));
}

/**
 * Returns the choice of that name, if the page still has it.
 * @type {(view: Wire.PhoneView, name: string) => Wire.Choice | null | undefined}
 */
export function choiceOf(view, name) {
  const choices = [...(view.sheet?.offers ?? []), view.leave, view.stand_in, ...run.choices(view.run)];
  return choices.find((choice) => choice?.name === name);
}

/**
 * Pairs what a sheet is drawn from with what draws it. One that has nothing to be drawn from closes.
 * @type {<Data>(data: Data | null | undefined | false, draw: (data: Data) => sheets.Contents) => Drawing | null}
 */
const from = (data, draw) => (data ? { data, draw: () => draw(data) } : null);

/** @typedef {{ data: unknown, draw: () => sheets.Contents }} Drawing */

/** @type {Record<string, (view: Wire.PhoneView, argument: string) => Drawing | null>} */
const SHEETS = {
  score: (view) => from(view.sheet, (sheet) => sheets.score(sheet, view.seat !== null)),
  result: (view) => from(view.sheet && { ...view.sheet, run: view.run }, (sheet) => sheets.result(sheet, view.run)),
  stall: ({ sheet, run }) => from(sheet && run && { sheet, run }, (data) => sheets.stall(data.sheet, data.run)),
  tray: (view) => from(view.run, sheets.tray),
  question: (view, name) => from(choiceOf(view, name), sheets.question),
  menu: (view) =>
    from({ entries: menuEntries(view), leave: view.leave }, ({ entries, leave }) =>
      sheets.menu(entries, leave, view.language),
    ),
  rules: (view) => from(rules.of(view), sheets.rules),
  resign: (view) => from(view.tools.resign, sheets.resign),
  log: (view) => from(view.tools.log && { log: view.log }, ({ log }) => sheets.log(log)),
  last_trick: (view) => from(view.tools.last_trick && view.last_trick, sheets.lastTrick),
  last_score: (view) => from(view.last_score, sheets.lastScore),
  last_awards: (view) => from(view.last_awards, (sheet) => sheets.result(sheet, null)),
  piles: (view) => from(!view.hides_cards && closeUps(view), sheets.piles),
  close_up: (view, pile) => from(closeUpOf(view, pile), sheets.closeUp),
};

export class Dialog {
  /** @type {{ name: string, argument: string } | null} */
  asked = null;
  /** This tells one of the table's sheets from the next, and begins with its kind. */
  tables = "";
  /** @type {"none" | "due" | "put_aside"} */
  state = "none";
  timer = 0;
  shown = "";
  /** How far the table's own sheet had been scrolled when another covered it. */
  scrolled = 0;

  /**
   * `changed` hears that another sheet, or none, is to be shown.
   * @param {() => void} changed
   */
  constructor(changed) {
    this.changed = changed;
    // Escape and the phone's back gesture close it behind the page's back.
    element.addEventListener("close", () => this.shown && !element.open && this.close());
    element.addEventListener(
      "click",
      ({ target }) => target === element && this.asked && !isSettling(element) && this.close(),
    );
  }

  get canReopen() {
    return this.state === "put_aside";
  }

  /** @type {(name: string, argument?: string) => void} */
  open(name, argument = "") {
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

  /**
   * Notes a sheet that the table has put up or taken down. A cut or a race can't wait behind any sheet, nor an alert
   * behind a close-up.
   * @type {(view: Wire.PhoneView, before: Wire.PhoneView | null) => void}
   */
  follow(view, before) {
    if ((view.cuts && !before?.cuts) || (view.race?.count && !before?.race?.count)) this.asked = null;
    if (this.asked?.name === "close_up" && view.tone === "alert" && view.status !== before?.status) this.asked = null;
    const { sheet } = view;
    const moment = sheet?.kind === "stall" ? view.run?.tables_dealt : view.revision; // A stall outlasts its purchases.
    // The evening's awards make the result a new sheet, which opens even where it was put aside.
    const tables = sheet ? `${sheet.kind} ${moment} ${sheet.awards.length > 0}` : "";
    if (tables === this.tables) return;
    this.tables = tables;
    this.scrolled = 0;
    this.state = tables && !before ? "due" : "none";
    clearTimeout(this.timer);
    if (!tables || !before) return;
    this.timer = setTimeout(() => {
      this.asked = null;
      this.reopen();
    }, DELAY);
  }

  /**
   * `note` is said inside the sheet, since a screen reader hears nothing from the page behind it.
   * @type {(view: Wire.PhoneView, note: string, isCovered: boolean) => void}
   */
  draw(view, note, isCovered) {
    if (this.asked && !SHEETS[this.asked.name](view, this.asked.argument)) this.asked = null;
    const name = isCovered ? "" : (this.asked?.name ?? (this.state === "due" ? this.tables.split(" ")[0] : ""));
    const isNew = name !== this.shown || (name && !element.open);
    const isTables = !this.asked;
    if (this.shown && this.tables.startsWith(this.shown)) this.scrolled = byId("sheet-body").scrollTop;
    this.shown = name;
    if (name)
      keepingFocus(
        () => this.fill(view, name),
        () => byId("sheet-title"),
      );
    write(byId("sheet-note"), name ? note || (isTables && view.sheet?.note) || "" : "");
    if (!isNew) return;
    if (name) this.show();
    else this.hide();
  }

  /** @type {(view: Wire.PhoneView, name: string) => void} */
  fill(view, name) {
    const drawing = SHEETS[name](view, this.asked?.argument ?? "");
    if (!drawing) return;
    const { language } = view;
    const offers = this.asked ? this.asked.argument : view.sheet?.offers;
    element.dataset.sheet = name;
    element.classList.toggle("won", !this.asked && Boolean(view.sheet?.has_won));
    fill(byId("sheet-body"), { name, data: drawing.data, language }, () => drawing.draw().body);
    fill(byId("sheet-buttons"), { name, offers, language }, () => drawing.draw().buttons ?? []);
    const label = this.asked ? words.close : words.see_table;
    fill(byId("sheet-close"), label, () => [
      set(button("tool", "close", null, icon("close")), { "aria-label": label }),
    ]);
  }

  show() {
    if (!element.open) element.showModal();
    settle(element);
    byId("sheet-body").scrollTop = this.asked ? 0 : this.scrolled;
    byId("sheet-title").focus({ preventScroll: true });
  }

  /** The browser gives the focus back to what had it, unless that has gone. */
  hide() {
    element.close();
    settle(one("main"));
    const { activeElement } = document;
    if (activeElement === document.body || element.contains(activeElement))
      byId("status").focus({ preventScroll: true });
  }
}
