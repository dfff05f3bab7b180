// Shows the server's lesson: all through a guided game, and otherwise in a device's first turn.

/** @import {State} from "./types.js" */
import { byId, setText } from "./dom.js";
import { recall, remember } from "./storage.js";

export class Coach {
  /** @type {boolean | null} What the person chose on this page, if anything. */
  #isWanted = null;
  #isNew = recall("coached") !== true;
  #hasAimed = false;

  constructor() {
    byId("coach-close").onclick = () => this.setOn(false);
  }

  /** @param {boolean} isOn */
  setOn(isOn) {
    this.#isWanted = isOn;
    if (isOn) return;
    this.#graduate();
    byId("coach").hidden = true;
  }

  /**
   * @param {State["lessons"]} lessons
   * @param {"position" | "aiming"} [moment]
   */
  show(lessons, moment) {
    const lesson = moment && lessons?.[moment];
    if (lesson && moment === "aiming") this.#hasAimed = true;
    byId("coach").hidden = !lesson || !this.#teaches(lessons);
    if (lesson) setText(byId("coach-text"), lesson);
  }

  /**
   * The territory that the lesson names, since the map shows no names until it is zoomed.
   * @param {State["lessons"]} lessons
   */
  pointsAt(lessons) {
    return this.#teaches(lessons) ? lessons?.territory : null;
  }

  /** @param {State["lessons"]} lessons */
  #teaches(lessons) {
    return this.#isWanted ?? (lessons?.is_guided || this.#isNew);
  }

  endTurn() {
    if (this.#hasAimed) this.#graduate();
  }

  #graduate() {
    this.#isNew = false;
    remember("coached", true);
  }
}
