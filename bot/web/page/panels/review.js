// Where a finished game turned: a chart of the chances, and what the review found.

/** @import {Answer, Exhibit, Point, Review, State} from "../types.js" */
/** @import {GameMap} from "../map/game-map.js" */
import { button, html, svg } from "../dom.js";
import { pathOf } from "../map/geometry.js";
import { seatTag } from "../seats.js";
import { say } from "../words.js";

const [WIDTH, HEIGHT] = [360, 210];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 348, 34, 168];
const LEVELS = [0, 25, 50, 75, 100];
const MOST_ROUND_MARKS = 7;
const MARK_RADIUS = 10;

/**
 * @param {Answer | null} answer Null until it has come.
 * @param {State} state
 * @param {GameMap} map
 * @param {(exhibit: Exhibit) => void} show
 */
export function reviewPanel(answer, { view }, map, show) {
  const review = answer?.review;
  if (!review) return [html("p", { role: "status" }, answer?.text ?? say("reviewing"))];
  // A team has one line, and teams are seated alternately.
  const lineOf = (/** @type {number} */ seat) => review.sides[seat % review.sides.length];
  const names = view.seats.map(({ name }, seat) => seatTag(map.styles[lineOf(seat)], name));
  const findings = review.sections.map(({ title, lines, exhibit }, index) => {
    if (!exhibit) return html("small", {}, ...lines);
    return html(
      "div",
      { class: "finding" },
      html("h2", {}, title),
      ...lines.map((each) => html("p", {}, each)),
      button(say("show_on_map"), () => show(exhibit), { "data-key": `finding-${index}` }),
    );
  });
  return [
    html("h2", {}, say("chance_to_win")),
    html("div", { class: "legend" }, ...names),
    chart(review, map),
    ...findings,
  ];
}

/**
 * @param {Review} review
 * @param {GameMap} map
 */
function chart({ chances, rounds, marks, sides, chart: label }, map) {
  const across = (/** @type {number} */ turns) => LEFT + ((RIGHT - LEFT) * turns) / rounds.length;
  const up = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const parts = [];

  let room = WIDTH;
  for (const [index, turn] of [...marks.entries()].reverse()) {
    const [x, width] = [across(turn - 1), across(1) - LEFT];
    parts.push(svg("rect", { class: "turn", x, width, y: TOP, height: BOTTOM - TOP }));
    // Marks that would overlap move to the left.
    const gap = 2 * MARK_RADIUS + 2;
    room = Math.max(Math.min(x + width / 2, room - gap), LEFT + index * gap);
    parts.push(svg("circle", { cx: room, cy: MARK_RADIUS + 4, r: MARK_RADIUS }));
    parts.push(svg("text", { class: "mark", x: room, y: MARK_RADIUS + 4 }, `${index + 1}`));
  }
  for (const level of LEVELS) {
    const y = up(level / 100);
    parts.push(svg("path", { class: "level", d: `M${LEFT},${y}H${RIGHT}` }));
    parts.push(svg("text", { x: LEFT / 2 - 3, y }, `${level}`));
  }
  const last = rounds[rounds.length - 1];
  const step = [1, 2, 5, 10, 20, 50].find((each) => each * MOST_ROUND_MARKS >= last) ?? 100;
  for (let round = step; round <= last; round += step) {
    const x = across((rounds.indexOf(round) + rounds.lastIndexOf(round) + 1) / 2);
    parts.push(svg("text", { x, y: BOTTOM + 16 }, `${round}`));
  }
  parts.push(svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 9 }, say("round_axis")));

  for (const seat of sides) {
    const { colour, outline } = map.styles[seat];
    const length = chances.findLastIndex((row) => row[seat] > 0) + 2;
    /** @type {Point[]} */
    const line = chances.slice(0, length).map((row, at) => [across(at), up(row[seat])]);
    const transform = `translate(${line[line.length - 1].join(" ")}) scale(0.24)`;
    parts.push(svg("path", { class: "line", d: pathOf(line, false), stroke: colour }));
    parts.push(svg("path", { d: pathOf(outline, true), fill: colour, transform }));
  }
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return svg("svg", { class: "chances", viewBox, role: "img", "aria-label": label }, ...parts);
}
