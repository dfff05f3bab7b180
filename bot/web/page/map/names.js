// The names of regions and territories. A territory gets its name where that fits, else its code.

/** @import {Box, Point} from "../types.js" */
/** @import {GameMap} from "./game-map.js" */
import { html, setAttribute, setText, svg } from "../dom.js";
import { say } from "../words.js";
import { badgePixels, pin } from "./badges.js";
import { boxAround, clamp, overlap } from "./geometry.js";

/** Of the lettering, as a share of its height. Measuring each name would force a layout. */
const LETTER_WIDTH = 0.48;
const SMALLEST_NAMED_BADGE_PX = 26;

export class Names {
  #map;
  #names;
  #plates;

  /** @param {GameMap} map */
  constructor(map) {
    this.#map = map;
    // One drawing for them all: hundreds of positioned elements would slow every frame of a drag.
    this.#names = map.ids.map((id) => ({ id, element: svg("text") }));
    const names = svg("svg", {}, ...this.#names.map((each) => each.element));
    this.#plates = Object.entries(map.layout.plates).map(([region, point]) => {
      const { name, bonus } = map.regions[region];
      const element = html(
        "span",
        { class: "plate" },
        name,
        html("b", {}, say("plus", { count: bonus })),
      );
      element.style.setProperty("--colour", map.regionColours[region]);
      return { point, letters: name.length + 5, element: pin(element, map, point) };
    });
    const plates = this.#plates.map((each) => each.element);
    this.element = html("div", { class: "names", "aria-hidden": "true" }, names);
    this.plates = html("div", { class: "names", "aria-hidden": "true" }, ...plates);
  }

  /** @param {number} zoom */
  resize(zoom) {
    const map = this.#map;
    /** @type {(point: Point) => Point} */
    const onSheet = ([x, y]) => [x * zoom, y * zoom];
    /** @type {Box[]} */
    const taken = map.ids.map((id) => {
      const side = badgePixels(map, id, zoom) * 0.8;
      return boxAround(onSheet(map.shapes[id].badge), side, side);
    });

    const plateSize = clamp(29 * zoom * Math.max(map.layout.scale ?? 1, 0.62), 5, 15);
    for (const { point, letters, element } of this.#plates) {
      element.style.fontSize = `${plateSize}px`;
      taken.push(boxAround(onSheet(point), letters * plateSize * LETTER_WIDTH, plateSize * 1.4));
    }

    const size = clamp(9.5 + 4 * zoom, 11, 16);
    for (const { id, element } of this.#names) {
      const { name, code } = map.territories[id];
      const badge = badgePixels(map, id, zoom);
      const [x, y] = onSheet(map.shapes[id].badge);
      const spot = (badge < SMALLEST_NAMED_BADGE_PX ? [] : [name, code])
        .flatMap((text) => {
          const width = text.length * size * LETTER_WIDTH + 4;
          const [aside, down] = [badge * 0.42 + width / 2, badge * 0.42 + size / 2 + 1];
          // Beside a badge on land, a name would seem to belong to the neighbour.
          const sides = map.shapes[id].callout
            ? [
                [aside, 0],
                [-aside, 0],
              ]
            : [];
          return [[0, down], ...sides, [0, -down]].map(([dx, dy]) => ({
            text,
            dx,
            dy,
            box: boxAround([x + dx, y + dy], width, size),
          }));
        })
        .find(
          ({ box }) =>
            Math.min(box.left, box.top) >= 0 &&
            box.bottom <= map.layout.size[1] * zoom &&
            box.right <= map.layout.size[0] * zoom &&
            !taken.some((other) => overlap(box, other)),
        );
      setText(element, spot?.text ?? "");
      if (!spot) continue;
      taken.push(spot.box);
      setAttribute(element, "font-size", size);
      setAttribute(element, "x", x + spot.dx);
      setAttribute(element, "y", y + spot.dy);
    }
  }
}
