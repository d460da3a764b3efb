// A room's websocket, which notices silence and reconnects by itself.

import { retryDelay } from "./backoff.js";
import { CLOSE_NO_SUCH_ROOM, CLOSE_OVER_LIMIT } from "./protocol.js";

/** @import { ServerClock } from "./clock.js" */
/** @import { Pulse, RoomMessage } from "./protocol.js" */
/** @typedef {"connecting" | "online" | "reconnecting" | "gone"} Status */

// The server is never silent for more than 6 s.
const SILENCE_MS = 10_000;
const ANSWER_MS = 3000;
const OVER_LIMIT_PAUSE_MS = 5000;
const FIRST_PINGS = 4;

export class RoomSocket {
  /** @type {Status} */
  status = "connecting";
  /** Counts connections, so that a sender can tell whether to send something again. */
  connection = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #pingsLeft = 0;
  /** Gives up on a silent socket, or opens the next one. */
  #timer = 0;
  #code;
  #clock;
  #handlers;

  /**
   * @param {string} code
   * @param {ServerClock} clock
   * @param {{ onMessage(message: RoomMessage): void, onStatus(): void, watching(): boolean }} handlers
   */
  constructor(code, clock, handlers) {
    this.#code = code;
    this.#clock = clock;
    this.#handlers = handlers;
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    // A page kept for the Back button would otherwise look connected to its rivals.
    addEventListener("pagehide", () => this.#socket?.close());
    this.#open();
  }

  /**
   * @param {object} message
   * @returns {boolean} false if there is no connection to send it on
   */
  send(message) {
    if (this.status !== "online" || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  close() {
    this.#drop();
    this.#setStatus("gone");
  }

  #open() {
    const query = this.#handlers.watching() ? "?watch=1" : "";
    const origin = location.origin.replace("http", "ws");
    this.#socket = new WebSocket(`${origin}/ws/v1/rooms/${this.#code}${query}`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = ({ code }) => {
      if (code === CLOSE_NO_SUCH_ROOM) this.close();
      else this.#reconnect(code === CLOSE_OVER_LIMIT ? OVER_LIMIT_PAUSE_MS : 0);
    };
    this.#expectFrameWithin(SILENCE_MS);
  }

  /** @param {RoomMessage | Pulse} message */
  #receive(message) {
    this.#expectFrameWithin(SILENCE_MS);
    if (message.type === "heartbeat") {
      this.#ping();
    } else if (message.type === "pong") {
      this.#clock.measure(message.now, message.sent);
      if (this.#pingsLeft-- > 0) this.#ping();
    } else if (message.type === "state" && this.status !== "online") {
      this.#clock.guess(message.now);
      this.#failures = 0;
      this.#pingsLeft = FIRST_PINGS;
      this.connection++;
      this.status = "online";
      this.#ping();
      this.#handlers.onMessage(message);
      this.#handlers.onStatus();
    } else {
      this.#handlers.onMessage(message);
    }
  }

  #ping() {
    return this.send({ type: "ping", sent: Date.now() });
  }

  /** The network or the tab has changed, and the socket may be dead without knowing it. */
  #check() {
    if (this.#ping()) {
      this.#expectFrameWithin(ANSWER_MS);
    } else if (!this.#socket && this.status !== "gone") {
      this.#open();
    }
  }

  /** @param {number} ms */
  #expectFrameWithin(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reconnect(0), ms);
  }

  /** @param {number} pauseMs */
  #reconnect(pauseMs) {
    this.#drop();
    this.#timer = setTimeout(() => this.#open(), pauseMs + retryDelay(this.#failures++));
    this.#setStatus("reconnecting");
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Status} status */
  #setStatus(status) {
    this.status = status;
    this.#handlers.onStatus();
  }
}
