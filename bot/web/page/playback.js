// Shows steps one after another: other seats' moves as they arrive, or a replay.

/** @import {Holdings, Replay, Step} from "./types.js" */
import { withChanges } from "./holdings.js";
import { clamp } from "./map/geometry.js";

const QUICKEST_STEP_MS = 30;
const SLOWEST_STEP_MS = 1400;
/** A battle takes this many times as long as any other step, so that its dice can be read. */
const BATTLE_WEIGHT = 4;

export class Playback {
  /** @type {Step[]} */
  steps = [];
  /** How many of the steps have been shown. */
  at = 0;
  isPlaying = false;
  #start;
  #stepMs = 0;
  #timer = 0;
  #onStep;
  #onChange;

  /**
   * @param {Holdings} present
   * @param {Replay} replay
   * @param {(step: Step, before: Holdings) => void} onStep
   * @param {() => void} onChange
   */
  constructor(present, replay, onStep, onChange) {
    this.holdings = this.#start = withChanges(present, [replay.before]);
    this.steps = [...replay.steps];
    this.#onStep = onStep;
    this.#onChange = onChange;
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.steps[this.at - 1];
  }

  /** The duration of a step that lets the rest be shown within `ms`. @param {number} ms */
  paceFor(ms) {
    const weight = this.steps.slice(this.at).reduce((sum, step) => sum + weightOf(step), 0);
    return clamp(ms / weight, QUICKEST_STEP_MS, SLOWEST_STEP_MS / BATTLE_WEIGHT);
  }

  /** @param {number} stepMs */
  play(stepMs) {
    this.#stepMs = stepMs;
    if (this.isPlaying) return;
    this.isPlaying = true;
    this.#advance();
  }

  pause() {
    clearTimeout(this.#timer);
    this.isPlaying = false;
  }

  /** @param {number} at */
  seek(at) {
    this.pause();
    this.at = at;
    this.holdings = withChanges(
      this.#start,
      this.steps.slice(0, at).map((step) => step.after),
    );
    this.#onChange();
  }

  #advance() {
    const step = this.steps[this.at];
    if (step) {
      this.at++;
      this.#onStep(step, this.holdings);
      this.holdings = withChanges(this.holdings, [step.after]);
      this.#timer = setTimeout(() => this.#advance(), this.#stepMs * weightOf(step));
    } else {
      this.isPlaying = false;
    }
    this.#onChange();
  }
}

/** @param {Step} step */
function weightOf(step) {
  return step.rolls ? BATTLE_WEIGHT : step.text ? 1 : 0.3;
}
