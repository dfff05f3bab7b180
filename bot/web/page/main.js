// Signs in, connects, and hands each state to the table.

/** @import {Session, State} from "./types.js" */
/** @import {Turn} from "./turn.js" */
import { Coach } from "./coach.js";
import { Connection } from "./connection.js";
import { Dock } from "./dock.js";
import { button, byId, setText } from "./dom.js";
import { guardDoubledTaps } from "./doubled-taps.js";
import { toggleFullScreen, watchKeys } from "./keys.js";
import { Board, ZOOM_STEP } from "./map/board.js";
import { GameMap } from "./map/game-map.js";
import { cover, toast, uncover } from "./notices.js";
import { gameButtons } from "./panels/settings.js";
import { Tabs } from "./panels/tabs.js";
import { fetchPatiently } from "./requests.js";
import { keepSession, signIn } from "./session.js";
import { isMuted, prepareSound, toggleMute, wakeSound } from "./sound.js";
import { Table } from "./table.js";
import { labelPage, say, speak } from "./words.js";

const OTHER_GAMES_MS = 20_000;

/** @type {Table | null} */
let table = null;
/** @type {Connection | null} */
let connection = null;

const board = new Board(
  (id) => table?.pick(id) ?? false,
  () => table?.takeBackTap(),
);
const tabs = new Tabs((name) => table?.panel(name) ?? []);
const parts = { board, tabs, dock: new Dock(), coach: new Coach() };

/** @param {Session} session */
function open(session) {
  connection?.close();
  leaveTable(say("loading"));
  const openGame = (/** @type {number} */ game) => open(keepSession({ ...session, game }));
  let mapAddress = "";
  /** @type {State} */
  let latest;

  /** @param {State} state */
  async function onState(state) {
    latest = state;
    // The map can change while the game is in its lobby.
    const wanted = `api/maps/${state.view.map.digest}?language=${state.language}`;
    if (wanted === mapAddress) return table?.update(state);
    mapAddress = wanted;
    leaveTable(say("loading"));
    const [response] = await Promise.all([
      fetchPatiently(wanted, showDelay),
      speak(state.language),
    ]);
    const data = await response.json().catch(() => null);
    if (connection !== own || mapAddress !== wanted) return;
    if (!response.ok || !data) return onEnd("no_map");
    uncover();
    table = new Table(latest, new GameMap(data), own, { ...parts, openGame });
    table.update({ ...latest, replay: null });
  }

  /** @param {boolean} isOnline */
  function onLine(isOnline) {
    setText(byId("line"), isOnline ? "" : say("reconnecting"));
  }

  /** @param {string} word */
  function onEnd(word) {
    connection?.close();
    connection = null;
    onLine(true);
    const mayPass = word === "too_many" || word === "no_map";
    leaveTable(say(word), mayPass ? [button(say("try_again"), () => open(session))] : []);
  }

  const own = (connection = new Connection(session, { onState, onLine, onEnd }));
  if (session.game !== null) return;
  own.ask({ type: "games" }).then(async ({ games = [], language }) => {
    if (language) await speak(language);
    if (games.length === 1) openGame(games[0].game);
    else cover(say(games.length ? "pick_game" : "no_games"), gameButtons(games, openGame));
  });
}

/**
 * @param {string} text
 * @param {HTMLElement[]} [buttons]
 */
function leaveTable(text, buttons) {
  table?.close();
  table = null;
  tabs.dismiss();
  cover(text, buttons);
}

function showDelay() {
  cover(say("reconnecting"));
}

/** @param {(turn: Turn) => void} act */
function inThePresent(act) {
  return () => {
    table?.catchUp();
    if (table) act(table.turn);
  };
}

labelPage();
cover(say("loading"));
setTimeout(prepareSound);
for (const type of ["pointerup", "keyup"]) addEventListener(type, wakeSound);
setInterval(() => table?.lookForOtherGames(), OTHER_GAMES_MS);
guardDoubledTaps();
watchKeys({
  r: inThePresent((turn) => turn.roll()),
  b: inThePresent((turn) => turn.blitz()),
  n: inThePresent((turn) => turn.nextPhase()),
  u: inThePresent((turn) => turn.play({ type: "undo" })),
  escape: () => table?.cancel(),
  "+": () => board.camera.zoomBy(ZOOM_STEP),
  "=": () => board.camera.zoomBy(ZOOM_STEP),
  "-": () => board.camera.zoomBy(1 / ZOOM_STEP),
  0: () => board.camera.fit(),
  f: toggleFullScreen,
  m: () => {
    toggleMute();
    tabs.redraw();
    toast(say(isMuted() ? "sound_off" : "sound_on"));
  },
});
signIn(showDelay).then(open, (error) => cover(error.message));
