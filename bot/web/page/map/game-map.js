// A map's facts, indexed for the page.

/** @import {MapData, Point} from "../types.js" */
import { areaOf, distance, encloses, least, pathOf } from "./geometry.js";

const THUMB_PX = 26;
/** Land narrower than this on the screen also takes the taps that just miss it. */
const SMALL_LAND_PX = 22;

export class GameMap {
  /** @param {MapData} data */
  constructor(data) {
    this.name = data.name;
    this.layout = data.layout;
    this.shapes = data.layout.shapes;
    this.styles = data.seat_styles;
    this.neutral = data.neutral;
    this.regionColours = data.region_colours;
    this.territories = Object.fromEntries(data.board.territories.map((each) => [each.id, each]));
    this.regions = Object.fromEntries(data.board.regions.map((each) => [each.id, each]));
    this.ids = data.board.territories.map((each) => each.id);
    /** Largest first, since an enclave is drawn over the land around it. */
    this.islands = this.ids
      .flatMap((id) => this.shapes[id].rings.map((ring) => ({ id, ring, area: areaOf(ring) })))
      .sort((one, other) => other.area - one.area);
  }

  /** @param {string} id */
  nameOf(id) {
    return this.territories[id].name;
  }

  /** @param {string} id */
  outlineOf(id) {
    return this.shapes[id].rings.map((ring) => pathOf(ring, true)).join("");
  }

  /** @param {string} region */
  membersOf(region) {
    return this.ids.filter((id) => this.territories[id].region === region);
  }

  /**
   * The territory that a tap most likely means: a badge, then small land, then the land beneath,
   * then whatever lies within a thumb's width.
   * @param {Point} point
   * @param {number} zoom
   * @param {(id: string) => number} badgeRadius In pixels.
   */
  territoryAt(point, zoom, badgeRadius) {
    const toBadge = (/** @type {string} */ id) => distance(point, this.shapes[id].badge) * zoom;
    const toHeart = (/** @type {string} */ id) => distance(point, this.shapes[id].heart) * zoom;
    const small = this.ids.filter(
      (id) => Math.sqrt(areaOf(this.shapes[id].rings[0])) * zoom < SMALL_LAND_PX,
    );
    return (
      least(this.ids, (id) => toBadge(id) / badgeRadius(id), 1) ??
      least(small, toHeart, SMALL_LAND_PX / 2) ??
      this.islands.findLast(({ ring }) => encloses(ring, point))?.id ??
      least(this.ids, (id) => Math.min(toBadge(id), toHeart(id)), THUMB_PX)
    );
  }

  /**
   * The territory that an arrow key leads to.
   * @param {string} from
   * @param {Point} direction
   */
  nextFrom(from, [dx, dy]) {
    const [x, y] = this.shapes[from].badge;
    return least(this.ids, (id) => {
      const [u, v] = this.shapes[id].badge;
      const ahead = (u - x) * dx + (v - y) * dy;
      return ahead > 0 ? ahead + 2 * Math.abs((u - x) * dy - (v - y) * dx) : Infinity;
    });
  }
}
