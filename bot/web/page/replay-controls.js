// What the dock offers while an earlier part of the game is on show.

/** @import {Controls} from "./dock.js" */
/** @import {Playback} from "./playback.js" */
import { say } from "./words.js";

export const REPLAY_STEP_MS = 330;

/**
 * @param {Playback} playback
 * @param {boolean} isOver
 * @param {() => void} leave
 * @returns {Controls}
 */
export function replayControls(playback, isOver, leave) {
  const { at, steps, isPlaying } = playback;
  const toggle = () => {
    if (isPlaying) return playback.seek(playback.at);
    if (playback.at === steps.length) playback.seek(0);
    playback.play(REPLAY_STEP_MS);
  };
  return {
    title: say("replay_at", { at, count: steps.length }),
    slider: {
      label: say("replay_position"),
      least: 0,
      most: steps.length,
      value: at,
      change: (value) => playback.seek(value),
      confirm: toggle,
    },
    buttons: [
      { key: "play", label: say(isPlaying ? "pause" : "play"), press: toggle },
      {
        key: "leave",
        label: say(isOver ? "close_replay" : "leave_replay"),
        press: leave,
        isMain: true,
      },
    ],
  };
}
