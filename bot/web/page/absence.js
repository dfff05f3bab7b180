// Going away, and voting out someone who has gone silent.

/** @import {Control, Controls} from "./dock.js" */
/** @import {Turn} from "./turn.js" */
import { button, html } from "./dom.js";
import { language, say } from "./words.js";

const DAY_SECONDS = 86_400;
const HOLIDAY_DAYS = [1, 3, 7];

/**
 * The part of the settings that is about going away.
 * @param {Turn} turn
 */
export function awaySettings(turn) {
  const { holiday } = turn.state;
  if (!holiday) return [];
  const title = html("h2", {}, say("away_title"));
  if (holiday.until) {
    const back = button(say("come_back"), () => turn.play({ type: "come_back" }), {
      "data-key": "back",
    });
    return [title, html("p", {}, awayNote(turn)), back];
  }
  const most = Math.floor(holiday.seconds_left / DAY_SECONDS);
  if (!most) return [];
  const lengths = [...HOLIDAY_DAYS.filter((days) => days < most), most];
  const rows = [false, true].flatMap((cpu) => {
    const label = say(cpu ? "away_cpu" : "away_wait");
    const offers = lengths.map((days) =>
      button(say("away_days", { count: days }), () => turn.play({ type: "away", days, cpu }), {
        "data-key": `away-${days}-${cpu}`,
      }),
    );
    const row = html("div", { class: "row", role: "group", "aria-label": label }, ...offers);
    return [html("p", {}, label), row];
  });
  return [title, ...rows, html("p", {}, say("away_elsewhere"))];
}

/** @param {Turn} turn */
export function awayNote({ state: { holiday } }) {
  if (!holiday?.until) return "";
  const date = new Date(holiday.until * 1000).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return say(holiday.cpu ? "away_until_cpu" : "away_until", { date });
}

export class VoteOut {
  /** The turn in which the person tapped once, and is asked whether they mean it. */
  #askedIn = -1;

  /**
   * @param {Turn} turn
   * @param {() => void} redraw
   * @returns {Controls | null}
   */
  controls(turn, redraw) {
    const { vote_out, view, status } = turn.state;
    if (!vote_out || !view.position) return null;
    const { seat, has_voted } = vote_out;
    const [values, now] = [{ name: view.seats[seat].name }, view.position.turn];
    if (has_voted) return { title: status, detail: say("vote_out_cast", values), buttons: [] };
    const ask = (/** @type {number} */ number) => () => {
      this.#askedIn = number;
      redraw();
    };
    const label = say("vote_out", values);
    if (this.#askedIn !== now) {
      const buttons = [{ key: "ask-vote", label, press: ask(now) }];
      return { title: status, detail: say("vote_out_open", values), buttons };
    }
    /** @type {Control[]} */
    const buttons = [
      { key: "vote", label, press: () => turn.play({ type: "vote_out", seat }) },
      { key: "no-vote", label: say("vote_out_wait"), press: ask(-1), isMain: true },
    ];
    return { title: say("vote_out_sure", values), detail: say("vote_out_means"), buttons };
  }
}
