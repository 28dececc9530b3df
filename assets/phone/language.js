// The phone's own language, and the page's words in it.

import { recall, remember } from "./http.js";

const STORED_AS = "language";
const root = document.documentElement;

/** @type {Record<string, Record<string, string>>} */
export const catalogues = JSON.parse(root.dataset.languages ?? "");
/** @type {Record<string, string>} */
export let words = JSON.parse(root.dataset.words ?? "");

/** @type {(code: string) => boolean} */
const isKnown = (code) => Object.keys(catalogues).includes(code);

/** The player's choice, or else the browser's. It is empty if the game has neither, and then the table's is used. */
export let wanted =
  [recall("localStorage", STORED_AS), ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase())].find(
    isKnown,
  ) ?? "";

/** @type {(code: string) => void} */
export function choose(code) {
  wanted = code;
  remember("localStorage", STORED_AS, code);
}

/** @type {(code: string) => void} */
export function use(code) {
  root.lang = code;
  words = catalogues[code];
}

if (wanted) use(wanted);
