// A doubled tap must not press whatever has taken the place of the button under the finger.

import { html } from "./dom.js";
import { clamp } from "./map/geometry.js";

const DOUBLED_TAP_MS = 450;
/** The second tap seldom lands just where the first did. */
const STRAY_PX = 8;

export function guardDoubledTaps() {
  addEventListener(
    "click",
    ({ target, detail, clientX, clientY }) => {
      const button = target instanceof Element ? target.closest("button:not(.badge)") : null;
      // A click from the keyboard has no `detail`.
      if (button && detail) guard(button, clientX, clientY);
    },
    { capture: true },
  );
}

/**
 * Covers the button's place as soon as it leaves it. While it stays, it can be pressed again.
 * @param {Element} button
 * @param {number} x
 * @param {number} y
 */
function guard(button, x, y) {
  const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
  // A phone also gives a button the taps that just miss it.
  const [u, v] = [
    clamp(x, left + STRAY_PX, right - STRAY_PX),
    clamp(y, top + STRAY_PX, bottom - STRAY_PX),
  ];
  const shield = html("div", { class: "shield" });
  const observer = new MutationObserver(() => {
    if (button.contains(document.elementFromPoint(u, v))) return;
    observer.disconnect();
    Object.assign(shield.style, {
      left: `${left - STRAY_PX}px`,
      top: `${top - STRAY_PX}px`,
      width: `${width + 2 * STRAY_PX}px`,
      height: `${height + 2 * STRAY_PX}px`,
    });
    document.body.append(shield);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  setTimeout(() => {
    observer.disconnect();
    shield.remove();
  }, DOUBLED_TAP_MS);
}
