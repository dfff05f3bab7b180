// Whose turn it is, the round, the clock, and each seat at a glance.

/** @import {State, Step} from "./types.js" */
/** @import {GameMap} from "./map/game-map.js" */
/** @import {Playback} from "./playback.js" */
import { byId, html, setText } from "./dom.js";
import { seatIcon, seatTag } from "./seats.js";
import { say } from "./words.js";

const URGENT_SECONDS = 30;
let clockTimer = 0;
let seatsShown = "";

/**
 * @param {State} state
 * @param {GameMap} map
 * @param {Step | undefined} step The step on show, if the map is behind the game.
 * @param {boolean} isFortifying
 */
export function showHeader({ view, on_turn, knows_phase, cup }, map, step, isFortifying) {
  const { position } = view;
  const seat = step?.seat ?? (view.status === "playing" ? position?.seat : position?.winner) ?? -1;
  const [style, chip] = [map.styles[seat], byId("on-turn")];
  const isOwn = !step && on_turn;
  const name = isOwn ? say("your_turn") : (view.seats[seat]?.name ?? map.name);
  if (chip.textContent !== name || chip.dataset.shows !== `${seat}`) {
    chip.replaceChildren(style ? seatTag(style, name) : name);
    chip.dataset.shows = `${seat}`;
    chip.style.setProperty("--colour", style?.colour ?? "#c5d0de");
  }
  const round = step?.round ?? position?.round ?? 0;
  const phase =
    view.status === "playing" ? (isFortifying ? "fortify" : position?.phase) : view.status;
  const { rounds } = view.options;
  setText(
    byId("round"),
    round ? say(rounds ? "round_of" : "round", { round, rounds: rounds ?? 0 }) : "",
  );
  const isUnknown = view.status === "playing" && !knows_phase;
  setText(byId("phase"), step || isUnknown ? "" : say(`phase_${phase}`));
  setText(byId("cup"), cup ? `🏆 ${cup}` : "");
  document.title = say(on_turn ? "title_your_turn" : "title_game", { map: map.name });
}

/**
 * @param {State} state
 * @param {GameMap} map
 * @param {Playback | null} playback What is on show, if the map is behind the game.
 */
export function showSeats({ view, standings }, map, playback) {
  const owners = Object.values(playback?.holdings ?? {}).map(([seat]) => seat);
  const toFall = playback?.steps.slice(playback.at).filter(({ type }) => type === "eliminated");
  const ownTeam = view.seats[view.you?.seat ?? -1]?.team ?? null;
  const seats = view.seats.map(({ name, team }, seat) => {
    const now = standings[seat]?.territories;
    const count = playback ? owners.filter((owner) => owner === seat).length : now;
    const own = seat === view.you?.seat;
    const out =
      Boolean(view.position?.eliminated.includes(seat)) &&
      !toFall?.some((step) => step.seat === seat);
    const ally = !own && team !== null && team === ownTeam;
    return { name, held: now === null ? "?" : `${count ?? ""}`, classes: { own, out, ally } };
  });
  // This runs at every tap and every step, and the chips seldom change.
  const shown = JSON.stringify([seats, map.styles[0].colour]);
  if (shown === seatsShown) return;
  seatsShown = shown;
  const chips = seats.map(({ name, held, classes }, seat) => {
    const chip = html(
      "li",
      {},
      seatIcon(map.styles[seat]),
      html("bdi", {}, name),
      classes.ally ? html("small", {}, say("ally")) : "",
      html("b", {}, held),
    );
    for (const [each, isOn] of Object.entries(classes)) chip.classList.toggle(each, isOn);
    return chip;
  });
  byId("seats").replaceChildren(...chips);
}

/**
 * Counts from the server's time, since the device's own clock may be wrong.
 * @param {State} state
 */
export function runClock({ view, now }) {
  const { deadline, paused } = view.clock;
  const [clock, heardAt] = [byId("clock"), Date.now()];
  const tick = () => {
    const seconds = Math.max(0, (deadline ?? 0) - now - (Date.now() - heardAt) / 1000);
    setText(clock, paused ? say("paused") : deadline === null ? "" : timeLeft(Math.ceil(seconds)));
    clock.classList.toggle("urgent", !paused && seconds < URGENT_SECONDS);
  };
  clearInterval(clockTimer);
  if (deadline !== null) clockTimer = setInterval(tick, 500);
  tick();
}

/** @param {number} seconds */
function timeLeft(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  if (days && hours % 24 === 0) return say("whole_days_left", { count: days });
  if (days) return say("days_left", { days, hours: hours % 24 });
  if (hours && minutes % 60 === 0) return say("whole_hours_left", { count: hours });
  if (hours) return say("hours_left", { hours, minutes: minutes % 60 });
  return say("minutes_left", { minutes, seconds: `${seconds % 60}`.padStart(2, "0") });
}
