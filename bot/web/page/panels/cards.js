// The hand. The best set starts picked, and taps pick another.

/** @import {Card} from "../types.js" */
/** @import {GameMap} from "../map/game-map.js" */
/** @import {Turn} from "../turn.js" */
import { button, html, svg } from "../dom.js";
import { boundsOf, pathOf } from "../map/geometry.js";
import { say } from "../words.js";

const SET_SIZE = 3;
/** @type {Record<string, string>} */
const SYMBOLS = {
  foot: "M12 2a3.6 3.6 0 0 1 2.2 6.4H16v2h-2c0 3 1 5.5 3 7.6H7c2-2.1 3-4.6 3-7.6H8v-2h1.8A3.6 3.6 0 0 1 12 2ZM5.5 19h13v3h-13Z",
  horse: "M7 18c0-4 4-5 4.5-8L7 12.5 4 10l5-6 .5-2.5L12 3.5c5 .5 7 6 6.5 14.5ZM5.5 19H20v3H5.5Z",
  cannon:
    "M2 12.5 20.5 4l2 4.5L14 13a6 6 0 0 0-9.5 3.5A2.5 2.5 0 0 1 2 12.5ZM10 13a4.5 4.5 0 1 0 .01 0Zm5.5 4L22 21v1h-7Z",
  wild: "m12 2 2.9 6.7 7.1.6-5.4 4.7 1.6 7-6.2-3.7L5.8 21l1.6-7L2 9.3l7.1-.6Z",
};

export class Hand {
  /** @type {number[]} */
  #picked = [];
  #pickedAt = -1;

  /**
   * @param {Turn} turn
   * @param {GameMap} map
   * @param {() => void} redraw
   * @param {() => void} onTrade
   */
  panel(turn, map, redraw, onTrade) {
    const { view, choices } = turn.state;
    const hand = view.you?.hand ?? [];
    if (!hand.length) return [html("p", {}, say("no_cards"))];
    if (this.#pickedAt !== view.revision) this.#picked = choices.sets[0]?.cards ?? [];
    this.#pickedAt = view.revision;
    const picked = this.#picked;

    const cards = hand.map((card, index) => {
      const isPicked = picked.includes(index);
      const toggle = () => {
        this.#picked = isPicked
          ? picked.filter((each) => each !== index)
          : [...picked, index].slice(-SET_SIZE);
        redraw();
      };
      const element = button("", toggle, {
        class: "card",
        "aria-pressed": `${isPicked}`,
        "data-key": index,
      });
      const isHeld = view.position?.owner[card.territory ?? ""] === view.you?.seat;
      element.append(...face(card, map), isHeld ? html("small", {}, say("card_held")) : "");
      return element;
    });

    const set = choices.sets.find((each) => each.cards.every((index) => picked.includes(index)));
    const trade = button(
      set ? say("trade_for", { count: set.armies }) : say("trade"),
      () => {
        turn.play({ type: "trade", cards: picked });
        if (set) onTrade();
      },
      { class: "main", "data-key": "trade" },
    );
    trade.disabled = picked.length !== SET_SIZE;
    const rules = html("p", {}, say("about_sets"));
    const laidOut = html("div", { class: "hand" }, ...cards);
    return [html("div", { class: "trading" }, laidOut, choices.sets.length ? trade : ""), rules];
  }
}

/**
 * @param {Card} card
 * @param {GameMap} map
 */
export function face({ symbol, territory }, map) {
  const icon = svg("svg", { class: "symbol", viewBox: "0 0 24 24", "aria-hidden": "true" });
  icon.append(svg("path", { d: SYMBOLS[symbol] }));
  const kind = html("span", { class: "kind" }, icon, say(`symbol_${symbol}`));
  if (!territory)
    return [
      kind,
      svg(
        "svg",
        { class: "picture", viewBox: "0 0 24 24", "aria-hidden": "true" },
        svg("path", { d: SYMBOLS.wild }),
      ),
    ];
  const [mainland] = map.shapes[territory].rings;
  const { left, top, right, bottom } = boundsOf(mainland);
  const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
  const fill = map.regionColours[map.territories[territory].region];
  const picture = svg("svg", { class: "picture", viewBox, "aria-hidden": "true" });
  picture.append(svg("path", { d: pathOf(mainland, true), fill }));
  return [kind, picture, html("b", {}, map.nameOf(territory))];
}
