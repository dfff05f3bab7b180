// Every sentence and label comes from bot/words/page.py.

/** @type {Record<string, string>} */
const WORDS = await (await fetch(new URL("words.json", import.meta.url))).json();

/**
 * With a `count` of 1, the key's `_one` form is used where there is one.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const sentence = (values.count === 1 && WORDS[`${key}_one`]) || WORDS[key];
  return sentence.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

/** Fills in the words that index.html asks for. */
export function labelPage() {
  document.documentElement.lang = say("language");
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = say(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}
