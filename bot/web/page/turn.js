// What the person has picked so far, and the moves that their taps become.
// Whatever is legal comes from the server's `choices`.

/** @import {Action, Attack, State} from "./types.js" */
/** @import {Connection} from "./connection.js" */
/** @import {GameMap} from "./map/game-map.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(ids: string[]) => void} onFocus
 * @property {(text: string) => void} onRefusal
 */

export class Turn {
  /** @type {string | null} */
  source = null;
  /** @type {string | null} */
  target = null;
  /** @type {string | null} A territory that is only being looked at. */
  inspected = null;
  isFortifying = false;
  showsMore = false;
  /** How many armies a tap places. */
  batch = Infinity;
  /** The slider's number: armies to move, or to keep at home in a blitz. */
  count = 1;
  /** Whether a move is waiting for its answer. */
  isBusy = false;
  /** The revision at which the latest move was sent. */
  #playedAt = -1;
  /** @type {(() => void)[]} */
  #waiting = [];
  /** Whether the latest tap placed every army in hand, with All. */
  hasPlacedAll = false;
  /** Counts the taps taken back, so that the late answer to one is dropped. */
  #takenBack = 0;
  #map;
  #connection;
  #listener;

  /**
   * @param {State} state
   * @param {GameMap} map
   * @param {Connection} connection
   * @param {Listener} listener
   */
  constructor(state, map, connection, listener) {
    this.state = state;
    this.#map = map;
    this.#connection = connection;
    this.#listener = listener;
    this.count = state.choices.move_in?.default ?? 1;
  }

  get choices() {
    return this.state.choices;
  }

  /** The attack that is aimed. */
  get attack() {
    return this.isFortifying ? undefined : this.targets.find(({ to }) => to === this.target);
  }

  get targets() {
    return this.choices.attacks.filter(({ from }) => from === this.source);
  }

  get reachable() {
    return this.choices.fortify[this.source ?? ""] ?? [];
  }

  /** @param {string} choice */
  may(choice) {
    return this.choices.others.includes(choice);
  }

  /** @param {string} id */
  armiesOn(id) {
    return this.state.view.position?.armies[id] ?? 0;
  }

  /**
   * Keeps as much of the pick as is still legal.
   * @param {State} state
   */
  update(state) {
    const before = this.state;
    this.state = state;
    if (state.view.revision === before.view.revision) return;
    if (state.view.position?.turn !== before.view.position?.turn) this.#clear();
    const moveIn = state.choices.move_in;
    if (moveIn) {
      this.#clear();
      this.count = moveIn.default;
    } else if (this.isFortifying) {
      if (!this.may("end_turn")) this.#clear();
      else this.#choose(this.reachable.length ? this.source : null);
    } else if (!this.attack) {
      // After a conquest, the armies that moved in are the likeliest to go on.
      const taken = before.choices.move_in?.to ?? this.target;
      this.#choose([taken, this.source].find((id) => this.#canAttackFrom(id)) ?? null);
    } else {
      this.count = Math.min(this.count, this.armiesOn(this.attack.from) - 1);
    }
  }

  /**
   * A tap on a territory, or on the sea.
   * @param {string | null} id
   * @returns {boolean} Whether it made a move.
   */
  pick(id) {
    this.hasPlacedAll = false;
    if (this.isBusy) {
      if (this.#connection.isOnline) this.#waiting.push(() => this.pick(id));
      return true;
    }
    this.inspected = null;
    const moved = id !== null && this.#pickTerritory(id);
    if (id === null) this.#choose(null);
    this.#listener.onChange();
    return moved;
  }

  /** The latest tap was the first half of a double tap, which is only meant to zoom. */
  takeBackTap() {
    this.#takenBack++;
    if (!this.hasPlacedAll) return;
    this.hasPlacedAll = false;
    const undo = () => this.play({ type: "undo" });
    if (this.isBusy) this.#waiting.push(undo);
    else undo();
  }

  /** @param {string} id */
  #pickTerritory(id) {
    const { place, most_to_place, move_in } = this.choices;
    if (!this.state.on_turn) {
      this.inspected = id;
    } else if (move_in) {
      // Pointing at the next battle accepts the slider, which saves a tap for each conquest.
      if (id === move_in.from) return false;
      this.moveIn(this.count, () => this.pick(id));
      return true;
    } else if (place.includes(id)) {
      this.play({ type: "place", territory: id, armies: Math.min(this.batch, most_to_place) });
      this.hasPlacedAll =
        this.batch === Infinity && this.state.view.position?.phase === "reinforce";
      return true;
    } else if (!this.may("end_turn")) {
      this.#explain({ type: "place", territory: id });
    } else if (this.isFortifying) {
      this.#pickToFortify(id);
    } else {
      this.#pickToAttack(id);
    }
    return false;
  }

  /** @param {string} id */
  #pickToAttack(id) {
    const onIt = this.choices.attacks.filter(({ to }) => to === id);
    const attack =
      onIt.find(({ from }) => from === this.source) ??
      onIt.find((each) => each.is_default) ??
      onIt[0];
    if (attack) {
      this.#choose(attack.from, id);
    } else if (this.#canAttackFrom(id)) {
      this.#choose(id);
    } else if (id in this.choices.fortify) {
      this.isFortifying = true;
      this.#choose(id);
    } else {
      const owner = this.state.view.position?.owner ?? {};
      const { borders } = this.#map.territories[id];
      const to = borders.find((each) => owner[each] !== owner[id]) ?? borders[0];
      const isOwn = owner[id] === this.state.view.you?.seat;
      return this.#explain(isOwn ? { type: "attack", from: id, to } : { type: "attack", to: id });
    }
    this.#focus();
  }

  /** @param {string} id */
  #pickToFortify(id) {
    if (id === this.source) {
      this.#choose(null);
    } else if (this.reachable.includes(id)) {
      this.#choose(this.source, id);
    } else if (id in this.choices.fortify) {
      this.#choose(id);
    } else if (this.choices.attacks.some(({ to }) => to === id)) {
      this.#clear();
      return this.#pickToAttack(id);
    } else {
      const owner = this.state.view.position?.owner ?? {};
      const { borders } = this.#map.territories[id];
      const beside = borders.find((each) => owner[each] === owner[id]) ?? borders[0];
      const [from, to] = this.source ? [this.source, id] : [id, beside];
      return this.#explain({ type: "fortify", from, to, armies: 1 });
    }
    this.#focus();
  }

  /** @param {number} [dice] */
  roll(dice) {
    if (this.attack) this.play({ type: "attack", from: this.source, to: this.target, dice });
  }

  blitz() {
    const keep = this.showsMore && this.count > 1 ? this.count : undefined;
    if (this.attack) this.play({ type: "blitz", from: this.source, to: this.target, keep });
  }

  /**
   * @param {number} armies
   * @param {() => void} [then]
   */
  moveIn(armies, then) {
    if (then && !this.isBusy) this.#waiting.push(then);
    this.play({ type: "occupy", armies });
  }

  fortify() {
    this.play({ type: "fortify", from: this.source, to: this.target, armies: this.count });
  }

  startFortifying() {
    if (!this.may("end_turn")) return;
    this.isFortifying = true;
    this.#choose(null);
    this.#listener.onFocus([]);
    this.#listener.onChange();
  }

  /** Goes on to whatever follows: from moving in to attacking, to fortifying, to the turn's end. */
  nextPhase() {
    if (this.choices.move_in) this.moveIn(this.count);
    else if (!this.may("end_turn")) this.#explain({ type: "end_turn" });
    else if (!this.isFortifying && Object.keys(this.choices.fortify).length) this.startFortifying();
    else if (this.isFortifying && this.target) this.fortify();
    else this.play({ type: "end_turn" });
  }

  /** Takes back one pick. */
  cancel() {
    if (this.target) this.#choose(this.source);
    else if (this.source) this.#choose(null);
    else this.#clear();
    if (!this.source) this.#listener.onFocus([]);
    this.#listener.onChange();
  }

  /** @param {Partial<Pick<Turn, "batch" | "count" | "showsMore">>} settings */
  set(settings) {
    Object.assign(this, settings);
    this.#listener.onChange();
  }

  /**
   * One move at a time: a second press while the first is on its way is taken for a slip.
   * @param {Action} action
   */
  async play(action) {
    const { revision } = this.state.view;
    if (this.isBusy) {
      // The first move shows before it is answered, and a press made on seeing it is no slip.
      if (revision !== this.#playedAt) this.#waiting.push(() => this.play(action));
      return;
    }
    this.isBusy = true;
    this.#playedAt = revision;
    const answer = await this.#connection.ask({ type: "move", revision, action });
    this.isBusy = false;
    const waiting = this.#waiting.splice(0);
    if (answer.type === "refused") {
      this.hasPlacedAll = false;
      this.#listener.onRefusal(answer.text ?? "");
    } else if (this.state.on_turn) {
      for (const task of waiting) task();
    }
  }

  /** @param {Action} action */
  async #explain(action) {
    const takenBack = this.#takenBack;
    const answer = await this.#connection.ask({ type: "check", action });
    if (takenBack !== this.#takenBack) return;
    if (answer.type === "refused") this.#listener.onRefusal(answer.text ?? "");
  }

  /** @param {string | null} id */
  #canAttackFrom(id) {
    return this.choices.attacks.some(({ from }) => from === id);
  }

  /**
   * @param {string | null} source
   * @param {string | null} [target]
   */
  #choose(source, target = null) {
    [this.source, this.target, this.showsMore] = [source, target, false];
    this.count = this.isFortifying && source ? this.armiesOn(source) - 1 : 1;
  }

  #focus() {
    if (!this.source || (this.isFortifying && this.target)) return;
    const others = this.isFortifying ? this.reachable : this.targets.map(({ to }) => to);
    this.#listener.onFocus([this.source, ...(this.target ? [this.target] : others)]);
  }

  #clear() {
    this.isFortifying = false;
    this.inspected = null;
    this.#choose(null);
  }
}

/** @param {Attack} attack */
export function toneOf({ chance }) {
  return chance >= 0.7 ? "good" : chance >= 0.4 ? "even" : "poor";
}
