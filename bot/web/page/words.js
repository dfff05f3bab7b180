// Every sentence and label comes from bot/words/page.py.

/** @type {Record<string, string | Record<string, string>>} */
const WORDS = await (await fetch(new URL("words.json", import.meta.url))).json();
const PLURALS = new Intl.PluralRules(`${WORDS.language}`);

/**
 * Where a sentence has plural forms, `count` picks one.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const forms = WORDS[key];
  const sentence = typeof forms === "string" ? forms : forms[PLURALS.select(Number(values.count))];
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
