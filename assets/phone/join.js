// The page behind the shared code: a guest says who they are, takes a chair, and goes on to that seat's own page.

import { byId, make, one, portrait } from "./dom.js";
import { post, randomId, recall, remember } from "./http.js";

/** @typedef {{ avatar: Partial<Wire.Person>, title: string, about: string, partner?: string, isTaken?: boolean }} ShownChair */

const REFRESH = 1500;
const PATIENCE = 5000;
const CLAIM_TRIES = 4;
const NEW = "new";

const { dataset } = document.documentElement;
/** @type {Record<string, string>} */
const words = JSON.parse(dataset.words ?? "");
const form = byId("form");
const nameInput = /** @type {HTMLInputElement} */ (byId("name"));

/**
 * The chairs and people, as the table last gave them.
 * @type {Wire.JoinChoices}
 */
let table = { game: "", chairs: [], people: [], rarest_faces: [], can_wait: false, refusal: "" };
/** @type {{ person: string, face: string, seat: number | null }} */
const chosen = { person: "", face: "", seat: null };
let hasPickedChair = false;
let claimId = randomId(); // It stays the same until the table has replied, so that trying again can't take two chairs.
let isClaiming = false;
let asked = 0;
let failures = 0;

/** @type {(key: string, details: Record<string, string | number>) => string} */
const say = (key, details) => words[key].replace(/{(\w+)}/g, (_, name) => `${details[name]}`);
const freeSeats = () => table.chairs.flatMap((chair, seat) => (chair.is_free ? [seat] : []));

/** @type {(group: string, value: string | number, children: Child[], more?: Partial<HTMLInputElement>) => HTMLElement} */
function option(group, value, children, more = {}) {
  const input = Object.assign(make("input"), { type: "radio", name: group, value, id: `${group}-${value}` }, more);
  return make("label.option", input, ...children);
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Refills an element only if its data has changed, and keeps the focus where it was.
 * @type {<Data>(id: string, data: Data, draw: (data: Data) => HTMLElement[]) => void}
 */
function fill(id, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(id) === text) return;
  drawn.set(id, text);
  const focused = document.activeElement?.id;
  byId(id).replaceChildren(...draw(data));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @type {(title: string, about?: string) => void} */
function notify(title, about = "") {
  fill("notice", [title, about], () => (title ? [make("h2", title), make("p", about)] : []));
}

/** @type {(reason: string) => void} */
function refuse(reason) {
  byId("refusal").textContent = reason;
}

/** @type {(group: string, reason: string) => void} */
function askFor(group, reason) {
  refuse(reason);
  one(`[name=${group}]:enabled`, form).focus();
}

/** Returns the chair that was set for the chosen person, or else the first that is set for nobody, or else any. */
function sensibleSeat() {
  if (!chosen.person) return null;
  const free = freeSeats();
  const own = free.find((seat) => table.chairs[seat].profile === chosen.person);
  return own ?? free.find((seat) => table.chairs[seat].is_empty) ?? free[0] ?? null;
}

/** Keeps the guest's choices among those that are still on offer. */
function settle() {
  const { people, rarest_faces: faces } = table;
  const isOffered = chosen.person === NEW || people.some(({ id }) => id === chosen.person);
  if (!isOffered) chosen.person = people.length ? "" : NEW;
  chosen.face ||= faces[Math.floor(Math.random() * faces.length)]; // Or guests who come together would look alike.
  const isLost = hasPickedChair && !freeSeats().some((seat) => seat === chosen.seat);
  if (isLost) hasPickedChair = false;
  if (!hasPickedChair) chosen.seat = sensibleSeat();
  if (isLost && chosen.seat !== null) refuse(say("moved", { number: chosen.seat + 1 }));
}

function chosenAvatar() {
  if (chosen.person === NEW) return { portrait: chosen.face };
  return table.people.find(({ id }) => id === chosen.person)?.avatar;
}

/** @type {(chair: Wire.Chair, seat: number) => ShownChair} */
function describeChair({ is_free, is_empty, avatar, partner }, seat) {
  const number = say("chair", { number: seat + 1 });
  if (!is_free) return { avatar, title: avatar.name, about: avatar.role || words.taken, isTaken: true };
  const own = seat === chosen.seat && chosenAvatar();
  if (own) return { avatar: { ...own, colour: avatar.colour }, title: number, about: words.yours, partner };
  const blank = { initial: `${seat + 1}`, colour: avatar.colour };
  if (is_empty) return { avatar: blank, title: number, about: words.free, partner };
  return { avatar, title: number, about: say("kept_for", { name: avatar.name }), partner };
}

/** @type {(chair: ShownChair, seat: number) => HTMLElement} */
function drawChair({ avatar, title, about, partner, isTaken }, seat) {
  const text = make("span.text", make("b", title), " ", make("span", about), " ", partner && make("span", partner));
  return option("seat", seat, [portrait(avatar), text], { disabled: Boolean(isTaken) });
}

function draw() {
  const { people, chairs } = table;
  const isFull = !freeSeats().length;
  byId("game").textContent = table.game;
  notify(isFull ? words.full : "", table.can_wait ? words.full_can_wait : words.full_about);
  form.hidden = isFull && !table.can_wait;
  byId("chair-choice").hidden = isFull;
  drawButton();
  byId("who").hidden = !people.length;
  byId("newcomer").hidden = chosen.person !== NEW;
  fill("people", people, () => [
    ...people.map(({ id, avatar }) => option("person", id, [portrait(avatar), make("b", avatar.name)])),
    option("person", NEW, [portrait({ initial: "+", colour: "var(--terracotta)" }), make("b", words.someone_new)]),
  ]);
  fill("faces", (dataset.faces ?? "").split(" "), (faces) =>
    faces.map((face) => option("face", face, [portrait({ portrait: face })], { ariaLabel: words[face] })),
  );
  fill("chairs", chairs.map(describeChair), (described) => described.map(drawChair));
  const ticked = Object.entries(chosen).map(([group, value]) => `${group}-${value}`);
  for (const input of form.querySelectorAll("input")) input.checked = ticked.includes(input.id);
}

/**
 * Asks the table, and follows its reply. Returns its choices, "over" if this page is done, or null if no reply came.
 * @type {(route: string, message: Wire.Visit | Wire.Claim) => Promise<Wire.JoinChoices | "over" | null>}
 */
async function ask(route, message) {
  const turn = ++asked;
  /** @type {Wire.Admission | Wire.JoinChoices | "revoked" | null} */
  const reply = await post(route, message, PATIENCE)
    .then((response) => (response.status === 404 ? "revoked" : response.json()))
    .catch(() => null);
  if (reply === "revoked") {
    form.hidden = true;
    notify(words.revoked, words.revoked_about);
    return "over";
  }
  if (reply && "token" in reply) {
    remember("localStorage", "token", reply.token);
    location.replace(`/${reply.token}`);
    return "over";
  }
  if (reply && turn === asked) {
    table = reply;
    settle();
    draw();
  }
  return reply;
}

async function refresh() {
  if (!isClaiming && !document.hidden) {
    // Only a page just opened goes back to an earlier seat. One left open must not take it from the phone in use.
    const earlier = { token: recall("localStorage", "token"), claim: recall("localStorage", "claim") };
    const reply = await ask("chairs", table.game ? { claim: claimId } : earlier);
    if (reply === "over") return;
    failures = reply ? 0 : failures + 1;
    if (failures > 1) notify(words.gone, words.gone_about);
  }
  setTimeout(refresh, REFRESH);
}

/** @type {(is: boolean) => void} */
function setClaiming(is) {
  isClaiming = is;
  drawButton();
}

function drawButton() {
  const label = table.can_wait ? words.wait : words.sit;
  byId("sit").textContent = isClaiming ? words.sitting : label;
  byId("sit").setAttribute("aria-disabled", `${isClaiming}`);
}

async function claim() {
  const isNew = chosen.person === NEW;
  const person = isNew ? { name: nameInput.value, face: chosen.face } : { profile: chosen.person };
  /** @type {Wire.Claim} */
  const message = { id: claimId, seat: chosen.seat, ...person };
  remember("localStorage", "claim", claimId);
  setClaiming(true);
  let reply = await ask("claim", message);
  for (let tries = 1; !reply && tries < CLAIM_TRIES; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 300 * tries));
    reply = await ask("claim", message);
  }
  if (reply === "over") return;
  setClaiming(false);
  if (!reply) return refuse(words.unreachable);
  claimId = randomId();
  const hasChairGone = !reply.chairs.some((chair, seat) => seat === message.seat && chair.is_free);
  refuse(hasChairGone && chosen.seat !== null ? say("moved", { number: chosen.seat + 1 }) : reply.refusal);
  if (isNew && chosen.seat === message.seat) byId("name").focus();
}

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "radio") return;
  if (target.name === "seat") chosen.seat = Number(target.value);
  else chosen[target.name === "face" ? "face" : "person"] = target.value;
  hasPickedChair ||= target.name === "seat";
  refuse("");
  settle();
  draw();
});

// A finger goes straight on to typing. The arrow keys, which also pick, must be able to pass by.
byId("people").addEventListener("click", ({ target, detail }) => {
  if (detail && target instanceof HTMLInputElement && target.value === NEW) {
    byId("newcomer").hidden = false;
    byId("name").focus();
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isClaiming) return;
  if (!chosen.person) askFor("person", words.pick_person);
  else if (chosen.seat === null && !table.can_wait) askFor("seat", words.pick_chair);
  else claim();
});

if (!window.isBrowserTooOld) {
  notify(words.connecting);
  refresh();
}
