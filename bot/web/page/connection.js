// The socket to one game. It reconnects by itself, and asks again whatever went unanswered.

/** @import {Answer, Session, State} from "./types.js" */
import { pauseAfter } from "./requests.js";

const QUIET_MS = 20_000;
const PING_PATIENCE_MS = 5000;
/** @type {Record<number, string>} */
const LAST_WORDS = { 4401: "closed_to_you", 4404: "game_gone", 4429: "too_many" };

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} onState
 * @property {(online: boolean) => void} onLine
 * @property {(word: string) => void} onEnd
 */

export class Connection {
  isOnline = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (answer: Answer) => void}>} */
  #unanswered = new Map();
  #failures = 0;
  #timer = 0;
  #ended = new AbortController();
  #session;
  #listener;

  /**
   * @param {Session} session
   * @param {Listener} listener
   */
  constructor(session, listener) {
    this.#session = session;
    this.#listener = listener;
    const { signal } = this.#ended;
    // A phone that slept may hold a socket that is dead without knowing it.
    const wake = () => document.hidden || (this.#socket ? this.#probe() : this.#open());
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    this.#open();
  }

  /**
   * @param {Record<string, unknown>} message
   * @returns {Promise<Answer>}
   */
  ask(message) {
    const id = freshId();
    const text = JSON.stringify({ ...message, id });
    if (this.isOnline) {
      this.#socket?.send(text);
      this.#after(PING_PATIENCE_MS, () => this.#probe());
    }
    return new Promise((resolve) => this.#unanswered.set(id, { text, resolve }));
  }

  close() {
    this.#ended.abort();
    this.#drop();
  }

  #open() {
    const address = new URL("api/socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => {
      socket.send(JSON.stringify({ type: "hello", ...this.#session }));
      // Without a game, no state comes to say that the hello was accepted.
      if (this.#session.game !== null) return;
      this.#goOnline();
      this.#probe();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (!(code in LAST_WORDS)) return this.#retry();
      this.close();
      this.#listener.onEnd(LAST_WORDS[code]);
    };
    this.#after(QUIET_MS, () => this.#retry());
  }

  /** @param {State & Answer & {id: string}} message */
  #receive(message) {
    this.#failures = 0;
    this.#after(QUIET_MS, () => this.#probe());
    if (message.type === "state") {
      if (!this.isOnline) this.#goOnline();
      this.#listener.onState(message);
    } else {
      this.#unanswered.get(message.id)?.resolve(message);
      this.#unanswered.delete(message.id);
    }
  }

  #goOnline() {
    this.isOnline = true;
    for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
    this.#listener.onLine(true);
  }

  #probe() {
    if (!this.isOnline) return;
    this.#socket?.send(JSON.stringify({ type: "ping", id: freshId() }));
    this.#after(PING_PATIENCE_MS, () => this.#retry());
  }

  #retry() {
    this.#drop();
    this.#listener.onLine(false);
    this.#after(pauseAfter(this.#failures++), () => this.#open());
  }

  #drop() {
    clearTimeout(this.#timer);
    this.isOnline = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} task
   */
  #after(ms, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }
}

/** `crypto.randomUUID` is missing on a page served without HTTPS. */
function freshId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
}
