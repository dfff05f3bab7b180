// One game on the screen: takes each state, and keeps every part of the page in step with it.

/** @import {Exhibit, Holdings, State, Step} from "./types.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Coach} from "./coach.js" */
/** @import {Control, Controls, Dock} from "./dock.js" */
/** @import {Board} from "./map/board.js" */
/** @import {GameMap} from "./map/game-map.js" */
/** @import {Tabs} from "./panels/tabs.js" */
import { awayNote, VoteOut } from "./absence.js";
import { Caption } from "./caption.js";
import { hideDice } from "./dice.js";
import { byId, setAttribute, setText } from "./dom.js";
import { perform } from "./effects.js";
import { runClock, showHeader, showSeats } from "./header.js";
import { holdingsOf, withChanges } from "./holdings.js";
import { usesKeyboard } from "./keys.js";
import { describeTerritory } from "./map/badges.js";
import { NO_EMPHASIS } from "./map/emphasis.js";
import { announce, proclaim, toast } from "./notices.js";
import { Contents } from "./panels/contents.js";
import { Playback } from "./playback.js";
import { REPLAY_STEP_MS, replayControls } from "./replay-controls.js";
import { playSound } from "./sound.js";
import { controlsOf, offer } from "./turn-controls.js";
import { emphasisOf } from "./turn-emphasis.js";
import { Turn } from "./turn.js";
import { say } from "./words.js";

/** The time in which the moves of one state are played out: about the pause before the next. */
const PLAY_OUT_MS = { slow: 2600, fast: 2000, instant: 0 };
const STEPS_ANNOUNCED = 8;

/** @typedef {{board: Board, dock: Dock, tabs: Tabs, coach: Coach, openGame: (game: number) => void}} Screen */

export class Table {
  /** @type {Playback | null} Other seats' moves, on their way to the present. */
  #live = null;
  /** @type {Playback | null} A replay that the person asked for. */
  #replay = null;
  /** @type {Exhibit | null} From the review. While it is on show, the replay stands still at it. */
  #exhibit = null;
  /** @type {string[]} */
  #region = [];
  #contents;
  #caption;
  #voteOut = new VoteOut();
  /** What the person was told when their time ran out. It stays until their next turn. */
  #timedOut = "";
  #wasOwnTurn = false;
  #isOpen = true;
  #present;
  #connection;
  #screen;

  /**
   * @param {State} state
   * @param {GameMap} map
   * @param {Connection} connection
   * @param {Screen} screen
   */
  constructor(state, map, connection, screen) {
    this.map = map;
    this.#connection = connection;
    this.#screen = screen;
    this.#caption = new Caption(map);
    this.#present = holdingsOf(state.view, map.ids);
    this.turn = new Turn(state, map, connection, {
      onChange: () => this.#draw(),
      onFocus: (ids) => (ids.length ? screen.board.reveal(ids, true) : screen.board.pullBack()),
      onRefusal: (text) => {
        toast(text);
        playSound("refusal");
      },
    });
    this.#contents = new Contents(connection, screen.tabs, {
      openGame: screen.openGame,
      exhibit: (exhibit) => this.#showExhibit(exhibit),
      showOnMap: (ids) => {
        screen.tabs.dismiss();
        screen.board.reveal(ids, true);
        this.#region = ids;
        this.#draw();
      },
      coachAgain: () => {
        screen.tabs.dismiss();
        screen.coach.setOn(true);
        this.#draw();
      },
    });
    screen.board.setMap(map);
    byId("skip").onclick = () => this.catchUp();
    byId("missed").onclick = () => this.#startReplay("last_turn");
    byId("hint").onclick = () => this.#contents.askForHint();
    byId("mission").onclick = () => screen.tabs.open("missions");
  }

  /** @param {State} state */
  update(state) {
    const { board, dock, tabs, coach } = this.#screen;
    const [before, { view, replay, on_turn }] = [this.turn.state, state];
    const isNewTurn =
      view.position?.turn !== before.view.position?.turn ||
      view.position?.seat !== before.view.position?.seat;
    const isOwnMove = before.on_turn;
    this.turn.update(state);
    state.team_colours.forEach((colours, seat) => Object.assign(this.map.styles[seat], colours));
    this.#present = holdingsOf(view, this.map.ids);
    const hasMoved = view.revision !== before.view.revision;
    if (hasMoved && on_turn) this.#closeReplay();

    if (replay?.steps.some(({ type, seat }) => type === "timed_out" && seat === view.you?.seat)) {
      this.#timedOut = say(before.view.position?.round ? "timed_out" : "timed_out_setup");
      toast(this.#timedOut);
    } else if (on_turn || view.status !== "playing") {
      this.#timedOut = "";
    }

    // An undo has no step, and takes one out of the log.
    if (!replay || (hasMoved && !replay.steps.length)) this.#contents.log = null;
    if (replay) this.#playOut(state, replay.steps, replay.before);
    else this.#stopLive();
    if (!replay) this.#fetchGames();
    if (isNewTurn && isOwnMove) {
      this.lookForOtherGames();
      coach.endTurn();
      board.pullBack();
    }
    if (view.status !== before.view.status) {
      announce(state.status);
      board.pullBack();
      if (view.status === "finished") {
        proclaim(state.status);
        playSound("victory");
      }
    }

    runClock(state);
    const own = this.map.styles[view.you?.seat ?? -1];
    document.body.style.setProperty("--own", own?.colour ?? "#c5d0de");
    byId("cards-tab").hidden = !view.you || view.options.sets === "none";
    setAttribute(byId("cards-tab"), "data-count", view.you?.hand.length || null);
    byId("mission").hidden = !state.mission_button;
    setText(byId("mission"), state.mission_button ?? "");
    if (tabs.current === "missions" && !state.missions.length) tabs.open(null);
    byId("team-tab").hidden = !state.team;
    setAttribute(byId("team-tab"), "data-count", state.team?.unread || null);
    if (tabs.current === "hint" && hasMoved) tabs.open(null);
    tabs.redraw();
    this.#draw();
    if (!usesKeyboard() || !on_turn) return;
    if (state.choices.move_in) dock.focusMain();
    else if (document.activeElement === byId("dock") && this.turn.source)
      board.focus(this.turn.source);
  }

  /**
   * @param {string | null} id
   * @returns {boolean} Whether a second tap would be one of its own, and not a zoom.
   */
  pick(id) {
    this.turn.hasPlacedAll = false;
    if (this.#screen.tabs.dismiss() || this.#replay) return false;
    if (this.turn.state.on_turn) this.catchUp();
    this.#region = [];
    toast("");
    const moved = this.turn.pick(id);
    if (id && !moved) playSound("pick");
    if (usesKeyboard() && this.turn.target) this.#screen.dock.focusMain();
    return moved && !this.turn.hasPlacedAll;
  }

  takeBackTap() {
    toast("");
    this.turn.takeBackTap();
  }

  cancel() {
    if (this.#screen.tabs.dismiss()) return;
    if (this.#replay || this.#live || this.#region.length) return this.catchUp();
    const { source } = this.turn;
    this.turn.cancel();
    if (source) this.#screen.board.focus(source);
  }

  /** Leaves any replay, and shows the game as it stands. */
  catchUp() {
    if (!this.#live && !this.#replay && !this.#region.length) return;
    this.#stopShowing();
    this.#region = [];
    this.#draw();
  }

  close() {
    this.#isOpen = false;
    this.#stopShowing();
  }

  #stopShowing() {
    this.#stopLive();
    this.#closeReplay();
    this.#caption.release();
    hideDice();
  }

  /** @param {string} name */
  panel(name) {
    return this.#contents.of(name, this.turn, this.map);
  }

  /** Someone who only watches is not asked about again, since there may be thousands. */
  lookForOtherGames() {
    const mayHaveAny = this.turn.state.view.you || this.#contents.games.length;
    if (mayHaveAny && this.#connection.isOnline && !document.hidden) this.#fetchGames();
  }

  /**
   * One's own moves are shown at once, and everyone else's one by one.
   * @param {State} state
   * @param {Step[]} steps
   * @param {Holdings} before
   */
  #playOut({ view, on_turn }, steps, before) {
    this.#contents.log?.push(...steps);
    const told = steps.map((step) => step.text).filter(Boolean);
    announce(told.slice(-STEPS_ANNOUNCED).join(" "));
    if (this.#replay || !steps.length) return;

    const isOwn = (/** @type {Step} */ step) =>
      step.seat === view.you?.seat || step.type === "eliminated";
    const firstOther = on_turn || this.turn.isBusy ? steps.findIndex((step) => !isOwn(step)) : 0;
    const own = firstOther < 0 ? steps : steps.slice(0, firstOther);
    const others = steps.slice(own.length);
    let holdings = withChanges(this.#present, [before]);
    if (own.some((step) => Object.keys(step.after).length)) this.#stopLive();
    for (const [index, step] of own.entries()) {
      if (index >= own.length - STEPS_ANNOUNCED)
        perform(this.#screen.board, this.map, step, holdings);
      holdings = withChanges(holdings, [step.after]);
    }

    const isAllCpus = others.every((step) => view.seats[step.seat]?.cpu);
    const ms =
      PLAY_OUT_MS[
        view.speed === "instant" && !isAllCpus && others.length < 4 ? "fast" : view.speed
      ];
    if (!others.some((step) => Object.keys(step.after).length) && !this.#live) return;
    if (!ms || document.hidden) return this.#stopLive();
    if (this.#live) this.#live.steps.push(...others);
    else this.#live = this.#playback(holdings, {}, others);
    this.#live.play(this.#live.paceFor(ms));
  }

  /**
   * @param {Holdings} present
   * @param {Holdings} before
   * @param {Step[]} steps
   */
  #playback(present, before, steps) {
    const { board } = this.#screen;
    /** @type {(step: Step, holdings: Holdings) => void} */
    const onStep = (step, holdings) => {
      perform(board, this.map, step, holdings);
      if (this.#replay) board.reveal(Object.keys(step.after));
    };
    return new Playback(present, { before, steps }, onStep, () => {
      if (this.#live && !this.#live.isPlaying) this.#live = null;
      this.#draw();
    });
  }

  #stopLive() {
    this.#live?.pause();
    this.#live = null;
  }

  #closeReplay() {
    this.#replay?.pause();
    this.#replay = null;
    this.#exhibit = null;
  }

  /** @param {Exhibit} exhibit */
  #showExhibit(exhibit) {
    const { board, tabs } = this.#screen;
    tabs.dismiss();
    this.#stopShowing();
    this.#region = [];
    this.#exhibit = exhibit;
    this.#replay = this.#playback(this.#present, exhibit.before, exhibit.steps);
    this.#replay.seek(1);
    board.pullBack();
    board.reveal([...exhibit.chosen, ...exhibit.arrows.flat()], true);
  }

  /** @param {"last_turn" | "start"} since */
  async #startReplay(since) {
    const { before, steps, text } = await this.#connection.ask({ type: "replay", since });
    if (!before || !steps) return toast(text ?? "");
    this.#stopShowing();
    const shown = steps.filter((step) => step.text || Object.keys(step.after).length);
    const replay = (this.#replay = this.#playback(this.#present, before, shown));
    // A whole game starts where its setup ends.
    if (since === "start")
      replay.seek(
        Math.max(
          0,
          shown.findIndex((step) => step.round > 0),
        ),
      );
    replay.play(REPLAY_STEP_MS);
  }

  async #fetchGames() {
    this.#contents.games = (await this.#connection.ask({ type: "games" })).games ?? [];
    if (this.#isOpen) this.#draw();
  }

  #draw() {
    const { board, dock, coach } = this.#screen;
    const { turn, map } = this;
    const { view, has_missed, on_turn } = turn.state;
    const playback = this.#replay ?? this.#live;
    const step = playback?.step;
    const drawn = playback?.holdings ?? this.#present;
    board.show(view, drawn, this.#replay ? drawn : this.#present, this.#emphasis(playback));
    showHeader(turn.state, map, step, turn.isFortifying);
    showSeats(turn.state, map, playback);

    const controls = this.#controls();
    dock.show(controls);
    coach.show(turn.state.lessons, playback || this.#region.length ? undefined : controls.lesson);
    const told = playback?.steps.findLast((each, index) => index < playback.at && each.text);
    // A replay is slow enough to read, and its caption has to follow the slider.
    if (this.#replay) this.#caption.release();
    this.#caption.show(view, told);
    byId("skip").hidden = !this.#live || !on_turn;
    byId("hint").hidden = !turn.may("hint") || playback !== null;
    byId("missed").hidden = !has_missed || playback !== null || (view.position?.round ?? 0) < 1;

    const isReady = on_turn && !this.#live;
    if (isReady && !this.#wasOwnTurn) {
      announce(turn.state.status);
      playSound("turn");
      if (view.position?.phase === "reinforce") {
        proclaim(say("your_turn"));
        const { place } = turn.choices;
        const near = place.flatMap((id) => map.territories[id].borders);
        if (!board.camera.isChosen) board.reveal([...place, ...near], true);
      }
    }
    this.#wasOwnTurn = isReady;
  }

  /** @param {Playback | null} playback */
  #emphasis(playback) {
    if (this.#region.length) return { ...NO_EMPHASIS, lit: this.#region };
    if (this.#exhibit)
      return { ...NO_EMPHASIS, chosen: this.#exhibit.chosen, arrows: this.#exhibit.arrows };
    if (!playback || this.turn.inspected) {
      const emphasis = emphasisOf(this.turn, this.map);
      const named = this.#screen.coach.pointsAt(this.turn.state.lessons);
      return named && !emphasis.chosen.length ? { ...emphasis, chosen: [named] } : emphasis;
    }
    const { from, to, after = {} } = playback.step ?? {};
    /** @type {[string, string] | null} */
    const arrow = from && to ? [from, to] : null;
    return { ...NO_EMPHASIS, chosen: Object.keys(after), arrow };
  }

  /** @returns {Controls} */
  #controls() {
    const { turn, map } = this;
    const { view, status, on_turn, stand_in } = turn.state;
    const review = {
      key: "review",
      label: say("review"),
      press: () => this.#contents.openReview(),
    };
    if (this.#exhibit) {
      const close = { key: "leave", label: say("close"), press: () => this.catchUp() };
      return { title: this.#exhibit.title, buttons: [close, { ...review, isMain: true }] };
    }
    if (this.#replay)
      return replayControls(this.#replay, view.status !== "playing", () => this.catchUp());
    if (on_turn) {
      return controlsOf(turn, map, () => this.#screen.tabs.open("cards"));
    }
    const vote = turn.inspected ? null : this.#voteOut.controls(turn, () => this.#draw());
    if (vote) return vote;
    /** @type {Control[]} */
    const buttons = [...offer(turn, "delegate"), ...offer(turn, "come_back", { isMain: true })];
    for (const { side, label } of turn.state.sides) {
      buttons.push({ key: `side-${side}`, label, press: () => turn.play({ type: "side", side }) });
    }
    if (view.status !== "playing" && view.position) {
      if (view.position.round) buttons.push(review);
      buttons.push({
        key: "replay",
        label: say("replay"),
        press: () => this.#startReplay("start"),
      });
    }
    const next = this.#contents.games.find((game) => game.your_turn);
    if (next) {
      const press = () => this.#screen.openGame(next.game);
      buttons.push({
        key: "next",
        label: say("next_game", { map: next.map }),
        press,
        isMain: true,
      });
    }
    if (turn.inspected) {
      const { name, bonus } = map.regions[map.territories[turn.inspected].region];
      const about = describeTerritory(map, view, turn.inspected, this.#present);
      return { title: status, detail: say("inspected", { about, region: name, bonus }), buttons };
    }
    const seat = this.#live?.step?.seat;
    const playing = view.seats[seat ?? -1];
    const inPlay = view.you ? "waiting" : "watching";
    const hint = view.status === "playing" ? inPlay : view.position ? "over" : "lobby";
    const why = awayNote(turn) || (stand_in ?? this.#timedOut);
    const isOwnSeat = playing && seat === view.you?.seat;
    const title =
      isOwnSeat && why ? why : playing ? say("playing", { name: playing.name }) : status;
    const usual = turn.state.closing ?? say(`detail_${hint}`);
    return { title, detail: why && why !== title ? why : usual, buttons };
  }
}
