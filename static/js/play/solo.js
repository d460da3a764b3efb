// Solo play. Runs begin on this page at once, and the server hears of them as soon as it can.

import { toast } from "../dom.js";
import { modes } from "../modes.js";
import { showName } from "../name.js";
import { createRoom, explain, putMe } from "../net/api.js";
import { persistently } from "../net/backoff.js";
import { ServerClock } from "../net/clock.js";
import { RoomSocket } from "../net/socket.js";
import { Run } from "./run.js";

/** @import { Puzzle, RoomMessage, State } from "../net/protocol.js" */
/**
 * @typedef {{ id: number, key: string, mode: string, puzzle: Puzzle, seq: number, position: string, t: number, began_at: number | null }} StoredRun
 * @typedef {{ attempt: number, seq: number, puzzle: Puzzle }} Retry
 * @typedef {{ now: number, room: string | null, resume: StoredRun | null }} Setup
 */

/**
 * @typedef {object} Game
 * @property {string} mode
 * @property {string} key
 * @property {Run} run
 * @property {Retry | null} [retry] the place in a replay that it practises from
 * @property {boolean} [wanted] whether the server should start it even before its first move
 * @property {boolean} [hintWanted]
 * @property {number} [startSentOn]
 */

/** @param {Game} game */
const hasBegun = (game) => game.wanted || game.run.moves > 0;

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
  #code;
  #handlers;

  /**
   * @param {Setup} setup
   * @param {{ onChange(): void, onReject(code: string): void, onHint(move: string): void }} handlers
   */
  constructor({ now, room }, handlers) {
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

  /**
   * @param {string} mode
   * @param {Retry | null} [retry]
   */
  begin(mode, retry) {
    const sending = this.#games[0]?.run;
    if (sending?.id && !sending.over) this.#socket?.send({ type: "resign" });
    // Not crypto.randomUUID(), which plain HTTP lacks.
    const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#put({ mode, key, retry, run: new Run((retry ?? modes()[mode]).puzzle, Date, null) });
  }

  /** Ask for the scramble, which starts its clock. */
  reveal() {
    this.game.wanted = true;
    this.deliver();
    this.#handlers.onChange();
  }

  askForHint() {
    if (!this.game.run.playable) return;
    this.game.wanted = this.game.hintWanted = true;
    this.deliver();
  }

  /** @param {StoredRun} stored */
  resume({ id, key, mode, puzzle, seq, position, t, began_at }) {
    const elapsed = began_at === null ? null : Math.max(t, this.#clock.now() - began_at);
    const run = new Run(puzzle, Date, elapsed === null ? null : Date.now() - elapsed);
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
      game.hintWanted &&= !socket.send({ type: "hint", attempt: game.run.id });
    } else if (hasBegun(game) && game.startSentOn !== socket.connection) {
      const retry = game.retry && { attempt: game.retry.attempt, seq: game.retry.seq };
      const sent = socket.send({ type: "start", mode: game.mode, key: game.key, retry });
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
    else if (hasBegun(this.#games[0])) this.deliver();
  }

  /** @param {RoomMessage} message */
  #hear(message) {
    const socket = /** @type {RoomSocket} */ (this.#socket);
    if (message.type === "state" && !message.you) return socket.close();
    if (message.type === "error" && message.code !== "wrong_phase") toast(message.message);
    if (message.type === "reject") this.#handlers.onReject(message.code);
    if (message.type === "hint" && message.attempt === this.game.run.id) {
      if (message.position === this.game.run.position) this.#handlers.onHint(message.move);
    }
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
      if (game.run.hidden) game.run.reveal(race.puzzle, this.#clock.now() - race.starts_at);
    } else if (game.run.id === null && hasBegun(game)) {
      // Another start may have overtaken this game's. Repeating one is harmless.
      delete game.startSentOn;
    } else if (game !== this.game) {
      game.run.pending = [];
    } else if (attempt.status === "playing" && !this.#keys.has(race.key)) {
      this.#games = [];
      this.resume({ ...attempt, key: race.key, mode: race.mode, puzzle: race.puzzle });
    } else if (game.run.id !== null && !game.run.result) {
      this.#games = [];
      this.begin(game.mode);
    }
  }
}
