/** @import {Step} from "../types.js" */
/** @import {GameMap} from "../map/game-map.js" */
import { html } from "../dom.js";
import { seatTag } from "../seats.js";
import { say } from "../words.js";

const MOST_LINES = 150;

/**
 * The newest comes first.
 * @param {Step[]} steps
 * @param {GameMap} map
 */
export function logPanel(steps, map) {
  const told = steps
    .filter((step) => step.text)
    .slice(-MOST_LINES)
    .reverse();
  if (!told.length) return [html("p", {}, say("empty_log"))];
  return told.flatMap(({ round, seat, text }, index) => {
    const line = html(
      "p",
      { class: "line" },
      map.styles[seat] ? seatTag(map.styles[seat], text) : text,
    );
    if (round === told[index - 1]?.round) return [line];
    return [html("h2", {}, round ? say("round", { round }) : say("phase_setup")), line];
  });
}
