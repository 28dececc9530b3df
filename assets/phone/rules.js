// A game's rules, which come as a file: the whole sheet, and a summary for the wait before the deal.

import { button, make, set } from "./dom.js";
import { words } from "./language.js";

/** @type {Map<string, Wire.RuleSheet>} */
const loaded = new Map();

/** @type {(view: Wire.PhoneView) => string} */
const fileOf = (view) => `/files/${view.rules}`;

/** @type {(view: Wire.PhoneView) => Wire.RuleSheet | undefined} */
export const of = (view) => loaded.get(fileOf(view));

/** @type {(view: Wire.PhoneView) => Promise<void>} */
export async function load(view) {
  if (of(view)) return;
  const response = await fetch(fileOf(view));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  loaded.set(fileOf(view), await response.json());
}

/** @type {(kind: string, text: string) => HTMLElement} */
const marked = (kind, text) =>
  make(kind, ...text.split("**").map((part, i) => (i % 2 ? part && make("b", part) : part)));

/** @type {(block: Wire.RuleBlock) => HTMLElement} */
export function block({ kind, rows }) {
  if (kind === "heading" || kind === "paragraph") return marked(kind === "heading" ? "h3" : "p", rows[0][0]);
  if (kind === "list") return make(rows[0][0] === "-" ? "ul" : "ol", ...rows.map(([, text]) => marked("li", text)));
  return make("table", ...rows.map((cells) => make("tr", ...cells.map((cell) => marked("td", cell)))));
}

/** @type {(sheet: Wire.RuleSheet) => Child[]} */
export function summary(sheet) {
  const text = make("div.prose", make("h2", sheet.title), ...sheet.summary.map(block));
  return [
    set(text, { tabindex: 0, role: "group", "aria-label": words.rules }),
    button("action.plain", "rules", "summary", words.all_rules),
  ];
}
