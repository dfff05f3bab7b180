// Fingers and the mouse on the map: taps, drags, pinches, the wheel and double taps.

/** @import {Point} from "../types.js" */
/** @import {Camera} from "./camera.js" */
import { distance } from "./geometry.js";

/** A pointer that strays further than this is dragging, even if it comes back. */
const TAP_SLOP_PX = 9;
const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 16;
const DOUBLE_CLICK_PX = 6;
const WHEEL_REST_MS = 140;
const FLICK_MS = 60;

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {(point: Point) => boolean} tap Says whether a second one would be a tap of its own, so
 *   that armies can be placed quickly.
 * @param {() => void} takeBack Called when a tap turns out to have begun a double tap.
 */
export function watchGestures(surface, camera, tap, takeBack) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let corner = surface.getBoundingClientRect();
  let isDrag = false;
  let wheelTimer = 0;
  /** @type {{point: Point, time: number} | null} */
  let lastTap = null;
  /** @type {{speed: Point, time: number}} */
  let motion = { speed: [0, 0], time: 0 };

  /** @type {(event: MouseEvent) => Point} */
  const pointOf = (event) => [event.clientX - corner.left, event.clientY - corner.top];

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    corner = surface.getBoundingClientRect();
    // A finger is captured anyway, and a screen reader's pretended pointer cannot be.
    if (event.pointerType === "mouse" && event.buttons) surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    isDrag = pointers.size > 1;
    motion = { speed: [0, 0], time: event.timeStamp };
  });

  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (!isDrag && distance(from, to) <= TAP_SLOP_PX)) return;
    isDrag = true;
    pointers.set(event.pointerId, to);
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const factor = distance(to, other) / Math.max(1, distance(from, other));
      camera.move([dx / 2, dy / 2], factor, [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2]);
    } else {
      const ms = Math.max(8, event.timeStamp - motion.time);
      motion = { speed: [dx / ms, dy / ms], time: event.timeStamp };
      camera.move([dx, dy]);
    }
  });

  surface.addEventListener("pointerup", (event) => {
    const point = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (!point || pointers.size) return;
    const time = event.timeStamp;
    if (isDrag) {
      if (time - motion.time < FLICK_MS) camera.coast(motion.speed);
      else camera.settle();
      lastTap = null;
    } else if (
      lastTap &&
      time - lastTap.time < DOUBLE_TAP_MS &&
      distance(point, lastTap.point) <
        (event.pointerType === "mouse" ? DOUBLE_CLICK_PX : DOUBLE_TAP_PX)
    ) {
      takeBack();
      camera.zoomBy(2, point);
      lastTap = null;
    } else {
      lastTap = tap(point) ? null : { point, time };
    }
  });

  surface.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    isDrag = true;
    if (!pointers.size) camera.settle();
  });

  // The click that follows a touch would press whatever the tap has just put under the finger.
  surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // Chromium would count a quick drag as a fling, and spend the next tap on stopping it.
  surface.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault());
  // Focus would scroll a badge at the edge into view, from under the mouse.
  surface.addEventListener("mousedown", (event) => event.preventDefault());

  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      corner = surface.getBoundingClientRect();
      // A touchpad's pinch arrives as a wheel with Ctrl, in much smaller steps.
      const rate = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
      camera.move([0, 0], Math.exp(-event.deltaY * rate), pointOf(event));
      clearTimeout(wheelTimer);
      wheelTimer = setTimeout(() => camera.settle(), WHEEL_REST_MS);
    },
    { passive: false },
  );
}
