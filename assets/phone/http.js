// What the join page and a seat's page both need to reach the table, and to find their seat again.

/**
 * Posts to one of this address's routes, and gives up after `patience` milliseconds.
 * @type {(route: string, message: object | undefined, patience: number) => Promise<Response>}
 */
export function post(route, message, patience) {
  return fetch(`${location.pathname}/${route}`, {
    method: "POST",
    body: message && JSON.stringify(message),
    // Under the page's own policy, some browsers would withhold the origin, which the table insists on.
    referrerPolicy: "same-origin",
    signal: AbortSignal.timeout(patience),
  });
}

export function randomId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The storage goes by its name, since where cookies are blocked even reaching for it throws.
 * @type {(storage: "localStorage" | "sessionStorage", key: string) => string}
 */
export function recall(storage, key) {
  try {
    return window[storage].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @type {(storage: "localStorage" | "sessionStorage", key: string, value: string) => void} */
export function remember(storage, key, value) {
  try {
    window[storage].setItem(key, value);
  } catch {
    console.warn("This browser keeps nothing, so it will forget its seat and its language.");
  }
}
