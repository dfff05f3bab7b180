// What stands out on the map: the chosen territories, those they reach, and an arrow.

/** @import {Point} from "../types.js" */
/** @import {GameMap} from "./game-map.js" */
import { setAttribute, svg } from "../dom.js";
import { badgePixels } from "./badges.js";
import { distance, pathOf } from "./geometry.js";

/**
 * @typedef {object} Emphasis
 * @property {string[]} chosen
 * @property {string[]} lit If there are any, the rest of the map is dimmed.
 * @property {string[]} open What a tap would act on, and so where Tab stops.
 * @property {boolean} rings Whether the open territories' badges are ringed.
 * @property {Record<string, {text: string, tone: string, spoken: string}>} tags
 * @property {[string, string] | null} arrow
 * @property {[string, string][]} [arrows] Several, in place of the one.
 */

/** @type {Emphasis} */
export const NO_EMPHASIS = { chosen: [], lit: [], open: [], rings: false, tags: {}, arrow: null };

export class Highlights {
  #map;
  #shade = svg("path", { class: "shade" });
  #lit = svg("path", { class: "lit" });
  #chosen = svg("path", { class: "chosen" });
  #arrow = svg("path", { class: "arrow" });

  /** @param {GameMap} map */
  constructor(map) {
    this.#map = map;
    const viewBox = `0 0 ${map.layout.size.join(" ")}`;
    const parts = [this.#shade, this.#lit, this.#chosen, this.#arrow];
    this.element = svg("svg", { class: "highlights", viewBox, "aria-hidden": "true" }, ...parts);
  }

  /**
   * @param {Emphasis} emphasis
   * @param {number} zoom
   */
  show({ chosen, lit, arrow, arrows = arrow ? [arrow] : [] }, zoom) {
    const map = this.#map;
    const outline = (/** @type {string[]} */ ids) => ids.map((id) => map.outlineOf(id)).join("");
    const [width, height] = map.layout.size;
    const clear = outline([...new Set([...lit, ...chosen])]);
    setAttribute(this.#shade, "d", lit.length ? `M0,0H${width}V${height}H0Z${clear}` : "");
    setAttribute(this.#lit, "d", outline(lit));
    setAttribute(this.#chosen, "d", outline(chosen));
    setAttribute(this.#arrow, "d", arrows.map((ends) => arrowsBetween(map, ends, zoom)).join(""));
  }
}

/**
 * Across the world's edge there are two: one that leaves, and one that arrives.
 * @param {GameMap} map
 * @param {[string, string]} ends
 * @param {number} zoom
 */
function arrowsBetween(map, ends, zoom) {
  const [from, to] = ends.map((id) => map.shapes[id].badge);
  const radius = (badgePixels(map, ends[1], zoom) * 0.42) / zoom;
  const [width] = map.layout.size;
  if (!map.layout.wraps || Math.abs(to[0] - from[0]) < width * 0.6) return arrow(from, to, radius);
  const shift = Math.sign(from[0] - to[0]) * width;
  return (
    arrow(from, [to[0] + shift, to[1]], radius) + arrow([from[0] - shift, from[1]], to, radius)
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} radius Of the badge at which it points.
 */
function arrow(from, to, radius) {
  const length = distance(from, to);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  /** @type {(along: number, aside: number) => Point} */
  const at = (along, aside) => [
    from[0] + dx * along - dy * aside,
    from[1] + dy * along + dx * aside,
  ];
  const tip = length - radius;
  const head = Math.min(radius * 1.15, tip * 0.6);
  const side = (/** @type {number} */ sign) => [
    at(0, sign * head * 0.1),
    at(tip - head, sign * head * 0.28),
    at(tip - head * 1.1, sign * head * 0.68),
  ];
  return pathOf([...side(1), at(tip, 0), ...side(-1).reverse()], true);
}
