// How a seat is shown: always by its shape as well as its colour.

/** @import {SeatStyle} from "./types.js" */
import { html, svg } from "./dom.js";
import { pathOf } from "./map/geometry.js";

export const BADGE_VIEW = "-36 -36 72 72";

/** @param {SeatStyle} style */
export function seatIcon(style) {
  const shape = svg("path", { d: pathOf(style.outline, true), fill: style.colour });
  return svg("svg", { class: "seat-icon", viewBox: BADGE_VIEW, "aria-hidden": "true" }, shape);
}

/**
 * @param {SeatStyle} style
 * @param {string} text
 */
export function seatTag(style, text) {
  return html("span", { class: "seat-tag" }, seatIcon(style), html("bdi", {}, text));
}
