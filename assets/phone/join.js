// The page behind the shared code: a guest says who they are, takes a chair, and goes on to that seat's own page.

import { byId, make, picture } from "./dom.js";
import { post, randomId, recall, remember } from "./http.js";

const REFRESH = 1500;
const PATIENCE = 5000;
const CLAIM_TRIES = 4;
const NEW = "new";

const { dataset } = document.documentElement;
const words = JSON.parse(dataset.words);
const form = byId("form");

let table = null; // The chairs and people, as the table last gave them.
const chosen = { person: "", face: "", seat: null };
let hasPickedChair = false;
let claimId = randomId(); // It stays the same until the table has replied, so that trying again can't take two chairs.
let isClaiming = false;
let asked = 0;
let failures = 0;

const say = (key, details) => words[key].replace(/{(\w+)}/g, (_, name) => details[name]);
const freeSeats = () => table.chairs.flatMap((chair, seat) => (chair.is_free ? [seat] : []));

function portrait({ portrait: file, initial, colour }) {
  const element = make("span.portrait", file ? picture(`${file}.svg`) : initial);
  if (colour) element.style.setProperty("--colour", colour);
  element.setAttribute("aria-hidden", "true");
  return element;
}

function option(group, value, ...children) {
  const input = Object.assign(make("input"), { type: "radio", name: group, value, id: `${group}-${value}` });
  return make("label.option", input, ...children);
}

const drawn = new Map();

/** Refills an element only if its data has changed, and keeps the focus where it was. */
function fill(id, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(id) === text) return;
  drawn.set(id, text);
  const focused = document.activeElement?.id;
  byId(id).replaceChildren(...draw(data));
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function notify(title, about) {
  fill("notice", [title, about], () => (title ? [make("h2", title), make("p", about)] : []));
}

function refuse(reason) {
  byId("refusal").textContent = reason;
}

function askFor(group, reason) {
  refuse(reason);
  form.querySelector(`[name=${group}]:enabled`).focus();
}

/** Returns the chair that was set for the chosen person, or else the first that is set for nobody, or else any. */
function sensibleSeat() {
  const free = freeSeats();
  const own = free.find((seat) => table.chairs[seat].profile === chosen.person);
  return own ?? free.find((seat) => table.chairs[seat].is_empty) ?? free[0] ?? null;
}

/** Keeps the guest's choices among those that are still on offer. */
function settle() {
  const { people, chairs, rarest_faces: faces } = table;
  const isOffered = chosen.person === NEW || people.some(({ id }) => id === chosen.person);
  if (!isOffered) chosen.person = people.length ? "" : NEW;
  chosen.face ||= faces[Math.floor(Math.random() * faces.length)]; // Or guests who come together would look alike.
  const isLost = hasPickedChair && !chairs[chosen.seat]?.is_free;
  if (isLost) hasPickedChair = false;
  if (!hasPickedChair) chosen.seat = sensibleSeat();
  if (isLost && chosen.seat !== null) refuse(say("moved", { number: chosen.seat + 1 }));
}

function chosenAvatar() {
  if (chosen.person === NEW) return { portrait: chosen.face };
  return table.people.find(({ id }) => id === chosen.person)?.avatar;
}

function describeChair({ is_free, is_empty, avatar, partner }, seat) {
  const number = say("chair", { number: seat + 1 });
  if (!is_free) return { avatar, title: avatar.name, about: avatar.role || words.taken, isTaken: true };
  const own = seat === chosen.seat && chosenAvatar();
  if (own) return { avatar: { ...own, colour: avatar.colour }, title: number, about: words.yours, partner };
  const blank = { initial: `${seat + 1}`, colour: avatar.colour };
  if (is_empty) return { avatar: blank, title: number, about: words.free, partner };
  return { avatar, title: number, about: say("kept_for", avatar), partner };
}

function drawChair({ avatar, title, about, partner, isTaken }, seat) {
  const text = make("span.text", make("b", title), " ", make("span", about), " ", partner && make("span", partner));
  const element = option("seat", seat, portrait(avatar), text);
  element.firstChild.disabled = Boolean(isTaken);
  return element;
}

function draw() {
  const { people, chairs } = table;
  const isFull = !freeSeats().length;
  byId("game").textContent = table.game;
  notify(isFull && words.full, words.full_about);
  form.hidden = isFull;
  byId("who").hidden = !people.length;
  byId("newcomer").hidden = chosen.person !== NEW;
  fill("people", people, () => [
    ...people.map(({ id, avatar }) => option("person", id, portrait(avatar), make("b", avatar.name))),
    option("person", NEW, portrait({ initial: "+", colour: "var(--terracotta)" }), make("b", words.someone_new)),
  ]);
  fill("faces", dataset.faces.split(" "), (faces) =>
    faces.map((face) => {
      const element = option("face", face, portrait({ portrait: face }));
      element.firstChild.setAttribute("aria-label", words[face]);
      return element;
    }),
  );
  fill("chairs", chairs.map(describeChair), (described) => described.map(drawChair));
  for (const input of form.querySelectorAll("[type=radio]")) input.checked = input.value === `${chosen[input.name]}`;
}

/** Asks the table, and follows its reply. Returns the reply, or null if none came. */
async function ask(route, message) {
  const turn = ++asked;
  const reply = await post(route, message, PATIENCE)
    .then((response) => (response.status === 404 ? { isRevoked: true } : response.json()))
    .catch(() => null);
  if (reply?.token) {
    remember("localStorage", "token", reply.token);
    location.replace(`/${reply.token}`);
  } else if (reply?.isRevoked) {
    form.hidden = true;
    notify(words.revoked, words.revoked_about);
  } else if (reply && turn === asked) {
    if (!table) suggestPerson(reply);
    table = reply;
    settle();
    draw();
  }
  return reply;
}

/** If one chair is left and it was set for somebody, the guest is probably that person. */
function suggestPerson({ chairs }) {
  const free = chairs.filter((chair) => chair.is_free);
  if (free.length === 1 && !free[0].is_empty) chosen.person = free[0].profile;
}

async function refresh() {
  if (!isClaiming && !document.hidden) {
    // Only a page just opened goes back to an earlier seat. One left open must not take it from the phone in use.
    const earlier = { token: recall("localStorage", "token"), claim: recall("localStorage", "claim") };
    const reply = await ask("chairs", table ? { claim: claimId } : earlier);
    if (reply?.token || reply?.isRevoked) return;
    failures = reply ? 0 : failures + 1;
    if (failures > 1) notify(words.gone, words.gone_about);
  }
  setTimeout(refresh, REFRESH);
}

function setClaiming(is) {
  isClaiming = is;
  byId("sit").textContent = is ? words.sitting : words.sit;
  byId("sit").setAttribute("aria-disabled", is);
}

async function claim() {
  const isNew = chosen.person === NEW;
  const person = isNew ? { name: byId("name").value, face: chosen.face } : { profile: chosen.person };
  const message = { id: claimId, seat: chosen.seat, ...person };
  remember("localStorage", "claim", claimId);
  setClaiming(true);
  let reply = await ask("claim", message);
  for (let tries = 1; !reply && tries < CLAIM_TRIES; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 300 * tries));
    reply = await ask("claim", message);
  }
  if (reply?.token || reply?.isRevoked) return;
  setClaiming(false);
  if (!reply) return refuse(words.unreachable);
  claimId = randomId();
  const isOtherChair = chosen.seat !== null && !reply.chairs[message.seat]?.is_free;
  refuse(isOtherChair ? say("moved", { number: chosen.seat + 1 }) : reply.refusal);
  if (isNew && chosen.seat === message.seat) byId("name").focus();
}

form.addEventListener("change", ({ target }) => {
  if (target.type !== "radio") return;
  chosen[target.name] = target.name === "seat" ? Number(target.value) : target.value;
  hasPickedChair ||= target.name === "seat";
  refuse("");
  settle();
  draw();
});

// A finger goes straight on to typing. The arrow keys, which also pick, must be able to pass by.
byId("people").addEventListener("click", ({ target, detail }) => {
  if (detail && target.value === NEW) {
    byId("newcomer").hidden = false;
    byId("name").focus();
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isClaiming) return;
  if (!chosen.person) askFor("person", words.pick_person);
  else if (chosen.seat === null) askFor("seat", words.pick_chair);
  else claim();
});

if (!window.isBrowserTooOld) {
  notify(words.connecting);
  refresh();
}
