// What covers the cards: the score, the result, and word of a line that is down.

import { coloured, make, picture, portrait } from "./dom.js";

function sum(sides, lines) {
  const heads = sides.map(({ name, colour }) => coloured(make("th", name), colour));
  const cell = (figure) => make("td", `${figure ?? ""}`.replace("-", "−"));
  const row = (line) => make(line.is_total ? "tr.total" : "tr", make("th", line.label), ...line.figures.map(cell));
  return make("table", make("thead", make("tr", make("td"), ...heads)), make("tbody", ...lines.map(row)));
}

export function score({ title, winners = [], has_won, sides, lines, verdict, honours = [] }) {
  const heading = make(
    "div.heading",
    winners.length && make("div.winners", ...winners.map(portrait)),
    make("h1", title),
    make("p.verdict", verdict),
    ...honours.map((honour) => make("p.honour", honour)),
  );
  return [make(has_won ? "div.paper.won" : "div.paper", heading, lines.length && sum(sides, lines))];
}

export function curtain({ title, about, action }) {
  const button = action && make("button.action", action);
  const heading = make("div.heading", picture("icon.svg"), make("h1", title), about && make("p", about), button);
  return [make("div.paper", heading)];
}
