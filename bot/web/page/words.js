// Every sentence and label comes from bot/words/page.py.

import { fetchPatiently } from "./requests.js";

// The browser's language serves until the server has said which is the person's.
let inUse = await load(navigator.language || "en");

/** @param {string} locale */
async function load(locale) {
  const address = new URL(`words/${locale}.json`, import.meta.url).href;
  /** @type {Record<string, string | Record<string, string>>} */
  const words = await (await fetchPatiently(address, () => {})).json();
  const tag = `${words.language}`;
  const [plurals, numbers] = [new Intl.PluralRules(tag), new Intl.NumberFormat(tag)];
  return { words, language: tag, plurals, numbers };
}

/** @param {string} name As the server names a language, such as `pt_BR`. */
export async function speak(name) {
  if (name.replace("_", "-") === inUse.language) return;
  inUse = await load(name);
  labelPage();
}

/**
 * Where a sentence has plural forms, `count` picks one.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const { words, plurals, numbers } = inUse;
  const forms = words[key];
  const sentence = typeof forms === "string" ? forms : forms[plurals.select(Number(values.count))];
  return sentence.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** @returns {string} As `Intl` names it, such as `pt-BR`. */
export const language = () => inUse.language;

/** Fills in the words that index.html asks for. */
export function labelPage() {
  document.documentElement.lang = inUse.language;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = say(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}
