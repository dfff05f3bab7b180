// The line over the map that says what the step on show is.

/** @import {Step, View} from "./types.js" */
/** @import {GameMap} from "./map/game-map.js" */
import { byId, setText } from "./dom.js";
import { say } from "./words.js";

const READING_MS = 1400;

export class Caption {
  #latest = "";
  #isBattle = false;
  #timer = 0;
  #map;

  /** @param {GameMap} map */
  constructor(map) {
    this.#map = map;
  }

  /**
   * A battle is told briefly, since its dice are on show, and stays for long enough to be read.
   * @param {View} view
   * @param {Step | undefined} step
   */
  show(view, step) {
    const text = step?.rolls
      ? say(step.fell ? "caption_took" : "caption_held", {
          name: view.seats[step.seat].name,
          territory: this.#map.nameOf(step.to ?? ""),
        })
      : (step?.text ?? "");
    [this.#latest, this.#isBattle] = [text, Boolean(step?.rolls)];
    if (!this.#timer) this.#write();
  }

  /** Lets the next caption replace this one at once. */
  release() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #write() {
    const element = byId("caption");
    const isNewBattle = this.#isBattle && element.textContent !== this.#latest;
    setText(element, this.#latest);
    this.#timer = isNewBattle ? setTimeout(() => this.#write(), READING_MS) : 0;
  }
}
