/** @import {State} from "../types.js" */
/** @import {GameMap} from "../map/game-map.js" */
import { html } from "../dom.js";
import { seatTag } from "../seats.js";
import { say } from "../words.js";

const COLUMNS = /** @type {const} */ (["territories", "armies", "income", "cards"]);

/**
 * @param {State} state
 * @param {GameMap} map
 */
export function standingsPanel(state, map) {
  const { view, standings } = state;
  const seats = [...view.seats.keys()];
  seats.sort((one, other) => (standings[one]?.rank ?? 0) - (standings[other]?.rank ?? 0));
  const rows = seats.map((seat) => {
    const notes = html("small", {}, notesOn(state, seat).join(" · "));
    const name = html(
      "th",
      { scope: "row" },
      seatTag(map.styles[seat], view.seats[seat].name),
      notes,
    );
    const figures = COLUMNS.map((key) =>
      html("td", {}, standings[seat] ? `${standings[seat][key] ?? "?"}` : ""),
    );
    const row = html("tr", {}, name, ...figures);
    row.classList.toggle("on-turn", view.status === "playing" && seat === view.position?.seat);
    return row;
  });
  const heads = ["seat", ...COLUMNS].map((key) =>
    html("th", { scope: "col" }, say(`column_${key}`)),
  );
  return [
    html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows)),
    html("p", {}, state.goal),
    ...(view.position?.capitals.length ? [html("p", {}, say("crowns"))] : []),
    ...(view.options.fog ? [html("p", {}, say(view.you ? "fog" : "fog_watching"))] : []),
  ];
}

/**
 * @param {State} state
 * @param {number} seat
 */
function notesOn({ view, standings }, seat) {
  const { cpu, team } = view.seats[seat];
  const rank = standings[seat]?.rank;
  return [
    rank && say("note_rank", { rank }),
    seat === view.you?.seat && say("note_you"),
    team !== null && say("note_team", { team: "ABC"[team] }),
    cpu ? say(`note_${cpu}`) : standings[seat]?.by_cpu && say("note_stand_in"),
    view.position?.eliminated.includes(seat) && say("note_out"),
  ].filter(Boolean);
}
