// What one step looks and sounds like, beside the change to the map itself.

/** @import {Holdings, Step} from "./types.js" */
/** @import {Board} from "./map/board.js" */
/** @import {GameMap} from "./map/game-map.js" */
import { showDice } from "./dice.js";
import { playSound } from "./sound.js";
import { say } from "./words.js";

const UNKNOWN_SEAT = "#93a3b3";

/**
 * @param {Board} board
 * @param {GameMap} map
 * @param {Step} step
 * @param {Holdings} before
 */
export function perform(board, map, step, before) {
  for (const [id, [seat, armies]] of Object.entries(step.after)) {
    const gain = (armies ?? 0) - (before[id][1] ?? 0);
    if (seat !== before[id][0]) board.flash(id, "ring");
    if (before[id][1] === null) continue;
    if (gain > 0) board.flash(id, "gain", say("plus", { count: gain }));
    if (gain < 0 && step.rolls) board.flash(id, "loss", say("minus", { count: -gain }));
  }
  const roll = step.rolls?.at(-1);
  if (roll) {
    const defender = map.styles[before[step.to ?? ""]?.[0] ?? -1];
    showDice(roll, map.styles[step.seat].colour, defender?.colour ?? UNKNOWN_SEAT);
    playSound("dice");
    if (step.fell) playSound("conquest");
  } else if (Object.keys(step.after).length) {
    playSound("place");
  }
}
