// What the browser remembers. Storage may be forbidden, as in some frames: then nothing is kept.

const PREFIX = "marchlands.";

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} [store]
 * @returns {unknown}
 */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} [store]
 */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The page works without it, until it is closed.
  }
}
