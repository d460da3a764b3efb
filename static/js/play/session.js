// A page's play in one room. The home, daily and room pages are views of it.

import { modes } from "../modes.js";
import { explain } from "../net/api.js";
import { ServerClock } from "../net/clock.js";
import { RoomSocket } from "../net/socket.js";
import { keepCurrent } from "../net/state.js";
import { Run } from "./run.js";

/** @import { Attempt, RoomMessage, State } from "../net/protocol.js" */
/** @import { FindRoom } from "../net/socket.js" */
/** @import { Plan, Retry } from "./run.js" */
/** @typedef {Plan & Pick<Attempt, "id" | "seq" | "position" | "t" | "began_at">} StoredRun */

/**
 * Where the player stands, whatever the connection: play goes on offline.
 *
 *   outside    no run, and no word from the room yet
 *   lobby      the room has yet to race
 *   watching   a race is under way without the player
 *   covered    a scramble waits to be asked for
 *   starting   it has been asked for, and has yet to arrive
 *   countdown  the player's race is about to start
 *   playing    the run takes moves
 *   saving     it is solved here, and the server has yet to say so
 *   waiting    the player's attempt is over, and rivals race on
 *   finished   the race is over
 *
 * @typedef {"outside" | "lobby" | "watching" | "covered" | "starting" | "countdown" | "playing" | "saving" | "waiting" | "finished"} Stage
 */

/**
 * @typedef {object} Options
 * @property {string | null} [code] the room's, if it needs no finding
 * @property {FindRoom} findRoom
 * @property {boolean} [leads] whether the page decides what is played, rather than the server
 * @property {string} [key] for every start, so that two tabs which both ask get the same race
 * @property {boolean} [watches] whether to ask for no seat
 * @property {(message: RoomMessage) => void} onMessage once it has been taken in
 * @property {(previous: Stage) => void} onChange whenever anything may have changed
 */

export class Session {
  /** @type {State | null} the server's last, with its boards kept current */
  state = null;
  clock = new ServerClock();
  /** @type {Run[]} the run on the board, after any solved ones yet to be delivered */
  #runs = [];
  /** The keys of races that have been on the board, and so are no news from another tab. */
  #keys = new Set();
  /** The moves and starts that have gone out on this connection. */
  #sent = new WeakSet();
  /** @type {Stage} */
  #reportedStage = "outside";
  #options;
  #socket;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.#socket = new RoomSocket(options.code ?? null, this.clock, {
      findRoom: options.findRoom,
      // Reconnecting never undoes leaving.
      watching: () => (this.state ? !this.state.you : Boolean(options.watches)),
      onMessage: (message) => this.#hear(message),
      onInterruption: () => {
        this.#sent = new WeakSet();
        if (options.leads && this.connection === "gone") this.#replaceRoom();
        else this.#report();
      },
    });
  }

  get run() {
    return this.#runs.at(-1) ?? null;
  }

  get connection() {
    return this.#socket.connection;
  }

  /** @returns {Stage} */
  get stage() {
    const { run } = this;
    const phase = this.state?.phase;
    const underWay = phase === "countdown" || phase === "running";
    if (!run) return underWay ? "watching" : (phase ?? "outside");
    if (run.status !== "playing") return underWay ? "waiting" : "finished";
    if (run.solved) return "saving";
    if (phase === "countdown") return "countdown";
    if (run.hidden) return run.begun ? "starting" : "covered";
    return "playing";
  }

  /** Find the room afresh and connect, without waiting for a run to begin. */
  enter() {
    this.state = null;
    this.#socket.close();
    this.#connect();
  }

  /**
   * Put a new run on the board, and give up any that is under way.
   * @param {string} mode
   * @param {Retry | null} [retry]
   */
  begin(mode, retry) {
    const [oldest] = this.#runs;
    if (oldest?.id && !oldest.over) this.send({ type: "resign" });
    this.#runs = this.#runs.filter((run) => run.solved && run.pending.length);
    this.#addRun(mode, retry);
    this.#report();
  }

  /** Begin the same again. A scramble is asked for at once, which starts its clock. */
  restart() {
    if (this.run && !this.run.hidden) this.begin(this.run.mode, this.run.retry);
    if (!this.run?.hidden) return;
    this.run.commands.add("start");
    this.deliver();
  }

  /** @param {StoredRun} stored */
  resume(stored) {
    this.#follow(stored);
    this.deliver();
  }

  askForHint() {
    if (!this.run?.playable) return;
    this.run.commands.add("hint");
    this.deliver();
  }

  /** @param {object} command which is dropped, giving false, if there is no connection */
  send(command) {
    return this.#socket.send(command);
  }

  /** Send what the server has not had yet, a run at a time. */
  deliver() {
    const [run] = this.#runs;
    /** @type {(subject: object, message: object) => void} */
    const sendOnce = (subject, message) => {
      if (!this.#sent.has(subject) && this.send(message)) this.#sent.add(subject);
    };
    if (this.connection === "idle" && run?.begun) this.#connect();
    if (run?.id) {
      for (const claim of run.pending) {
        const { seq, move, t, before } = claim;
        sendOnce(claim, { type: "move", attempt: run.id, seq, move, t, before });
      }
      for (const type of run.commands) {
        if (this.send({ type, attempt: run.id })) run.commands.delete(type);
      }
    } else if (run?.begun) {
      const retry = run.retry && { attempt: run.retry.attempt, seq: run.retry.seq };
      sendOnce(run, { type: "start", mode: run.mode, key: run.key, retry });
    }
    this.#report();
  }

  #connect() {
    this.#socket.open().catch((error) => {
      this.#options.onMessage({ type: "error", code: "no_room", message: explain(error) });
    });
  }

  /** The room has been deleted, or this browser is no longer its player. */
  #replaceRoom() {
    const { mode } = /** @type {Run} */ (this.run);
    this.#runs = this.#runs.filter((run) => !run.id);
    if (!this.run) this.#addRun(mode);
    this.state = null;
    this.#socket.close();
    this.deliver();
  }

  /** @param {RoomMessage} message */
  #hear(message) {
    const { leads } = this.#options;
    if (leads && message.type === "state" && !message.you) return this.#replaceRoom();
    this.state = keepCurrent(this.state, message);
    if (message.type === "state") this.#match(message);
    const [run] = this.#runs;
    run?.hear(message);
    if (this.#runs.length > 1 && !run.pending.length) this.#runs.shift();
    else if (leads && run.status === "resigned") this.begin(run.mode);
    this.#options.onMessage(message);
    this.deliver();
  }

  /**
   * Settle which run the player's attempt in the room's race belongs to.
   * @param {State} state
   */
  #match({ race, you }) {
    const { leads } = this.#options;
    const [run] = this.#runs;
    const attempt = race?.attempts.find(({ player }) => player.id === you);
    if (!race || !attempt) {
      if (!leads) this.#runs = this.#runs.filter(({ id }) => !id);
    } else if (attempt.id === run?.id || (run?.id === null && race.key === run.key)) {
      run.id = attempt.id;
      run.commands.delete("start");
      if (run.hidden && race.puzzle.start) {
        run.reveal(race.puzzle, this.clock.now() - race.starts_at);
      }
    } else if (!leads) {
      this.#follow({ ...race, ...attempt });
    } else if (!run.id && run.begun) {
      // Another start may have overtaken this run's. Repeating one is harmless.
      this.#sent.delete(run);
    } else if (run !== this.run) {
      // Its race was replaced before its last moves arrived.
      run.pending = [];
    } else if (attempt.status === "playing" && !this.#keys.has(race.key)) {
      this.#follow({ ...race, ...attempt });
    } else if (run.id && !run.result) {
      // Another tab has replaced it, and is done too.
      this.#runs = [];
      this.#addRun(run.mode);
    }
  }

  /**
   * Take up an attempt that this page did not start.
   * @param {StoredRun} stored
   */
  #follow({ id, seq, position, t, began_at, ...plan }) {
    const run = new Run(plan, this.#runClock, began_at);
    if (this.#options.leads && began_at !== null) {
      run.beganAt = Date.now() - Math.max(t, this.clock.now() - began_at);
    }
    run.id = id;
    run.confirm(seq, position, t);
    this.#keys.add(plan.key);
    this.#runs = [run];
  }

  /**
   * @param {string} mode
   * @param {Retry | null} [retry]
   */
  #addRun(mode, retry) {
    // Not crypto.randomUUID(), which plain HTTP lacks.
    const key = this.#options.key ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    const { puzzle } = retry ?? modes()[mode];
    this.#keys.add(key);
    this.#runs.push(new Run({ mode, key, puzzle, retry }, this.#runClock, null));
  }

  /** A page that leads plays before it has measured the server's clock. */
  get #runClock() {
    return this.#options.leads ? Date : this.clock;
  }

  #report() {
    const previous = this.#reportedStage;
    this.#reportedStage = this.stage;
    this.#options.onChange(previous);
  }
}
