// Which panel is open. On a phone it slides over the map; on a desktop one is always there.

import { byId, setAttribute, setChildren, setText } from "../dom.js";
import { say } from "../words.js";

/** The same query as in style.css. */
const roomy = matchMedia("(min-width: 1000px) and (min-height: 600px)");

export class Tabs {
  /** @type {string | null} */
  #chosen = null;
  #buttons = [...byId("tabs").querySelectorAll("button")];
  #contentOf;

  /** @param {(name: string) => Element[]} contentOf */
  constructor(contentOf) {
    this.#contentOf = contentOf;
    for (const tab of this.#buttons) {
      tab.onclick = () =>
        this.open(tab.value === this.#chosen && !roomy.matches ? null : tab.value);
    }
    byId("panel-close").onclick = () => this.dismiss();
    roomy.onchange = () => this.open(null);
  }

  get current() {
    return this.#chosen ?? (roomy.matches ? "standings" : null);
  }

  /** @param {string | null} name */
  open(name) {
    this.#chosen = name;
    this.redraw();
    byId("panel-content").scrollTop = 0;
  }

  /** Closes a panel that covers the map, and says whether there was one. */
  dismiss() {
    if (roomy.matches || !this.#chosen) return false;
    const tab = this.#buttons.find(({ value }) => value === this.#chosen);
    if (byId("panel").contains(document.activeElement)) tab?.focus();
    this.open(null);
    return true;
  }

  redraw() {
    const [name, content] = [this.current, byId("panel-content")];
    for (const tab of this.#buttons) setAttribute(tab, "aria-expanded", tab.value === name);
    byId("panel").hidden = !name;
    if (!name) return content.replaceChildren();
    setText(byId("panel-title"), say(`tab_${name}`));
    const key = document.activeElement?.getAttribute("data-key");
    setChildren(content, this.#contentOf(name));
    const again = key ? content.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }
}
