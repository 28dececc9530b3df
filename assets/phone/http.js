// What the join page and a seat's page both need to reach the table, and to find their seat again.

/** Posts to one of this address's routes, and gives up after `patience` milliseconds. */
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

/** `storage` is "localStorage" or "sessionStorage". Where cookies are blocked, even naming one throws. */
export function recall(storage, key) {
  try {
    return window[storage].getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function remember(storage, key, value) {
  try {
    window[storage].setItem(key, value);
  } catch {
    console.warn("This browser keeps nothing, so the shared code will not lead back to this seat.");
  }
}
