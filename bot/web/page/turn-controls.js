// What the dock says and offers at each point of one's own turn.

/** @import {Attack} from "./types.js" */
/** @import {Control, Controls} from "./dock.js" */
/** @import {GameMap} from "./map/game-map.js" */
/** @import {Turn} from "./turn.js" */
import { toneOf } from "./turn.js";
import { say } from "./words.js";

const BATCHES = [1, 5];

/**
 * @param {Turn} turn
 * @param {GameMap} map
 * @param {() => void} openCards
 * @returns {Controls}
 */
export function controlsOf(turn, map, openCards) {
  const phase = turn.state.view.position?.phase;
  if (turn.choices.move_in) return movingIn(turn, map, turn.choices.move_in);
  if (phase === "claim" || phase === "setup") return settingUp(turn, phase);
  if (!turn.may("end_turn")) return reinforcing(turn, openCards);
  if (turn.isFortifying) return fortifying(turn, map);
  return turn.attack ? aiming(turn, map, turn.attack) : attacking(turn, map);
}

/**
 * The button for one of the choices that need no further word, if it is open.
 * @param {Turn} turn
 * @param {"undo" | "end_turn" | "delegate" | "come_back"} type
 * @param {Partial<Control>} [more]
 * @returns {Control[]}
 */
export function offer(turn, type, more = {}) {
  const control = { key: type, label: say(type), press: () => turn.play({ type }), ...more };
  return turn.may(type) ? [control] : [];
}

/**
 * @param {Turn} turn
 * @param {"claim" | "setup"} phase
 * @returns {Controls}
 */
function settingUp(turn, phase) {
  const { position } = turn.state.view;
  return {
    title: say(phase === "claim" ? "prompt_claim" : "prompt_setup"),
    detail: say("armies_left", { count: position?.reserve[position.seat] ?? 0 }),
    lesson: "position",
    buttons: [...offer(turn, "undo"), ...offer(turn, "delegate")],
  };
}

/**
 * @param {Turn} turn
 * @param {() => void} openCards
 * @returns {Controls}
 */
function reinforcing(turn, openCards) {
  const { sets, must_trade, most_to_place } = turn.choices;
  const trade = sets.slice(0, 1).map(({ cards, armies }) => ({
    key: "trade",
    label: say("trade_for", { count: armies }),
    press: () => turn.play({ type: "trade", cards }),
    isMain: true,
  }));
  if (must_trade) {
    return {
      title: say("prompt_trade"),
      lesson: "position",
      detail: say("must_trade", { count: turn.state.view.you?.hand.length ?? 0 }),
      buttons: [{ key: "cards", label: say("choose_cards"), press: openCards }, ...trade],
    };
  }
  return {
    title: say("prompt_place", { count: most_to_place }),
    lesson: "position",
    options: [...BATCHES, Infinity].map((batch) => ({
      key: `batch-${batch}`,
      label:
        batch === Infinity ? say("all", { count: most_to_place }) : say("plus", { count: batch }),
      press: () => turn.set({ batch }),
      isOn: turn.batch === batch,
    })),
    buttons: [
      {
        key: "undo",
        label: say("undo"),
        press: () => turn.play({ type: "undo" }),
        isOff: !turn.may("undo"),
      },
      ...trade,
    ],
  };
}

/**
 * @param {Turn} turn
 * @param {GameMap} map
 * @returns {Controls}
 */
function attacking(turn, map) {
  const canAttack = turn.choices.attacks.length > 0;
  const canFortify = Object.keys(turn.choices.fortify).length > 0;
  const fortify = { key: "fortify", label: say("fortify"), press: () => turn.startFortifying() };
  return {
    title: turn.source
      ? say("prompt_target", { territory: map.nameOf(turn.source) })
      : say(canAttack ? "prompt_attack" : "no_attacks"),
    detail: say(turn.source ? "detail_target" : canAttack ? "detail_attack" : "detail_no_attacks"),
    lesson: "position",
    buttons: [
      ...offer(turn, "undo"),
      ...(canFortify ? [fortify] : []),
      ...offer(turn, "end_turn", { isMain: !canAttack }),
    ],
  };
}

/**
 * @param {Turn} turn
 * @param {GameMap} map
 * @param {Attack} attack
 * @returns {Controls}
 */
function aiming(turn, map, attack) {
  const [attackers, defenders] = [turn.armiesOn(attack.from), turn.armiesOn(attack.to)];
  const names = { from: map.nameOf(attack.from), to: map.nameOf(attack.to) };
  const title = say("battle", { ...names, attackers, defenders });
  const blitz = { key: "blitz", label: say("blitz"), press: () => turn.blitz(), isMain: true };
  const more = (/** @type {boolean} */ showsMore) => ({
    key: "more",
    label: say(showsMore ? "more" : "back"),
    press: () => turn.set({ showsMore, count: 1 }),
  });
  if (turn.showsMore) {
    const fewerDice = Array.from({ length: attack.dice - 1 }, (_, index) => ({
      key: `dice-${index}`,
      label: say("roll_with", { count: index + 1 }),
      press: () => turn.roll(index + 1),
    }));
    return {
      title: say("prompt_keep", { count: turn.count, territory: names.from }),
      slider: slider(turn, "keep_at_home", 1, attackers - 1, () => turn.blitz()),
      buttons: [more(false), ...fewerDice, blitz],
    };
  }
  return {
    title,
    lesson: "aiming",
    meter: {
      share: attack.chance,
      tone: toneOf(attack),
      text: say("chance", { odds: attack.odds }),
    },
    buttons: [
      cancel(turn),
      ...(attack.dice > 1 ? [more(true)] : []),
      { key: "roll", label: say("roll"), press: () => turn.roll() },
      blitz,
    ],
  };
}

/**
 * @param {Turn} turn
 * @param {GameMap} map
 * @param {{to: string, least: number, most: number}} moveIn
 * @returns {Controls}
 */
function movingIn(turn, map, { to, least, most }) {
  const confirm = () => turn.moveIn(turn.count);
  const half = Math.ceil(most / 2);
  const shortcut = (/** @type {string} */ key, /** @type {number} */ count) => ({
    key,
    label: say(key, { count }),
    press: () => turn.moveIn(count),
  });
  return {
    title: say("prompt_move_in", { territory: map.nameOf(to) }),
    lesson: "position",
    slider: slider(turn, "armies_to_move", least, most, confirm),
    buttons: [
      shortcut("least", least),
      ...(half > least ? [shortcut("half", half)] : []),
      {
        key: "move-in",
        label: say("move_in", { count: turn.count }),
        press: confirm,
        isMain: true,
      },
    ],
  };
}

/**
 * @param {Turn} turn
 * @param {GameMap} map
 * @returns {Controls}
 */
function fortifying(turn, map) {
  const { source, target } = turn;
  if (!source || !target) {
    return {
      title: source
        ? say("prompt_fortify_to", { territory: map.nameOf(source) })
        : say("prompt_fortify"),
      detail: say("detail_fortify"),
      buttons: [
        source ? cancel(turn) : { ...cancel(turn), label: say("back") },
        ...offer(turn, "end_turn", { label: say("end_turn_unmoved") }),
      ],
    };
  }
  const press = () => turn.fortify();
  return {
    title: say("route", { from: map.nameOf(source), to: map.nameOf(target) }),
    slider: slider(turn, "armies_to_move", 1, turn.armiesOn(source) - 1, press),
    buttons: [
      cancel(turn),
      { key: "move", label: say("fortify_with", { count: turn.count }), press, isMain: true },
    ],
  };
}

/** @param {Turn} turn */
function cancel(turn) {
  return { key: "cancel", label: say("cancel"), press: () => turn.cancel() };
}

/**
 * @param {Turn} turn
 * @param {string} word
 * @param {number} least
 * @param {number} most
 * @param {() => void} confirm
 */
function slider(turn, word, least, most, confirm) {
  const change = (/** @type {number} */ count) => turn.set({ count });
  return { label: say(word), least, most, value: turn.count, change, confirm };
}
