// The last roll of a battle, landing in a corner of the map.

/** @import {Roll} from "./types.js" */
import { byId, html, svg } from "./dom.js";

const SHOWN_MS = 2600;
/** For each face, its pips' places on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
let timer = 0;

/**
 * @param {Roll} roll
 * @param {string} attackColour
 * @param {string} defenceColour
 */
export function showDice(roll, attackColour, defenceColour) {
  const [attack, defence] = [roll.attack, roll.defence].map((faces) =>
    faces.toSorted((a, b) => b - a),
  );
  byId("dice").replaceChildren(
    row(attack, attackColour, (face, index) => index >= defence.length || face <= defence[index]),
    row(defence, defenceColour, (face, index) => index >= attack.length || face < attack[index]),
  );
  clearTimeout(timer);
  timer = setTimeout(hideDice, SHOWN_MS);
}

export function hideDice() {
  byId("dice").replaceChildren();
}

/**
 * @param {number[]} faces
 * @param {string} colour
 * @param {(face: number, index: number) => boolean} fades Whether a die lost, or did not count.
 */
function row(faces, colour, fades) {
  const dice = faces.map((face, index) => {
    const pips = PIPS[face - 1].map((at) =>
      svg("circle", { cx: 10 + 10 * (at % 3), cy: 10 + 10 * Math.floor(at / 3), r: 3.7 }),
    );
    const kind = fades(face, index) ? "die faded" : "die";
    return html(
      "span",
      { class: kind, "data-face": face },
      svg("svg", { viewBox: "0 0 40 40" }, ...pips),
    );
  });
  const element = html("div", {}, ...dice);
  element.style.setProperty("--colour", colour);
  return element;
}
