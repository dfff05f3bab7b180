// What the map highlights at each point of a turn.

/** @import {Emphasis} from "./map/emphasis.js" */
/** @import {GameMap} from "./map/game-map.js" */
/** @import {Turn} from "./turn.js" */
import { NO_EMPHASIS } from "./map/emphasis.js";
import { toneOf } from "./turn.js";
import { say } from "./words.js";

/**
 * @param {Turn} turn
 * @param {GameMap} map
 * @returns {Emphasis}
 */
export function emphasisOf(turn, map) {
  const { choices, source, target, inspected } = turn;
  if (inspected) {
    return { ...NO_EMPHASIS, chosen: [inspected], lit: map.territories[inspected].borders };
  }
  if (choices.move_in) return moving(turn, choices.move_in.from, choices.move_in.to);
  if (choices.place.length) return { ...NO_EMPHASIS, open: choices.place, rings: true };
  if (turn.isFortifying) {
    const open = source ? turn.reachable : Object.keys(choices.fortify);
    if (source && target) return { ...moving(turn, source, target), open, lit: open };
    return { ...NO_EMPHASIS, open, lit: open, chosen: source ? [source] : [] };
  }
  const sources = choices.attacks.map(({ from }) => from);
  if (!source) return { ...NO_EMPHASIS, open: sources, rings: true };
  const lit = turn.targets.map(({ to }) => to);
  const tags = turn.targets.map((attack) => [
    attack.to,
    { text: attack.odds, tone: toneOf(attack), spoken: say("chance", { odds: attack.odds }) },
  ]);
  return {
    chosen: target ? [source, target] : [source],
    lit,
    open: [...lit, ...sources],
    rings: false,
    tags: Object.fromEntries(tags),
    arrow: target ? [source, target] : null,
  };
}

/**
 * Each end shows what it would be left with.
 * @param {Turn} turn
 * @param {string} from
 * @param {string} to
 * @returns {Emphasis}
 */
function moving(turn, from, to) {
  const tag = (/** @type {number} */ count) => ({
    text: say("becomes", { count }),
    tone: "plain",
    spoken: say("would_have", { count }),
  });
  const tags = {
    [from]: tag(turn.armiesOn(from) - turn.count),
    [to]: tag(turn.armiesOn(to) + turn.count),
  };
  return { ...NO_EMPHASIS, chosen: [from, to], open: [to], tags, arrow: [from, to] };
}
