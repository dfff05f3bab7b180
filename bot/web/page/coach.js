// A sentence of advice for each part of a first turn.

import { byId, setText } from "./dom.js";
import { recall, remember } from "./storage.js";
import { say } from "./words.js";

export class Coach {
  #isOn = recall("coached") !== true;
  #hasTaughtAttack = false;

  constructor() {
    byId("coach-close").onclick = () => this.setOn(false);
  }

  /** @param {boolean} isOn */
  setOn(isOn) {
    this.#isOn = isOn;
    this.#hasTaughtAttack = false;
    remember("coached", !isOn);
    if (!isOn) byId("coach").hidden = true;
  }

  /** @param {string} [lesson] */
  show(lesson) {
    // Once a battle has been aimed, what is left to learn is how a turn ends.
    if (lesson === "battle") this.#hasTaughtAttack = true;
    if (lesson === "attack" && this.#hasTaughtAttack) lesson = "finish";
    byId("coach").hidden = !this.#isOn || !lesson;
    if (lesson) setText(byId("coach-text"), say(`coach_${lesson}`));
  }

  endTurn() {
    if (this.#hasTaughtAttack) this.setOn(false);
  }
}
