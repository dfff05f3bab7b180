// The map as a whole: its layers, its camera, and the taps and keys that pick a territory.

/** @import {Holdings, Point, View} from "../types.js" */
/** @import {GameMap} from "./game-map.js" */
/** @import {Emphasis} from "./emphasis.js" */
import { byId, html, prefersStillness } from "../dom.js";
import { usesKeyboard } from "../keys.js";
import { Badges, badgePixels, pin } from "./badges.js";
import { Camera } from "./camera.js";
import { Highlights, NO_EMPHASIS } from "./emphasis.js";
import { boundsOf } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { Land } from "./land.js";
import { Names } from "./names.js";

export const ZOOM_STEP = 1.7;
/** The zoom at which badges are a thumb apart, and the one below which they are too close. */
const COMFORTABLE_ZOOM = 0.56;
const CRAMPED_ZOOM = 0.32;
const ECHO_MS = 100;
/** @type {Record<string, Point>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  camera = new Camera((zoom) => this.#resize(zoom));
  /** @type {ReturnType<typeof layersOf> | null} */
  #layers = null;
  #emphasis = NO_EMPHASIS;
  #zoom = 1;

  /**
   * @param {(id: string | null) => boolean} pick Says whether a second tap would be one of its own.
   * @param {() => void} takeBack Called when a pick turns out to have begun a double tap.
   */
  constructor(pick, takeBack) {
    const surface = byId("map");
    let tappedAt = -Infinity;
    const tap = (/** @type {Point} */ point) => {
      tappedAt = performance.now();
      return pick(this.#territoryAt(point));
    };
    watchGestures(surface, this.camera, tap, takeBack);
    surface.addEventListener("click", (event) => {
      // This is Enter, Space or a screen reader, some of which send a tap as well.
      const id = territoryOf(event);
      const isEcho = !usesKeyboard() && performance.now() - tappedAt < ECHO_MS;
      if (id && event.detail === 0 && !isEcho) pick(id);
    });
    surface.addEventListener("keydown", (event) => {
      const [id, direction] = [territoryOf(event), DIRECTIONS[event.key]];
      if (!id || !direction || !this.#layers) return;
      event.preventDefault();
      this.focus(this.#layers.map.nextFrom(id, direction) ?? id);
    });
    byId("zoom-in").onclick = () => this.camera.zoomBy(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.camera.zoomBy(1 / ZOOM_STEP);
    byId("zoom-fit").onclick = () => this.camera.fit();
  }

  /** @param {GameMap} map */
  setMap(map) {
    const { land, highlights, names, badges, effects } = (this.#layers = layersOf(map));
    const over = html("div", { class: "over" }, highlights.element, names.element, badges.element);
    byId("sheet").replaceChildren(
      html("div", { class: "under" }, land.element, names.plates),
      over,
      effects,
    );
    this.#emphasis = NO_EMPHASIS;
    this.camera.setMap(map.layout.size);
  }

  /**
   * @param {View} view
   * @param {Holdings} drawn
   * @param {Holdings} told
   * @param {Emphasis} emphasis
   */
  show(view, drawn, told, emphasis) {
    this.#emphasis = emphasis;
    this.#layers?.land.show(drawn);
    this.#layers?.highlights.show(emphasis, this.#zoom);
    this.#layers?.badges.show(view, drawn, told, emphasis);
  }

  /** @param {string} id */
  focus(id) {
    this.#layers?.badges.focus(id);
  }

  /**
   * Brings territories into view. With `closer`, a map too small for a thumb is enlarged.
   * @param {string[]} ids
   */
  reveal(ids, closer = false) {
    const map = this.#layers?.map;
    if (!map || !ids.length) return;
    const [x] = map.shapes[ids[0]].badge;
    const points = ids.map((id) => map.shapes[id].badge);
    const isAcrossEdge = (/** @type {Point} */ [u]) => Math.abs(u - x) > map.layout.size[0] * 0.6;
    if (points.some(isAcrossEdge)) return this.camera.isChosen ? undefined : this.camera.fit();
    const scale = map.layout.scale ?? 1;
    const isCramped = closer && !this.camera.isChosen && this.#zoom * scale < CRAMPED_ZOOM;
    this.camera.reveal(boundsOf(points), isCramped ? COMFORTABLE_ZOOM / scale : 0);
  }

  /** Takes back whatever `reveal` did, but never the person's own framing. */
  pullBack() {
    if (!this.camera.isChosen) this.camera.fit();
  }

  /**
   * Floats a number up from a territory, or spreads a ring from it.
   * @param {string} id
   * @param {"gain" | "loss" | "ring"} kind
   */
  flash(id, kind, text = "") {
    if (!this.#layers || prefersStillness() || document.hidden) return;
    const { map, effects } = this.#layers;
    const element = pin(html("span", { class: kind }, text), map, map.shapes[id].badge);
    element.addEventListener("animationend", () => element.remove());
    effects.append(element);
  }

  /** @param {Point} point */
  #territoryAt(point) {
    const map = this.#layers?.map;
    const { zoom } = this.camera.now;
    const radius = (/** @type {string} */ id) => (map ? badgePixels(map, id, zoom) / 2 : 0);
    return map?.territoryAt(this.camera.toMap(point), zoom, radius) ?? null;
  }

  /** @param {number} zoom */
  #resize(zoom) {
    this.#zoom = zoom;
    if (!this.#layers) return;
    const { map, land, badges, names, highlights } = this.#layers;
    // Lines thicken as the map grows, but far less than the land does.
    const line = `${Math.min(1.5, (zoom * (map.layout.scale ?? 1)) ** 0.5 * 1.25) / zoom}px`;
    for (const { element } of [land, highlights]) element.style.setProperty("--line", line);
    badges.resize(zoom);
    names.resize(zoom);
    highlights.show(this.#emphasis, zoom);
  }
}

/** @param {GameMap} map */
function layersOf(map) {
  return {
    map,
    land: new Land(map),
    highlights: new Highlights(map),
    names: new Names(map),
    badges: new Badges(map),
    effects: html("div", { class: "effects", "aria-hidden": "true" }),
  };
}

/** @param {Event} event */
function territoryOf({ target }) {
  const badge = target instanceof Element ? target.closest("[data-territory]") : null;
  return badge?.getAttribute("data-territory");
}
