// An arcade run: the band over the table, the tray's sheet, and the stall.

import { card } from "./cards.js";
import { all, button, byId, fill, make, picture, portrait, set } from "./dom.js";
import { icon } from "./icons.js";
import { words } from "./language.js";
import { isCalm } from "./motion.js";
import { speak } from "./news.js";

const JUMP = { transform: ["none", "translateY(-22%) scale(1.35)", "none"] };
const JUMP_TIME = 320;
const JUMP_GAP = 130;

/** The table and the play that the band last showed. */
let counted = { table: 0, plays: 0 };

/** @type {(lives: number) => HTMLElement} */
const hearts = (lives) => make("span.lives", icon("heart"), `${lives}`);

/** @type {(play: Wire.Working) => HTMLElement} */
function product({ base, mult, points, name }) {
  const parts = [make("b.base", base), "×", make("b.mult", mult), make("span.points", `= ${points}`)];
  return set(make("span.product", ...parts), { role: "img", "aria-label": name });
}

/** @type {(run: Wire.Run) => Child[]} */
function band({ progress, share, money, lives, tray, rule, play }) {
  const track = make("span.track");
  track.style.setProperty("--share", `${share}`);
  /** @type {(treat: Wire.Treat) => HTMLElement} */
  const plate = (treat) => {
    const marks = [treat.is_faded && ".faded", treat.is_snack && ".snack", treat.has_fired && ".fired"];
    return make(`span.bite${marks.filter(Boolean).join("")}`, picture(treat.picture));
  };
  return [
    make("span.goal", make("b", progress), track),
    make("span.last", play && product(play)),
    make("span.bites", rule && make("span.bite.rule", picture(rule.picture)), ...tray.map(plate)),
    make("span.purse", make("b", money), hearts(lives)),
  ];
}

/** @type {(run: Wire.Run | null) => void} */
export function draw(run) {
  const element = byId("run");
  element.hidden = !run;
  document.body.classList.toggle("in-run", Boolean(run));
  if (!run) return;
  set(element, { "aria-label": `${words.tray}, ${run.progress}` });
  element.classList.toggle("reached", run.share >= 1);
  fill(element, run, band);
  const isNew = run.tables_dealt === counted.table && run.plays > counted.plays;
  counted = { table: run.tables_dealt, plays: run.plays };
  if (!isNew || !run.play) return;
  speak(`${run.play.name}. ${run.progress}`);
  if (isCalm()) return;
  all(".fired, .product", element).forEach((part, i, parts) => {
    // The product comes first on the page, and last in the count.
    part.animate(JUMP, { duration: JUMP_TIME, delay: JUMP_GAP * ((i || parts.length) - 1) });
  });
}

/** @type {(choice: Wire.TreatChoice) => HTMLElement} */
function choiceButton(choice) {
  const face = choice.card ? card(choice.card) : choice.icon ? icon(choice.icon) : choice.caption;
  const kind = choice.card ? "pick-card" : choice.icon || choice.question ? "deal.plain" : "deal";
  const element = button(choice.is_refused ? `${kind}.idle` : kind, "offer", choice.name, face);
  return set(element, { "aria-label": choice.label });
}

/** @type {(treat: Wire.Treat) => HTMLElement} */
function treatRow({ picture: file, title, about, notes, is_faded, choices }) {
  const text = make("div.says", make("b", title), make("span", about), ...notes.map((note) => make("small", note)));
  const buttons =
    choices.length && make(choices.length > 1 ? "div.deals.many" : "div.deals", ...choices.map(choiceButton));
  return make(is_faded ? "li.treat.faded" : "li.treat", picture(file), text, buttons);
}

/** @type {(treats: Wire.Treat[]) => HTMLElement} */
const treatList = (treats) => make("ul.treats", ...treats.map(treatRow));

/** @type {(lines: [string, string][]) => Child} */
const figures = (lines) =>
  lines.length && make("dl.figures", ...lines.flatMap(([label, figure]) => [make("dt", label), make("dd", figure)]));

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const part = (title, ...children) => make("div.part", make("h3", title), ...children);

/** @type {(run: Wire.Run) => HTMLElement} */
function trayPart({ tray }) {
  const advice = tray.length ? tray.filter((each) => !each.is_snack).length > 1 && words.tray_order : words.tray_empty;
  return part(words.tray, tray.length && treatList(tray), advice && make("small", advice));
}

/** @type {(title: string, play: Wire.Working | null) => Child} */
const playPart = (title, play) => play && part(title, figures(play.steps), product(play));

/** @type {(course: Wire.Course) => HTMLElement} */
function coursePart({ title, targets, boss, rule }) {
  const head = make("h3", title, boss && make("span.boss", boss.name, portrait(boss)));
  return make(
    "div.part",
    head,
    make("p.targets", ...targets.map((each) => make("span", each))),
    rule && treatList([rule]),
  );
}

/**
 * Returns what the tray's sheet holds under its heading. The snacks come first, since they are what can be used.
 * @type {(run: Wire.Run) => Child[]}
 */
export function tray(run) {
  const snacksFirst = [...run.tray].sort((a, b) => Number(b.is_snack) - Number(a.is_snack));
  return [
    make("p.about-pile", run.standing),
    run.rule && treatList([run.rule]),
    trayPart({ ...run, tray: snacksFirst }),
    playPart(words.last_play, run.play),
    part(words.play_values, figures(run.play_values)),
    ...run.meal.map(coursePart),
  ];
}

/** @type {(run: Wire.Run) => Child[]} */
export function stall(run) {
  if (!run.stall) return [];
  const { earnings, wares, restock, advice } = run.stall;
  const purse = set(make("span.purse", hearts(run.lives), make("b", run.money)), {
    role: "img",
    "aria-label": run.standing,
  });
  return [
    figures(earnings),
    make("div.awning", make("h3", words.stall), purse),
    make("div.part", treatList(wares), restock && choiceButton(restock), make("small", advice)),
    trayPart(run),
    ...run.meal.map(coursePart),
  ];
}

/** @type {(run: Wire.Run) => Child[]} */
export function summary(run) {
  return [run.tray.length && part(words.tray, treatList(run.tray)), playPart(words.best_play, run.play)];
}

/** @type {(run: Wire.Run | null) => (Wire.Choice | null)[]} */
export function choices(run) {
  const treats = [...(run?.tray ?? []), ...(run?.stall?.wares ?? [])];
  return [...treats.flatMap((treat) => treat.choices), run?.stall?.restock ?? null];
}
