// Who holds what, now or at some step of a replay.

/** @import {Holdings, View} from "./types.js" */

/**
 * @param {View} view
 * @param {Iterable<string>} territories
 * @returns {Holdings}
 */
export function holdingsOf({ position }, territories) {
  /** @type {Holdings} */
  const holdings = {};
  for (const id of territories) {
    holdings[id] = position ? [position.owner[id] ?? null, position.armies[id] ?? null] : [null, 0];
  }
  return holdings;
}

/**
 * @param {Holdings} holdings
 * @param {Holdings[]} changes
 * @returns {Holdings}
 */
export function withChanges(holdings, changes) {
  const changed = { ...holdings };
  for (const change of changes) Object.assign(changed, change);
  return changed;
}
