// Solo play. Runs begin on this page at once, and the server hears of them as soon as it can.

import { toast } from "../dom.js";
import { showName } from "../name.js";
import { createRoom, explain, putMe } from "../net/api.js";
import { persistently } from "../net/backoff.js";
import { ServerClock } from "../net/clock.js";
import { RoomSocket } from "../net/socket.js";
import { Run } from "./run.js";

/** @import { Puzzle, RoomMessage, State } from "../net/protocol.js" */
/**
 * @typedef {{ id: number, key: string, mode: string, seq: number, position: string, t: number, began_at: number | null }} StoredRun
 * @typedef {{ now: number, puzzles: Record<string, Puzzle>, room: string | null, resume: StoredRun | null }} Setup
 * @typedef {{ mode: string, key: string, run: Run, startSentOn?: number }} Game
 */

export class Solo {
  /** @type {Game[]} the game on the board, after any finished ones yet to be delivered */
  #games = [];
  /** @type {Set<string>} the keys of this page's own races, which it must not take for another tab's */
  #keys = new Set();
  /** @type {RoomSocket | null} */
  #socket = null;
  #connecting = false;
  #unreachable = false;
  #clock = new ServerClock();
  #puzzles;
  #code;
  #handlers;

  /**
   * @param {Setup} setup
   * @param {{ onChange(): void, onReject(code: string): void }} handlers
   */
  constructor({ now, puzzles, room }, handlers) {
    this.#puzzles = puzzles;
    this.#code = room;
    this.#handlers = handlers;
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    this.#clock.guess(now, Date.now() - performance.now() + (load?.responseStart ?? 0));
  }

  get game() {
    return this.#games[this.#games.length - 1];
  }

  get offline() {
    return this.#unreachable || this.#socket?.status === "reconnecting";
  }

  /** @param {string} mode */
  begin(mode) {
    const sending = this.#games[0]?.run;
    if (sending?.id && !sending.over) this.#socket?.send({ type: "resign" });
    // Not crypto.randomUUID(), which plain HTTP lacks.
    const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#put({ mode, key, run: new Run(this.#puzzles[mode], Date, null) });
  }

  /** @param {StoredRun} stored */
  resume({ id, key, mode, seq, position, t, began_at }) {
    const elapsed = began_at === null ? null : Math.max(t, this.#clock.now() - began_at);
    const run = new Run(this.#puzzles[mode], Date, elapsed === null ? null : Date.now() - elapsed);
    run.id = id;
    run.confirm(seq, position, t);
    this.#put({ mode, key, run });
    this.deliver();
  }

  /** Send whatever the server has not had yet. The first call makes the guest and their room. */
  deliver() {
    const socket = this.#socket;
    const [game] = this.#games;
    if (!socket) {
      this.#connect();
    } else if (game.run.id !== null) {
      game.run.deliver(socket);
    } else if (game.run.moves && game.startSentOn !== socket.connection) {
      const sent = socket.send({ type: "start", mode: game.mode, key: game.key });
      if (sent) game.startSentOn = socket.connection;
    }
  }

  /** @param {Game} game */
  #put(game) {
    this.#keys.add(game.key);
    this.#games = [...this.#games.filter(({ run }) => run.solved && run.pending.length), game];
    this.#handlers.onChange();
  }

  async #connect() {
    if (this.#connecting) return;
    this.#connecting = true;
    try {
      this.#code ??= await persistently(
        async () => {
          showName(await putMe());
          return createRoom(this.game.mode, true);
        },
        () => (this.#unreachable = true),
      );
      this.#socket = new RoomSocket(this.#code, this.#clock, {
        onMessage: (message) => this.#hear(message),
        onStatus: () => this.#socket?.status === "gone" && this.#replaceRoom(),
        watching: () => false,
      });
    } catch (error) {
      toast(explain(error));
    }
    this.#connecting = this.#unreachable = false;
  }

  /** The room has been deleted, or this browser is no longer its player. */
  #replaceRoom() {
    this.#socket = this.#code = null;
    const { mode } = this.game;
    this.#games = this.#games.filter(({ run }) => run.id === null);
    for (const game of this.#games) delete game.startSentOn;
    if (!this.#games.length) this.begin(mode);
    else if (this.#games[0].run.moves) this.deliver();
  }

  /** @param {RoomMessage} message */
  #hear(message) {
    const socket = /** @type {RoomSocket} */ (this.#socket);
    if (message.type === "state" && !message.you) return socket.close();
    if (message.type === "error" && message.code === "rate_limited") toast(message.message);
    if (message.type === "reject") this.#handlers.onReject(message.code);
    if (message.type === "state") this.#follow(message);

    const [{ run }] = this.#games;
    run.hear(message, socket);
    if (run.moves && run.beganAt === null) run.beganAt = Date.now();
    if (run !== this.game.run && !run.pending.length) this.#games.shift();
    else if (run.status === "resigned") this.begin(this.game.mode);
    this.deliver();
    this.#handlers.onChange();
  }

  /**
   * Match the room's race to this page's game, or follow another tab to a new one.
   * @param {State} state
   */
  #follow({ race }) {
    const [game] = this.#games;
    const attempt = race?.attempts[0];
    if (!race || !attempt || attempt.id === game.run.id) return;
    if (game.run.id === null && race.key === game.key) {
      game.run.id = attempt.id;
    } else if (game.run.id === null && game.run.moves) {
      // Another start may have overtaken this game's. Repeating one is harmless.
      delete game.startSentOn;
    } else if (game !== this.game) {
      game.run.pending = [];
    } else if (attempt.status === "playing" && !this.#keys.has(race.key)) {
      this.#games = [];
      this.resume({ ...attempt, key: race.key, mode: race.mode });
    } else if (game.run.id !== null && !game.run.result) {
      this.#games = [];
      this.begin(game.mode);
    }
  }
}
