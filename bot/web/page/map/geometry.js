/** @import {Box, Point} from "../types.js" */

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/**
 * @param {Point[]} points
 * @param {boolean} [closed]
 */
export function pathOf(points, closed = false) {
  return `M${points.join(" ")}${closed ? "Z" : ""}`;
}

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function boundsOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/**
 * @param {Point} middle
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxAround([x, y], width, height) {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/**
 * @param {Box} one
 * @param {Box} other
 */
export function overlap(one, other) {
  const across = one.left < other.right && other.left < one.right;
  return across && one.top < other.bottom && other.top < one.bottom;
}

/** @param {Point[]} ring */
export function areaOf(ring) {
  let twice = 0;
  ring.forEach(([x, y], index) => {
    const [u, v] = ring[(index + 1) % ring.length];
    twice += x * v - u * y;
  });
  return Math.abs(twice) / 2;
}

/**
 * @param {Point[]} ring
 * @param {Point} point
 */
export function encloses(ring, [x, y]) {
  let inside = false;
  ring.forEach(([x0, y0], index) => {
    const [x1, y1] = ring[(index + 1) % ring.length];
    if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) inside = !inside;
  });
  return inside;
}

/**
 * @template Item
 * @param {Iterable<Item>} items
 * @param {(item: Item) => number} measure
 * @param {number} [limit]
 * @returns {Item | null} The item that measures least, if that is below the limit.
 */
export function least(items, measure, limit = Infinity) {
  let best = null;
  for (const item of items) {
    const size = measure(item);
    if (size < limit) [best, limit] = [item, size];
  }
  return best;
}
