// One button for each territory, showing its seat's shape and its armies.

/** @import {Holdings, Point, View} from "../types.js" */
/** @import {GameMap} from "./game-map.js" */
/** @import {Emphasis} from "./emphasis.js" */
import { html, setAttribute, setText, svg } from "../dom.js";
import { BADGE_VIEW } from "../seats.js";
import { say } from "../words.js";
import { pathOf } from "./geometry.js";

/** A badge's side in the map's units, and how much it may be enlarged while the map is small. */
const SIDE = 72;
const ENLARGED = 1.32;
const EMPTY_SHAPE = "M-17,0a17,17 0 1 0 34,0a17,17 0 1 0 -34,0";
const CROWN = "M2,17 0,4 7,9 12,0 17,9 24,4 22,17Z";

/**
 * Badges grow with the map until they are easy to read, and ever less from there.
 * @param {GameMap} map
 * @param {string} id
 * @param {number} zoom
 */
export function badgePixels(map, id, zoom) {
  const room = SIDE * zoom * (map.shapes[id].scale ?? 1);
  return Math.min(room * ENLARGED, 12 + room * 0.64, 33 + 9 * zoom, 52);
}

/**
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {GameMap} map
 * @param {Point} point
 */
export function pin(element, map, [x, y]) {
  const [width, height] = map.layout.size;
  element.style.left = `${(100 * x) / width}%`;
  element.style.top = `${(100 * y) / height}%`;
  return element;
}

/**
 * @param {GameMap} map
 * @param {View} view
 * @param {string} id
 * @param {Holdings} holdings
 */
export function describeTerritory(map, view, id, holdings) {
  const [[seat, count], territory] = [holdings[id], map.nameOf(id)];
  if (count === null) return say("territory_hidden", { territory });
  if (seat === map.neutral.owner) return say("territory_neutral", { territory, count });
  if (!view.seats[seat ?? -1]) return say("territory_unclaimed", { territory });
  const isCapital = view.position?.capitals.includes(id);
  const values = { territory, count, name: view.seats[seat ?? -1].name };
  return say(isCapital ? "capital_held" : "territory_held", values);
}

export class Badges {
  #map;
  #badges;

  /** @param {GameMap} map */
  constructor(map) {
    this.#map = map;
    this.#badges = new Map(map.ids.map((id) => [id, makeBadge(map, id)]));
    const buttons = [...this.#badges.values()].flatMap(({ button, tag }) => [button, tag]);
    this.element = html("div", { class: "badges" }, ...buttons);
  }

  /** @param {number} zoom */
  resize(zoom) {
    for (const [id, { button, tag }] of this.#badges) {
      const half = badgePixels(this.#map, id, zoom) / 2;
      button.style.fontSize = `${half}px`;
      tag.style.marginTop = `${-0.8 * half}px`;
    }
  }

  /** @param {string} id */
  focus(id) {
    this.#badges.get(id)?.button.focus();
  }

  /**
   * @param {View} view
   * @param {Holdings} drawn
   * @param {Holdings} told What the buttons say, which does not wait for moves to be played out.
   * @param {Emphasis} emphasis
   */
  show(view, drawn, told, emphasis) {
    const open = new Set(emphasis.open);
    // The keyboard needs a way onto the map even when nothing is open.
    const stops = open.size ? open : new Set(this.#map.ids.slice(0, 1));
    for (const [id, { button, halo, shape, count, tag, crown }] of this.#badges) {
      const [seat, armies] = drawn[id];
      const isNeutral = seat === this.#map.neutral.owner;
      const style = isNeutral ? this.#map.neutral.style : this.#map.styles[seat ?? -1];
      const outline = style ? pathOf(style.outline, true) : EMPTY_SHAPE;
      for (const path of [halo, shape]) setAttribute(path, "d", outline);
      setAttribute(shape, "fill", style?.colour ?? (armies === null ? "#323e52" : "#93a3b3"));
      setText(count, armies === null ? "?" : `${style ? armies : armies || ""}`);
      setText(tag, emphasis.tags[id]?.text ?? "");
      setAttribute(tag, "data-tone", emphasis.tags[id]?.tone ?? null);
      setAttribute(crown, "display", view.position?.capitals.includes(id) ? null : "none");
      const isChosen = emphasis.chosen.includes(id);
      const classes = {
        badge: true,
        chosen: isChosen,
        open: emphasis.rings && open.has(id),
        dim: emphasis.lit.length > 0 && !isChosen && !emphasis.lit.includes(id),
        fogged: armies === null,
        neutral: isNeutral,
        long: (armies ?? 0) > 99,
      };
      const names = Object.entries(classes).flatMap(([name, isOn]) => (isOn ? [name] : []));
      setAttribute(button, "class", names.join(" "));
      setAttribute(button, "tabindex", stops.has(id) || isChosen ? 0 : -1);
      setAttribute(button, "data-seat", told[id][0]);
      setAttribute(button, "data-armies", told[id][1]);
      const label = describeTerritory(this.#map, view, id, told);
      setAttribute(button, "aria-label", [label, emphasis.tags[id]?.spoken ?? ""].join(" ").trim());
      setAttribute(button, "aria-current", isChosen || null);
    }
  }
}

/**
 * @param {GameMap} map
 * @param {string} id
 */
function makeBadge(map, id) {
  const [halo, shape] = [svg("path", { class: "halo" }), svg("path", { class: "shape" })];
  const crown = svg("path", {
    class: "crown",
    d: CROWN,
    transform: "translate(-19 -54) scale(1.6)",
  });
  const [count, tag] = [
    html("span", { class: "count" }),
    html("span", { class: "tag", "aria-hidden": "true" }),
  ];
  pin(tag, map, map.shapes[id].badge);
  const picture = svg("svg", { viewBox: BADGE_VIEW, "aria-hidden": "true" }, halo, shape, crown);
  const button = html("button", { type: "button", "data-territory": id }, picture, count);
  return { button: pin(button, map, map.shapes[id].badge), halo, shape, count, tag, crown };
}
