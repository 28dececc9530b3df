// The phone's own language, and the page's words in it.

const STORED_AS = "language";
const root = document.documentElement;

export const catalogues = JSON.parse(root.dataset.languages);
export let words = JSON.parse(root.dataset.words);

const isKnown = (code) => Object.keys(catalogues).includes(code);

function stored() {
  try {
    return localStorage.getItem(STORED_AS);
  } catch {
    return null; // Some private modes have no storage.
  }
}

/** The player's choice, or else the browser's. It is empty if the game has neither, and then the table's is used. */
export let wanted = [stored(), ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase())].find(isKnown) ?? "";

export function choose(code) {
  wanted = code;
  try {
    localStorage.setItem(STORED_AS, code);
  } catch {
    // The choice then lasts until the page is reloaded.
  }
}

export function use(code) {
  root.lang = code;
  words = catalogues[code];
}

if (wanted) use(wanted);
