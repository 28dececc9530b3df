// What each sheet holds: a `body` that scrolls, and `buttons` that stay in sight.

import { card } from "./cards.js";
import { button, coloured, make, picture, portrait, set } from "./dom.js";
import { icon } from "./icons.js";
import { catalogues, words } from "./language.js";

const heading = (text) => set(make("h2", text), { id: "sheet-title", tabindex: -1, "data-key": "title" });
const namedCard = (face) => set(card(face), { role: "img", "aria-label": face[1] });

function sum(sides, lines) {
  const name = ({ name, colour }, scope) => set(coloured(make("th.side-name", name), colour), { scope });
  const label = (line, scope) => set(make("th", line.label), { scope });
  const cell = (line, side) => make(line.is_total ? "td.total" : "td", `${line.figures[side] ?? ""}`.replace("-", "−"));
  const table = (heads, rows) => make("table", make("thead", make("tr", make("td"), ...heads)), make("tbody", ...rows));
  // Many names don't fit across a phone, so then each side has a row.
  if (sides.length > 3) {
    const rows = sides.map((side, i) => make("tr", name(side, "row"), ...lines.map((line) => cell(line, i))));
    return set(table(lines.map((line) => label(line, "col")), rows), { class: "by-side" });
  }
  const rows = lines.map((line) =>
    make(line.is_total ? "tr.total" : "tr", label(line, "row"), ...sides.map((_, i) => cell(line, i))),
  );
  return table(sides.map((side) => name(side, "col")), rows);
}

function summary({ title, winners = [], sides, lines, verdict, honours = [] }) {
  const top = make(
    "div.heading",
    winners.length && make("div.winners", ...winners.map(portrait)),
    heading(title),
    verdict && make("p.verdict", verdict),
    ...honours.map((honour) => make("p.honour", honour)),
  );
  return [top, lines.length && sum(sides, lines)];
}

export function score(sheet) {
  return { body: summary(sheet), buttons: [button("action", "continue", null, words.continue)] };
}

export function lastScore(sheet) {
  return { body: summary(sheet) };
}

export function result(sheet) {
  const standing = ({ place, avatar, points }) =>
    make(place === 1 ? "li.first" : "li", make("b", `${place}`), portrait(avatar), make("span", avatar.name), make("b", points));
  const award = ({ winners, title, reason }) => make("li", make("b", title), make("span", winners), make("small", reason));
  const list = (kind, title, items) => items.length && make("div", make("h3", title), make(kind, ...items));
  const [top, figures] = summary(sheet);
  return {
    body: [
      top,
      list("ul.awards", words.awards, sheet.awards.map(award)),
      figures,
      list("ol.tally", words.tally, sheet.tally.map(standing)),
    ],
    buttons: sheet.offers.map(({ name, label }, i) => button(i ? "action.plain" : "action", "offer", name, label)),
  };
}

export function menu({ entries, language }) {
  const entry = (name) => button(`entry.${name}`, name, "menu", icon(name), words[name]);
  const choice = ([code, own]) =>
    set(button("choice", "language", code, own.language), { lang: code, "aria-pressed": code === language });
  const languages = make("div.languages", ...Object.entries(catalogues).map(choice));
  set(languages, { role: "group", "aria-label": words.languages });
  return { body: [make("div.heading", heading(words.menu)), make("div.entries", ...entries.map(entry)), languages] };
}

export function resign() {
  return {
    body: [make("div.heading", heading(words.resign_title), make("p", words.resign_about))],
    buttons: [button("action", "close", "no", words.keep_playing), button("action.plain", "give_up", null, words.resign)],
  };
}

export function log(lines) {
  const line = ({ text, colour, is_move }) => coloured(make(is_move ? "li" : "li.event", text), colour);
  const list = lines ? make("ol.log", ...lines.map(line)) : make("p", words.loading);
  return { body: [make("div.heading", heading(words.log), make("p", words.latest_first)), list] };
}

export function lastTrick(trick) {
  const play = ({ card, name, colour, notes, has_won }) => {
    const parts = [namedCard(card), make("b", name), ...notes.map((note) => make("small", note))];
    return coloured(make(has_won ? "li.taker" : "li", ...parts), colour);
  };
  const top = make("div.heading", heading(words.last_trick), !trick.length && make("p", words.no_trick));
  return { body: [top, trick.length && make("ol.last-trick", ...trick.map(play))] };
}

function spread({ about, rows }) {
  const row = ({ label, cards }) =>
    make("div.spread-pile", make("p", label), cards.length && make("div", ...cards.map(namedCard)));
  return [about.length && make("p.about-pile", about.join(" · ")), ...rows.map(row)];
}

export function closeUp(data) {
  return { body: [make("div.heading", heading(data.title), make("p", words.top_first)), ...spread(data)] };
}

export function piles(closeUps) {
  const sections = closeUps.map((data) => make("div.close-up", make("h3", data.title), ...spread(data)));
  return { body: [make("div.heading", heading(words.piles), make("p", words.top_first)), ...sections] };
}

export function curtain({ title, about, action }) {
  const name = set(make("h1", title), { id: "curtain-title", tabindex: -1, autofocus: "" });
  const dial = action && button("action", "dial", null, action);
  return [make("div.paper", make("div.heading", picture("icon.svg"), name, about && make("p", about), dial))];
}
