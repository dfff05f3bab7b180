// The drawing under the badges: coasts, territories, frontiers and lanes.

/** @import {Holdings, Point} from "../types.js" */
/** @import {GameMap} from "./game-map.js" */
import { setAttribute, svg } from "../dom.js";
import { boundsOf, distance, least, overlap, pathOf } from "./geometry.js";

const UNCLAIMED = "#4a5a69";
const FOG = "#252f3f";

export class Land {
  #map;
  #islands;

  /** @param {GameMap} map */
  constructor(map) {
    this.#map = map;
    this.#islands = map.islands.map(({ id, ring }) => ({
      id,
      path: svg("path", { d: pathOf(ring, true) }),
    }));
    const { size, walls = [] } = map.layout;
    this.element = svg(
      "svg",
      { class: "land", viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
      ...shallows(map),
      svg("g", { class: "territories" }, ...this.#islands.map(({ path }) => path)),
      ...frontiers(map),
      svg("path", { class: "wall", d: walls.map((line) => pathOf(line)).join("") }),
      ...lanes(map),
      ...leaders(map),
    );
  }

  /** @param {Holdings} holdings */
  show(holdings) {
    for (const { id, path } of this.#islands) {
      const [seat, armies] = holdings[id];
      const colour = seat === null ? UNCLAIMED : (this.#map.styles[seat]?.land ?? UNCLAIMED);
      setAttribute(path, "fill", armies === null ? FOG : colour);
    }
  }
}

/**
 * As on a region's name plate, and unlike any seat's land.
 * @param {string} colour
 */
function lightened(colour) {
  return `color-mix(in srgb, ${colour} 62%, #fff)`;
}

/** @param {GameMap} map */
function shallows({ layout, regions, regionColours }) {
  return Object.keys(regions).flatMap((region) => {
    const rings = layout.shallows.filter(([owner]) => owner === region).map(([, ring]) => ring);
    const plate = layout.plates[region];
    const shore = plate && !layout.origin && least(rings.flat(), (at) => distance(at, plate));
    const d =
      rings.map((ring) => pathOf(ring, true)).join("") + (shore ? pathOf([plate, shore]) : "");
    const colour = regionColours[region];
    return d
      ? [svg("path", { class: "shallows", d, fill: colour, stroke: lightened(colour) })]
      : [];
  });
}

/**
 * Where two regions meet on land, each has a band of its colour on its own side.
 * @param {GameMap} map
 */
function frontiers(map) {
  const d = map.layout.frontiers.map((line) => pathOf(line)).join("");
  if (!d) return [];
  const bands = Object.keys(map.regions).flatMap((region, index) => {
    const members = map.membersOf(region);
    const outline = members.map((id) => map.outlineOf(id));
    const box = boundsOf(members.flatMap((id) => map.shapes[id].rings.flat()));
    const near = map.layout.frontiers.filter((line) => overlap(boundsOf(line), box));
    const clip = `region-${index}`;
    return [
      svg("clipPath", { id: clip }, svg("path", { d: outline.join("") })),
      svg("path", {
        class: "band",
        d: near.map((line) => pathOf(line)).join(""),
        stroke: lightened(map.regionColours[region]),
        "clip-path": `url(#${clip})`,
      }),
    ];
  });
  return [...bands, svg("path", { class: "frontier", d })];
}

/** @param {GameMap} map */
function lanes({ layout, territories }) {
  const [width] = layout.size;
  return layout.lanes.flatMap(({ ends: [from, to], path, faint }) => {
    const isOneWay = !territories[to].borders.includes(from);
    const kind = `lane ${faint ? "faint" : ""} ${layout.origin === "diagram" ? "solid" : ""}`;
    const leaves = layout.wraps && path.some(([x]) => x < 0 || x > width);
    return (leaves ? [-width, 0, width] : [0]).flatMap((shift) => {
      const line = path.map(([x, y]) => /** @type {Point} */ ([x + shift, y]));
      const ends = isOneWay ? arrowhead(line) : dot(line[0]) + dot(line[line.length - 1]);
      return [
        svg("path", { class: kind, d: pathOf(line) }),
        svg("path", { class: `${kind} ${isOneWay ? "solid" : "dots"}`, d: ends }),
      ];
    });
  });
}

/**
 * It lies short of the line's end, which a badge may cover.
 * @param {Point[]} line
 */
function arrowhead(line) {
  const index = Math.max(1, Math.floor(line.length * 0.65));
  const [[x0, y0], [x1, y1]] = [line[index - 1], line[index]];
  const [x, y] = [x0 + (x1 - x0) * 0.65, y0 + (y1 - y0) * 0.65];
  const angle = Math.atan2(y1 - y0, x1 - x0);
  /** @type {(turn: number) => Point} */
  const barb = (turn) => [x - 12 * Math.cos(angle + turn), y - 12 * Math.sin(angle + turn)];
  return pathOf([barb(0.5), [x, y], barb(-0.5)]);
}

/** @param {Point} point */
function dot(point) {
  return `M${point}h0.01`;
}

/**
 * The lines that tie a badge out at sea to its territory.
 * @param {GameMap} map
 */
function leaders(map) {
  const outside = Object.values(map.shapes).filter((shape) => shape.callout);
  return [
    svg("path", {
      class: "leader",
      d: outside.map((each) => pathOf([each.heart, each.badge])).join(""),
    }),
    svg("path", { class: "lane dots", d: outside.map((each) => dot(each.heart)).join("") }),
  ];
}
