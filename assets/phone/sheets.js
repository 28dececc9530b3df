// What each sheet holds: a `body` that scrolls, and `buttons` that stay in sight.

import { card } from "./cards.js";
import { button, coloured, make, picture, portrait, set } from "./dom.js";
import { icon } from "./icons.js";
import { catalogues, words } from "./language.js";
import { block } from "./rules.js";
import * as arcade from "./run.js";

/** @typedef {{ body: Child[], buttons?: Child[] }} Contents */

/** @type {(text: string) => Child} */
const heading = (text) => set(make("h2", text), { id: "sheet-title", tabindex: -1, "data-key": "title" });
/** @type {(face: Wire.Face) => Child} */
const namedCard = (face) => set(card(face), { role: "img", "aria-label": face[1] });

/** @type {(sides: Wire.Side[], lines: Wire.SumLine[]) => Child} */
function sum(sides, lines) {
  /** @type {(side: Wire.Side, scope: string) => Child} */
  const name = ({ name, colour }, scope) => set(coloured(make("th.side-name", name), colour), { scope });
  /** @type {(line: Wire.SumLine, scope: string) => Child} */
  const label = (line, scope) => set(make("th", line.label), { scope });
  /** @type {(line: Wire.SumLine, side: number) => Child} */
  const cell = (line, side) => make(line.is_total ? "td.total" : "td", `${line.figures[side] ?? ""}`.replace("-", "−"));
  /** @type {(heads: Child[], rows: Child[]) => HTMLElement} */
  const table = (heads, rows) => make("table", make("thead", make("tr", make("td"), ...heads)), make("tbody", ...rows));
  // Many names don't fit across a phone, so then each side has a row.
  if (sides.length > 3) {
    const rows = sides.map((side, i) => make("tr", name(side, "row"), ...lines.map((line) => cell(line, i))));
    return set(
      table(
        lines.map((line) => label(line, "col")),
        rows,
      ),
      { class: "by-side" },
    );
  }
  const rows = lines.map((line) =>
    make(line.is_total ? "tr.total" : "tr", label(line, "row"), ...sides.map((_, i) => cell(line, i))),
  );
  return table(
    sides.map((side) => name(side, "col")),
    rows,
  );
}

/** @type {(sheet: Wire.Sheet) => Child[]} */
function summary({ title, winners, sides, lines, verdict, honours }) {
  const top = make(
    "div.heading",
    winners.length && make("div.winners", ...winners.map(portrait)),
    heading(title),
    verdict && make("p.verdict", verdict),
    ...honours.map((honour) => make("p.honour", honour)),
  );
  return [top, lines.length && sum(sides, lines)];
}

/** @type {(sheet: Wire.Sheet, isSeated: boolean) => Contents} */
export function score(sheet, isSeated) {
  return { body: summary(sheet), buttons: [button("action", isSeated ? "continue" : "close", null, words.continue)] };
}

/** @type {(sheet: Wire.Sheet) => Contents} */
export function lastScore(sheet) {
  return { body: summary(sheet) };
}

/** @type {(sheet: Wire.Sheet) => Child[]} */
function offers(sheet) {
  return sheet.offers.map(({ name, label, about }, i) =>
    button(i ? "action.plain" : "action", "offer", name, label, about && make("small", about)),
  );
}

/** @type {(sheet: Wire.Sheet, run: Wire.Run) => Contents} */
export function stall(sheet, run) {
  return { body: [...summary(sheet), ...arcade.stall(run)], buttons: offers(sheet) };
}

/** @type {(run: Wire.Run) => Contents} */
export function tray(run) {
  return { body: [make("div.heading", heading(run.title), make("p", run.goal)), ...arcade.tray(run)] };
}

/** @type {(sheet: Wire.Sheet, run: Wire.Run | null) => Contents} */
export function result(sheet, run) {
  /** @type {(line: Wire.TallyPlace) => Child} */
  const standing = ({ place, avatar, points }) =>
    make(
      place === 1 ? "li.first" : "li",
      make("b", `${place}`),
      portrait(avatar),
      make("span", avatar.name),
      make("b", points),
    );
  /** @type {(award: Wire.GivenAward) => Child} */
  const award = ({ winners, title, reason }) =>
    make("li", make("b", title), make("span", winners), make("small", reason));
  /** @type {(kind: string, title: string, items: Child[]) => Child} */
  const list = (kind, title, items) => items.length && make("div", make("h3", title), make(kind, ...items));
  const [top, figures] = summary(sheet);
  return {
    body: [
      top,
      list("ul.awards", words.awards, sheet.awards.map(award)),
      figures,
      list("ol.tally", words.tally, sheet.tally.map(standing)),
      ...(run ? arcade.summary(run) : []),
    ],
    buttons: offers(sheet),
  };
}

/**
 * Asks before a choice that can't be undone.
 * @type {(choice: Wire.Choice) => Contents}
 */
export function question(choice) {
  return {
    body: [make("div.heading", heading(choice.label), make("p", choice.question))],
    buttons: [
      button("action", "confirm", choice.name, choice.label),
      button("action.plain", "close", "no", words.not_now),
    ],
  };
}

/** @type {(sheet: Wire.RuleSheet) => Contents} */
export function rules(sheet) {
  return { body: [make("div.heading", heading(sheet.title)), make("div.prose", ...sheet.rules.map(block))] };
}

/** @type {(entries: string[], leave: Wire.Choice | null, language: string) => Contents} */
export function menu(entries, leave, language) {
  const buttons = entries.map((name) => button(`entry.${name}`, name, "menu", icon(name), words[name]));
  const leaving = leave && button("entry.leave", "offer", leave.name, icon("leave"), leave.label);
  /** @type {(catalogue: [string, Record<string, string>]) => Child} */
  const choice = ([code, own]) =>
    set(button("choice", "language", code, own.language), { lang: code, "aria-pressed": code === language });
  const languages = make("div.languages", ...Object.entries(catalogues).map(choice));
  set(languages, { role: "group", "aria-label": words.languages });
  return { body: [make("div.heading", heading(words.menu)), make("div.entries", ...buttons, leaving), languages] };
}

/** @type {() => Contents} */
export function resign() {
  return {
    body: [make("div.heading", heading(words.resign_title), make("p", words.resign_about))],
    buttons: [
      button("action", "close", "no", words.keep_playing),
      button("action.plain", "give_up", null, words.resign),
    ],
  };
}

/** @type {(lines: Wire.Line[] | null) => Contents} */
export function log(lines) {
  /** @type {(line: Wire.Line) => Child} */
  const line = ({ text, colour, is_move }) => coloured(make(is_move ? "li" : "li.event", text), colour);
  const list = lines ? make("ol.log", ...lines.map(line)) : make("p", words.loading);
  return { body: [make("div.heading", heading(words.log), make("p", words.latest_first)), list] };
}

/** @type {(trick: Wire.TrickCard[]) => Contents} */
export function lastTrick(trick) {
  /** @type {(played: Wire.TrickCard) => Child} */
  const play = ({ card, name, colour, notes, has_won }) => {
    const parts = [namedCard(card), make("b", name), ...notes.map((note) => make("small", note))];
    return coloured(make(has_won ? "li.taker" : "li", ...parts), colour);
  };
  const top = make("div.heading", heading(words.last_trick), !trick.length && make("p", words.no_trick));
  return { body: [top, trick.length && make("ol.last-trick", ...trick.map(play))] };
}

/** @type {(closeUp: Wire.CloseUp) => Child[]} */
function spread({ about, rows }) {
  /** @type {(pile: Wire.SpreadPile) => Child} */
  const row = ({ label, cards }) =>
    make("div.spread-pile", make("p", label), cards.length && make("div", ...cards.map(namedCard)));
  return [about.length && make("p.about-pile", about.join(" · ")), ...rows.map(row)];
}

/** @type {(data: Wire.CloseUp) => Contents} */
export function closeUp(data) {
  return { body: [make("div.heading", heading(data.title), make("p", words.top_first)), ...spread(data)] };
}

/** @type {(closeUps: Wire.CloseUp[]) => Contents} */
export function piles(closeUps) {
  const sections = closeUps.map((data) => make("div.close-up", make("h3", data.title), ...spread(data)));
  return { body: [make("div.heading", heading(words.piles), make("p", words.top_first)), ...sections] };
}

/** @type {(words: Record<string, string>) => Child[]} */
export function curtain({ title, about, note, action }) {
  const name = set(make("h1", title), { id: "curtain-title", tabindex: -1, autofocus: "" });
  const dial = action && button("action", "dial", null, action);
  return [
    make(
      "div.paper",
      make("div.heading", picture("icon.svg"), name, about && make("p", about), note && make("p.verdict", note), dial),
    ),
  ];
}
