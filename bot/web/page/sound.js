// Short sounds, made in the browser.

import { recall, remember } from "./storage.js";

/** Each note is a pitch in hertz, a start and a length in seconds, and a wave. */
/** @satisfies {Record<string, [number, number, number, OscillatorType][]>} */
const TUNES = {
  pick: [[660, 0, 0.05, "sine"]],
  place: [
    [330, 0, 0.09, "triangle"],
    [495, 0.04, 0.1, "triangle"],
  ],
  dice: [
    [190, 0, 0.03, "square"],
    [260, 0.07, 0.03, "square"],
    [160, 0.16, 0.03, "square"],
    [220, 0.27, 0.04, "square"],
  ],
  conquest: [
    [392, 0.3, 0.12, "triangle"],
    [587, 0.4, 0.25, "triangle"],
  ],
  refusal: [[150, 0, 0.16, "triangle"]],
  turn: [
    [523, 0, 0.16, "sine"],
    [784, 0.13, 0.35, "sine"],
  ],
  victory: [
    [392, 0, 0.2, "triangle"],
    [523, 0.15, 0.2, "triangle"],
    [659, 0.3, 0.2, "triangle"],
    [784, 0.45, 0.7, "triangle"],
  ],
};
const VOLUME = 0.12;
/** Moves played out quickly would otherwise buzz. */
const LEAST_GAP_SECONDS = 0.15;

/** @type {AudioContext | null} */
let context = null;
let muted = recall("muted") === true;
/** @type {Map<string, number>} */
const playedAt = new Map();

export function isMuted() {
  return muted;
}

export function toggleMute() {
  muted = !muted;
  remember("muted", muted);
  wakeSound();
}

/** Opening the audio takes a moment, which must not fall between a tap and its result. */
export function prepareSound() {
  if (!muted) context ??= new AudioContext();
}

/** Browsers allow sound only once the person has touched the page. */
export function wakeSound() {
  if (muted) return;
  prepareSound();
  if (context?.state !== "running") context?.resume().catch(() => {});
}

/** @param {keyof typeof TUNES} tune */
export function playSound(tune) {
  if (muted || context?.state !== "running") return;
  const now = context.currentTime;
  if (now - (playedAt.get(tune) ?? -1) < LEAST_GAP_SECONDS) return;
  playedAt.set(tune, now);
  for (const [frequency, start, length, type] of TUNES[tune]) {
    const [note, gain] = [new OscillatorNode(context, { frequency, type }), new GainNode(context)];
    gain.gain.setValueAtTime(type === "square" ? VOLUME / 3 : VOLUME, now + start);
    gain.gain.exponentialRampToValueAtTime(0.001, now + start + length);
    note.connect(gain).connect(context.destination);
    note.start(now + start);
    note.stop(now + start + length);
  }
}
