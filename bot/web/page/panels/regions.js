/** @import {State} from "../types.js" */
/** @import {GameMap} from "../map/game-map.js" */
import { button, html } from "../dom.js";
import { seatIcon } from "../seats.js";
import { say } from "../words.js";

/**
 * @param {State} state
 * @param {GameMap} map
 * @param {(ids: string[]) => void} showOnMap
 */
export function regionsPanel({ view, regions, missions }, map, showOnMap) {
  const named = missions.find(({ seats }) => seats.includes(view.you?.seat ?? -1))?.regions ?? [];
  const listed = Object.values(map.regions);
  listed.sort((one, other) => +named.includes(other.id) - +named.includes(one.id));
  return listed.map(({ id, name, bonus }) => {
    const members = map.membersOf(id);
    const { holder, held } = regions[id] ?? { holder: null, held: [] };
    const shares = [...held.entries()].filter(([, count]) => count).sort((a, b) => b[1] - a[1]);
    const bar = html("span", { class: "bar" });
    for (const [seat, count] of shares) {
      const spoken = say("share", { name: view.seats[seat].name, count, total: members.length });
      const part = html(
        "span",
        { role: "img", "aria-label": spoken },
        seatIcon(map.styles[seat]),
        `${count}`,
      );
      part.style.width = `${(100 * count) / members.length}%`;
      part.style.setProperty("--colour", map.styles[seat].colour);
      bar.append(part);
    }
    const own = view.you && held[view.you.seat];
    const progress =
      holder !== null
        ? say("region_held", { name: view.seats[holder].name })
        : say(own ? "region_progress" : "region_size", { held: own ?? 0, count: members.length });
    const plate = html(
      "span",
      { class: "plate" },
      name,
      html("b", {}, say("plus", { count: bonus })),
    );
    plate.style.setProperty("--colour", map.regionColours[id]);
    const row = button("", () => showOnMap(members), { class: "region", "data-key": id });
    row.append(plate, html("small", {}, progress), bar);
    if (named.includes(id)) row.append(html("small", { class: "named" }, say("in_mission")));
    return row;
  });
}
