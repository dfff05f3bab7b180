// HTTP requests that outlast a restart of the bot.

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/**
 * Uneven, so that a restarted bot is not met by every page at once.
 * @param {number} failures
 */
export function pauseAfter(failures) {
  return Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 1.6 ** failures) * (0.7 + 0.3 * Math.random());
}

/**
 * Tries until the server itself gives an answer.
 * @param {string} address
 * @param {() => void} onFailure
 * @param {RequestInit} [options]
 */
export async function fetchPatiently(address, onFailure, options) {
  for (let failures = 0; ; failures++) {
    const response = await fetch(address, options).catch(() => null);
    if (response && response.status < 500 && response.status !== 429) return response;
    onFailure();
    await new Promise((resolve) => setTimeout(resolve, pauseAfter(failures)));
  }
}
