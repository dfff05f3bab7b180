// The viewer's secret mission, and everyone's once the game has ended.

/** @import {State} from "../types.js" */
/** @import {GameMap} from "../map/game-map.js" */
import { button, html } from "../dom.js";
import { seatTag } from "../seats.js";
import { say } from "../words.js";

/**
 * @param {State} state
 * @param {GameMap} map
 * @param {(ids: string[]) => void} showOnMap
 */
export function missionsPanel({ view, missions }, map, showOnMap) {
  return missions.map(({ seats, task, details, places }) => {
    const names = seats.map((seat) => seatTag(map.styles[seat], view.seats[seat].name));
    const show = () => showOnMap(places);
    return html(
      "div",
      { class: "mission" },
      view.status === "playing" ? html("small", {}, say("secret")) : html("p", {}, ...names),
      html("h2", {}, task),
      ...details.map((each) => html("p", {}, each)),
      places.length ? button(say("show_on_map"), show, { "data-key": `mission-${seats[0]}` }) : "",
    );
  });
}
