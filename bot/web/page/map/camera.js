// Which part of the map is on the screen.
//
// In motion, the sheet is only transformed, which repaints nothing. At rest it is laid out at its
// true size, and placed by scrolling, so that the browser can bring any territory into view.

/** @import {Box, Point} from "../types.js" */
import { byId, prefersStillness } from "../dom.js";
import { clamp } from "./geometry.js";

/** @typedef {{x: number, y: number, zoom: number}} Framing The map's corner, and pixels per unit. */

const CLOSEST_ZOOM = 4;
/** How far past its edge the map can be pulled, to get it out from under the buttons. */
const SLACK_PX = 64;
const MARGIN_PX = 44;
const TRAVEL_MS = 240;

export class Camera {
  /** @type {Framing} */
  now = { x: 0, y: 0, zoom: 1 };
  /** Whether the person chose this framing. If so, the page changes it as little as it can. */
  isChosen = false;
  #rest = { x: 0, y: 0, zoom: 0 };
  /** @type {Framing | null} */
  #goal = null;
  /** @type {Point} */
  #size = [1, 1];
  #width = 1;
  #height = 1;
  #frame = 0;
  #window = byId("map");
  #sheet = byId("sheet");
  #onZoom;

  /** @param {(zoom: number) => void} onZoom Called when the map comes to rest at a new size. */
  constructor(onZoom) {
    this.#onZoom = onZoom;
    new ResizeObserver(() => this.#resize()).observe(this.#window);
    this.#window.addEventListener("scroll", () => this.#followScroll());
  }

  /** @param {Point} size */
  setMap(size) {
    this.#size = size;
    this.isChosen = false;
    this.#resize();
  }

  /**
   * @param {Point} point In the map's window.
   * @returns {Point}
   */
  toMap([x, y]) {
    return [(x - this.now.x) / this.now.zoom, (y - this.now.y) / this.now.zoom];
  }

  /**
   * One step of a gesture, which `settle` ends.
   * @param {Point} shift
   * @param {number} [factor]
   * @param {Point} [around]
   */
  move([dx, dy], factor = 1, around = [0, 0]) {
    this.stop();
    this.isChosen = true;
    const { x, y, zoom } = this.#zoomed(this.now, factor, around);
    this.#show(this.#bounded({ x: x + dx, y: y + dy, zoom }));
  }

  /**
   * @param {number} factor
   * @param {Point} [around]
   */
  zoomBy(factor, around = [this.#width / 2, this.#height / 2]) {
    this.isChosen = true;
    this.#travel(this.#zoomed(this.#goal ?? this.now, factor, around));
  }

  /** @param {Point} speed In pixels per millisecond. */
  coast([dx, dy]) {
    const { x, y, zoom } = this.now;
    if (prefersStillness()) this.settle();
    else this.#travel({ x: x + dx * 150, y: y + dy * 150, zoom }, 450);
  }

  fit() {
    this.isChosen = false;
    this.#travel(this.#whole());
  }

  /**
   * Brings a part of the map into view, and comes as close as `wanted` if there is room.
   * @param {Box} box
   * @param {number} [wanted]
   */
  reveal(box, wanted = 0) {
    const from = this.#goal ?? this.now;
    const room = Math.min(
      (this.#width - 2 * MARGIN_PX) / (box.right - box.left),
      (this.#height - 2 * MARGIN_PX) / (box.bottom - box.top),
    );
    const zoom = this.#allowed(Math.min(room, Math.max(from.zoom, wanted)));
    const isInView =
      Math.min(from.x + box.left * zoom, from.y + box.top * zoom) >= 0 &&
      from.x + box.right * zoom <= this.#width &&
      from.y + box.bottom * zoom <= this.#height;
    if (isInView && Math.abs(zoom / from.zoom - 1) < 0.15) return;
    const x = (this.#width - (box.left + box.right) * zoom) / 2;
    this.#travel({ x, y: (this.#height - (box.top + box.bottom) * zoom) / 2, zoom });
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#goal = null;
  }

  settle() {
    this.stop();
    const { zoom } = this.now;
    if (zoom !== this.#rest.zoom) {
      const [width, height] = this.#size.map((side) => Math.round(side * zoom));
      place(byId("extent"), 0, 0, width + 2 * this.#width, height + 2 * this.#height);
      place(this.#sheet, this.#width, this.#height, width, height);
      this.#onZoom(zoom);
    }
    this.#sheet.style.transform = "";
    this.#window.scrollTo(this.#width - this.now.x, this.#height - this.now.y);
    this.#rest = this.now = { ...this.#scrolled(), zoom };
  }

  #scrolled() {
    return { x: this.#width - this.#window.scrollLeft, y: this.#height - this.#window.scrollTop };
  }

  #followScroll() {
    const { x, y } = this.#scrolled();
    if (x === this.#rest.x && y === this.#rest.y) return;
    this.#rest = { x, y, zoom: this.#rest.zoom };
    if (this.#goal) return;
    this.now = this.#bounded(this.#rest);
    this.settle();
  }

  #resize() {
    const { clientWidth, clientHeight } = this.#window;
    if (!clientWidth || !clientHeight) return;
    const { x, y, zoom } = this.now;
    const kept = {
      x: x + (clientWidth - this.#width) / 2,
      y: y + (clientHeight - this.#height) / 2,
    };
    [this.#width, this.#height] = [clientWidth, clientHeight];
    this.now = this.isChosen
      ? this.#bounded({ ...kept, zoom: this.#allowed(zoom) })
      : this.#whole();
    this.#rest = { ...this.#rest, zoom: 0 };
    this.settle();
  }

  #whole() {
    const [width, height] = this.#size;
    const zoom = Math.min(this.#width / width, this.#height / height);
    return { x: (this.#width - width * zoom) / 2, y: (this.#height - height * zoom) / 2, zoom };
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    return clamp(zoom, this.#whole().zoom, CLOSEST_ZOOM);
  }

  /**
   * @param {Framing} from
   * @param {number} factor
   * @param {Point} around
   */
  #zoomed(from, factor, [x, y]) {
    const zoom = this.#allowed(from.zoom * factor);
    const grown = zoom / from.zoom;
    return { x: x - (x - from.x) * grown, y: y - (y - from.y) * grown, zoom };
  }

  /** @param {Framing} framing */
  #bounded({ x, y, zoom }) {
    /** @type {(at: number, spare: number) => number} */
    const within = (at, spare) =>
      clamp(at, Math.min(SLACK_PX, spare - SLACK_PX), Math.max(SLACK_PX, spare - SLACK_PX));
    const [width, height] = this.#size;
    return {
      x: within(x, this.#width - width * zoom),
      y: within(y, this.#height - height * zoom),
      zoom,
    };
  }

  /** @param {Framing} framing */
  #show(framing) {
    const { x, y, zoom } = (this.now = framing);
    // Whole pixels can be copied, where fractions have to be resampled.
    const shift = `translate(${Math.round(x - this.#rest.x)}px, ${Math.round(y - this.#rest.y)}px)`;
    this.#sheet.style.transform = `${shift} scale(${zoom / this.#rest.zoom})`;
  }

  /** @param {Framing} framing */
  #travel(framing, ms = TRAVEL_MS) {
    this.stop();
    const [from, to, began] = [this.now, this.#bounded(framing), performance.now()];
    this.#goal = to;
    const isThere = to.zoom === from.zoom && Math.hypot(to.x - from.x, to.y - from.y) < 2;
    const advance = () => {
      const done = isThere || prefersStillness() ? 1 : (performance.now() - began) / ms;
      if (done >= 1) {
        this.now = to;
        return this.settle();
      }
      const eased = 1 - (1 - done) ** 3;
      const between = (/** @type {keyof Framing} */ key) =>
        from[key] + (to[key] - from[key]) * eased;
      this.#show({ x: between("x"), y: between("y"), zoom: between("zoom") });
      this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }
}

/**
 * @param {HTMLElement} element
 * @param {number[]} box Left, top, width and height.
 */
function place(element, ...box) {
  const [left, top, width, height] = box.map((each) => `${each}px`);
  Object.assign(element.style, { left, top, width, height });
}
