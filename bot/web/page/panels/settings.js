// Settings, the person's other games, and the keys.

/** @import {OtherGame} from "../types.js" */
/** @import {Turn} from "../turn.js" */
import { awaySettings } from "../absence.js";
import { button, html } from "../dom.js";
import { canFillScreen, KEYS_EXPLAINED, toggleFullScreen } from "../keys.js";
import { isMuted, toggleMute } from "../sound.js";
import { say } from "../words.js";

const SPEEDS = ["slow", "fast", "instant"];

/**
 * @param {OtherGame[]} games
 * @param {(game: number) => void} open
 */
export function gameButtons(games, open) {
  return games.map(({ game, map, round, your_turn }) => {
    const label = say(your_turn ? "game_waiting" : "game", { map, round });
    return button(label, () => open(game), {
      class: your_turn ? "main" : "",
      "data-key": `game-${game}`,
    });
  });
}

/**
 * @param {Turn} turn
 * @param {HTMLElement[]} games
 * @param {() => void} redraw
 * @param {() => void} coachAgain
 */
export function settingsPanel(turn, games, redraw, coachAgain) {
  const mute = () => {
    toggleMute();
    redraw();
  };
  const settings = [
    button(say("sound"), mute, { "aria-pressed": `${!isMuted()}`, "data-key": "sound" }),
    ...(canFillScreen()
      ? [button(say("full_screen"), toggleFullScreen, { "data-key": "full" })]
      : []),
    ...(turn.state.lessons
      ? [button(say("coach_again"), coachAgain, { "data-key": "coach" })]
      : []),
  ];
  const speeds = SPEEDS.map((speed) =>
    button(say(`speed_${speed}`), () => turn.play({ type: "speed", speed }), {
      "aria-pressed": `${turn.state.view.speed === speed}`,
      "data-key": speed,
    }),
  );
  const keys = KEYS_EXPLAINED.flatMap((key) => [
    html("dt", {}, html("kbd", {}, say(`key_${key}`))),
    html("dd", {}, say(`key_${key}_does`)),
  ]);
  return [
    html("div", { class: "row" }, ...settings),
    ...(turn.may("speed")
      ? [html("h2", {}, say("cpu_speed")), html("div", { class: "row" }, ...speeds)]
      : []),
    ...awaySettings(turn),
    ...(games.length ? [html("h2", {}, say("other_games")), ...games] : []),
    html("h2", {}, say("keys")),
    html("dl", {}, ...keys),
  ];
}
