// The team's private messages, and the teammates' cards.

/** @import {State, TeamMessage} from "../types.js" */
/** @import {Connection} from "../connection.js" */
/** @import {GameMap} from "../map/game-map.js" */
import { html } from "../dom.js";
import { toast } from "../notices.js";
import { seatTag } from "../seats.js";
import { say } from "../words.js";
import { face } from "./cards.js";

const LONGEST_MESSAGE = 300;

export class Talk {
  /** @type {TeamMessage[]} */
  #messages = [];
  /** The game's version when the messages were last asked for. */
  #askedAt = -1;
  #box = html("input", {
    type: "text",
    maxlength: LONGEST_MESSAGE,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: say("team_write"),
    "aria-label": say("team_write"),
  });
  /** Made once, so that a redraw keeps what is being typed, and a phone's keyboard. */
  #form = html("form", { class: "write" }, this.#box, html("button", {}, say("team_send")));
  #connection;
  #redraw;

  /**
   * @param {Connection} connection
   * @param {() => void} redraw
   */
  constructor(connection, redraw) {
    this.#connection = connection;
    this.#redraw = redraw;
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      const text = this.#box.value;
      this.#box.value = "";
      if (text.trim() && !(await this.#ask(text))) this.#box.value ||= text;
    };
  }

  /**
   * The newest message comes first, next to the box, where a keyboard cannot cover it.
   * @param {State} state
   * @param {GameMap} map
   */
  panel({ team, view }, map) {
    if (!team) return [];
    if ((team.unread || !this.#form.isConnected) && this.#askedAt !== view.version) {
      this.#askedAt = view.version;
      this.#ask();
    }
    const said = this.#messages.map(({ name, text }) =>
      html("p", {}, html("b", {}, html("bdi", {}, name)), " ", html("bdi", {}, text)),
    );
    const hands = team.hands.flatMap(({ seat, cards }) => {
      const faces = cards.map((card) => html("div", { class: "card" }, ...face(card, map)));
      const title = say(cards.length ? "team_cards" : "team_no_cards", {
        name: view.seats[seat].name,
      });
      return [
        html("h2", {}, seatTag(map.styles[seat], title)),
        html("div", { class: "hand" }, ...faces),
      ];
    });
    this.#form.hidden = !team.can_write;
    const talk = html("div", { class: "talk", tabindex: 0 }, ...said.reverse());
    return [this.#form, said.length ? talk : html("p", {}, team.note), ...hands];
  }

  /**
   * @param {string} [text]
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  async #ask(text) {
    const answer = await this.#connection.ask({ type: "talk", text });
    if (answer.type === "refused") toast(answer.text ?? "");
    this.#messages = answer.messages ?? this.#messages;
    this.#redraw();
    return answer.type !== "refused";
  }
}
