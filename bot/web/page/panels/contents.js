// What each panel of one game holds, with the log and the other games that it takes.

/** @import {Answer, Exhibit, OtherGame, Step} from "../types.js" */
/** @import {Connection} from "../connection.js" */
/** @import {GameMap} from "../map/game-map.js" */
/** @import {Turn} from "../turn.js" */
/** @import {Tabs} from "./tabs.js" */
import { Hand } from "./cards.js";
import { hintPanel } from "./hint.js";
import { logPanel } from "./log.js";
import { missionsPanel } from "./missions.js";
import { regionsPanel } from "./regions.js";
import { reviewPanel } from "./review.js";
import { gameButtons, settingsPanel } from "./settings.js";
import { standingsPanel } from "./standings.js";
import { Talk } from "./team.js";

/**
 * @typedef {object} Requests What a panel can ask of the rest of the page.
 * @property {(ids: string[]) => void} showOnMap
 * @property {(exhibit: Exhibit) => void} exhibit
 * @property {(game: number) => void} openGame
 * @property {() => void} coachAgain
 */

export class Contents {
  /** @type {OtherGame[]} */
  games = [];
  /** @type {Step[] | null} Null until it is next opened, and fetched. */
  log = null;
  /** @type {Answer | null} */
  #hint = null;
  /** @type {Answer | "asked" | null} */
  #review = null;
  #hand = new Hand();
  #talk;
  #connection;
  #tabs;
  #requests;

  /**
   * @param {Connection} connection
   * @param {Tabs} tabs
   * @param {Requests} requests
   */
  constructor(connection, tabs, requests) {
    this.#connection = connection;
    this.#tabs = tabs;
    this.#requests = requests;
    this.#talk = new Talk(connection, () => tabs.redraw());
  }

  /**
   * @param {string} name
   * @param {Turn} turn
   * @param {GameMap} map
   */
  of(name, turn, map) {
    const { showOnMap, openGame, coachAgain } = this.#requests;
    const redraw = () => this.#tabs.redraw();
    switch (name) {
      case "cards":
        return [
          ...this.#hand.panel(turn, map, redraw, () => this.#tabs.dismiss()),
          ...(turn.state.view.status === "playing"
            ? missionsPanel(turn.state, map, showOnMap)
            : []),
        ];
      case "hint":
        return hintPanel(this.#hint, showOnMap);
      case "missions":
        return missionsPanel(turn.state, map, showOnMap);
      case "team":
        return this.#talk.panel(turn.state, map);
      case "review": {
        const answer = this.#review === "asked" ? null : this.#review;
        return reviewPanel(answer, turn.state, map, this.#requests.exhibit);
      }
      case "regions":
        return regionsPanel(turn.state, map, showOnMap);
      case "log":
        if (!this.log && turn.state.view.position) this.#fetchLog();
        return logPanel(this.log ?? [], map);
      case "settings":
        return settingsPanel(turn, gameButtons(this.games, openGame), redraw, coachAgain);
      default:
        return standingsPanel(turn.state, map);
    }
  }

  async askForHint() {
    this.#hint = null;
    this.#tabs.open("hint");
    this.#hint = await this.#connection.ask({ type: "hint" });
    this.#tabs.redraw();
  }

  /** Asks only once, unless it was refused. */
  async openReview() {
    const isKnown = this.#review === "asked" || this.#review?.review;
    if (!isKnown) this.#review = "asked";
    this.#tabs.open("review");
    if (isKnown) return;
    this.#review = await this.#connection.ask({ type: "review" });
    this.#tabs.redraw();
  }

  async #fetchLog() {
    this.log = [];
    this.log = (await this.#connection.ask({ type: "replay", since: "recent" })).steps ?? [];
    this.#tabs.redraw();
  }
}
