// A room's websocket, which finds its room, notices silence and reconnects by itself.

import { retryDelay } from "./api.js";

/** @import { ServerClock } from "./clock.js" */
/** @import { Pulse, RoomMessage } from "./protocol.js" */
/**
 * @typedef {"idle" | "connecting" | "online" | "reconnecting" | "gone"} Connection gone: no such room
 * @typedef {(onUnreachable: () => void) => Promise<string>} FindRoom gives the room's code
 */

const CLOSE_NO_SUCH_ROOM = 4404;
const CLOSE_OVER_LIMIT = 4429;
// The server is never silent for more than 6 s.
const SILENCE_MS = 10_000;
const ANSWER_MS = 3000;
const OVER_LIMIT_PAUSE_MS = 5000;
const FIRST_PINGS = 4;

export class RoomSocket {
  /** @type {Connection} */
  connection = "idle";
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
   * @param {string | null} code
   * @param {ServerClock} clock
   * @param {{ findRoom: FindRoom, watching(): boolean, onMessage(message: RoomMessage): void, onInterruption(): void }} handlers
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
  }

  /** Fails, and is idle again, if no room can be found. */
  async open() {
    this.#interrupt("connecting");
    try {
      this.#code ??= await this.#handlers.findRoom(() => this.#interrupt("reconnecting"));
    } catch (error) {
      this.close();
      throw error;
    }
    this.#interrupt("connecting");
    this.#dial();
  }

  /**
   * @param {object} message
   * @returns {boolean} false if there is no connection to send it on
   */
  send(message) {
    if (this.connection !== "online" || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Forgets the room, too. */
  close() {
    this.#code = null;
    this.#interrupt("idle");
  }

  #dial() {
    const query = this.#handlers.watching() ? "?watch=1" : "";
    const origin = location.origin.replace("http", "ws");
    this.#socket = new WebSocket(`${origin}/ws/v1/rooms/${this.#code}${query}`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = ({ code }) => {
      if (code === CLOSE_NO_SUCH_ROOM) this.#interrupt("gone");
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
    } else {
      if (message.type === "state" && this.connection !== "online") {
        this.#clock.guess(message.now);
        this.#failures = 0;
        this.#pingsLeft = FIRST_PINGS;
        this.connection = "online";
        this.#ping();
      }
      this.#handlers.onMessage(message);
    }
  }

  #ping() {
    return this.send({ type: "ping", sent: Math.floor(performance.now()) });
  }

  /** The network or the tab has changed, and the socket may be dead without knowing it. */
  #check() {
    if (this.#ping()) {
      this.#expectFrameWithin(ANSWER_MS);
    } else if (this.connection === "reconnecting" && this.#code && !this.#socket) {
      this.#dial();
    }
  }

  /** @param {number} ms */
  #expectFrameWithin(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reconnect(0), ms);
  }

  /** @param {number} pauseMs */
  #reconnect(pauseMs) {
    this.#interrupt("reconnecting", pauseMs + retryDelay(this.#failures++));
  }

  /**
   * @param {Exclude<Connection, "online">} connection
   * @param {number} [redialMs]
   */
  #interrupt(connection, redialMs) {
    clearTimeout(this.#timer);
    if (redialMs !== undefined) this.#timer = setTimeout(() => this.#dial(), redialMs);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.connection = connection;
    this.#handlers.onInterruption();
  }
}
