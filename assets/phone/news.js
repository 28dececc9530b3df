// The line that tells what has just happened. A screen reader is given every line, once.

import { byId, coloured, make, set } from "./dom.js";
import { words } from "./language.js";

const READING_TIME = 1100;
const TIME_PER_LETTER = 12;
const MOST_WAITING = 4;
const MOST_SPOKEN = 20;

/** @type {number | null} */
let newest = null;
/** @type {Wire.Line[]} */
let waiting = [];
/** @type {Wire.Line | undefined} */
let shown;
let timer = 0;

/** @type {(text: string) => void} */
export function speak(text) {
  const log = byId("spoken");
  log.append(make("p", text));
  if (log.children.length > MOST_SPOKEN) log.firstChild?.remove();
}

/** @type {(lines: Wire.Line[]) => void} */
export function follow(lines) {
  set(byId("spoken"), { "aria-label": words.news });
  const known = newest;
  const isFirst = known === null || (lines.at(-1)?.number ?? known) < known;
  const fresh = isFirst ? lines.slice(-1) : lines.filter((line) => line.number > known);
  newest = lines.at(-1)?.number ?? newest;
  for (const line of fresh) speak(line.text);
  // An undo or a pause withdraws lines, and a change of language rewords them.
  /** @type {(line?: Wire.Line) => Wire.Line | undefined} */
  const current = (line) => lines.find((other) => other.number === line?.number);
  waiting = [...waiting, ...fresh].flatMap((line) => current(line) ?? []);
  // A move is on the table to be seen, so it makes way for whatever follows it.
  waiting = waiting.filter((line, i) => !line.is_move || i === waiting.length - 1).slice(-MOST_WAITING);
  if (timer && current(shown)) draw(current(shown));
  else advance(lines.at(-1));
}

/** @type {(otherwise?: Wire.Line) => void} */
function advance(otherwise) {
  clearTimeout(timer);
  const line = waiting.shift();
  const time = line && !line.is_move && READING_TIME + TIME_PER_LETTER * line.text.length;
  timer = time ? setTimeout(() => advance(shown), time) : 0;
  draw(line ?? otherwise);
}

/** @type {(line?: Wire.Line) => void} */
function draw(line) {
  const isSame = line?.text === shown?.text && line?.number === shown?.number;
  shown = line;
  if (isSame) return;
  const element = line && coloured(make(line.is_move ? "span.line" : "span.line.event", line.text), line.colour);
  byId("news").replaceChildren(...(element ? [element] : []));
}
