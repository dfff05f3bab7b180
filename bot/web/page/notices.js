// Things that the page says: in passing, to screen readers, or in place of the board.

import { byId, html, setText } from "./dom.js";

const TOAST_MS = 4500;
const ANNOUNCEMENTS_KEPT = 12;
let toastTimer = 0;

/** An empty text takes the toast away. @param {string} text */
export function toast(text) {
  setText(byId("toast"), text);
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  const list = byId("announcements");
  list.append(html("p", {}, text));
  if (list.children.length > ANNOUNCEMENTS_KEPT) list.firstElementChild?.remove();
}

/** Large words across the map, which fade by themselves. @param {string} text */
export function proclaim(text) {
  const words = html("span", {}, text);
  words.addEventListener("animationend", () => words.remove());
  byId("banner").replaceChildren(words);
}

/**
 * @param {string} text
 * @param {HTMLElement[]} [buttons]
 */
export function cover(text, buttons = []) {
  setText(byId("cover-text"), text);
  byId("cover-buttons").replaceChildren(...buttons);
  byId("cover").hidden = false;
  byId("table").hidden = true;
}

export function uncover() {
  byId("cover").hidden = true;
  byId("table").hidden = false;
}
