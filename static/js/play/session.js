// A page's play in one room. The home, daily and room pages are views of it.

import { explain } from "../net/api.js";
import { ServerClock } from "../net/clock.js";
import { RoomSocket } from "../net/socket.js";
import { keepCurrent } from "../net/state.js";
import { Runs } from "./runs.js";

/** @import { RoomMessage, State } from "../net/protocol.js" */
/** @import { FindRoom } from "../net/socket.js" */
/** @import { Loss, Retry, Run, StoredRun } from "./run.js" */
/** @typedef {RoomMessage | Loss} Message */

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
 *   saving     it is solved or given up here, and the server has yet to say so
 *   waiting    the player's attempt is over, and rivals race on
 *   finished   the race is over
 *
 * @typedef {"outside" | "lobby" | "watching" | "covered" | "starting" | "countdown" | "playing" | "saving" | "waiting" | "finished"} Stage
 */

/**
 * @typedef {object} Options
 * @property {string} place the name under which this page's runs are saved
 * @property {string | null} [code] the room's, if it needs no finding
 * @property {FindRoom} findRoom
 * @property {boolean} [leads] whether the page decides what is played, rather than the server
 * @property {string} [key] for every start, so that two tabs which both ask get the same race
 * @property {boolean} [watches] whether to ask for no seat
 * @property {(run: Run) => boolean} [mayAbandon] asked before a start ends a run left elsewhere
 * @property {(message: Message) => void} onMessage once it has been taken in
 * @property {(previous: Stage) => void} onChange whenever anything may have changed
 */

const SIGNED_OUT = /** @type {const} */ ({ type: "error", code: "signed_out", message: "" });

export class Session {
  /** @type {State | null} the server's last, with its boards kept current */
  state = null;
  clock = new ServerClock();
  /** Whether this connection has had a state. */
  #isGreeted = false;
  /** Reconnecting never undoes leaving. */
  #wantsSeat;
  /** @type {Stage} */
  #reportedStage = "outside";
  #options;
  #runs;
  #socket;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.#wantsSeat = !options.watches;
    this.#runs = new Runs(options, this.clock, (message) => this.send(message));
    this.#socket = new RoomSocket(options.code ?? null, this.clock, {
      findRoom: options.findRoom,
      watching: () => !this.#wantsSeat,
      onMessage: (message) => this.#hear(message),
      onInterruption: () => {
        this.#isGreeted = false;
        this.#runs.repeatAll();
        if (this.connection === "gone") this.#loseRoom();
        else this.#report();
      },
    });
  }

  get run() {
    return this.#runs.onBoard;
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
    if (run.over) return "saving";
    if (phase === "countdown") return "countdown";
    if (run.hidden) return run.begun ? "starting" : "covered";
    return "playing";
  }

  /**
   * Take up what was left unsent when this page was last open. Call it before anything else.
   * @param {StoredRun | null} [underWay] the run that the server has open, on a page that leads
   * @returns {Run | null} the latest that there is any more to see of
   */
  recover(underWay) {
    return this.#runs.recover(underWay);
  }

  /** @param {Run} run one that was recovered */
  resume(run) {
    this.#runs.putOnBoard(run);
    this.deliver();
  }

  /** Find the room afresh and connect, without waiting for a run to begin. */
  enter() {
    this.state = null;
    this.#wantsSeat = !this.#options.watches;
    this.#socket.close();
    this.#connect();
  }

  /**
   * Put a new run on the board, and give up any that is under way.
   * @param {string} mode
   * @param {Retry | null} [retry]
   */
  begin(mode, retry) {
    this.#runs.begin(mode, retry);
    this.deliver();
  }

  /** Begin the same again. A scramble is asked for at once, which starts its clock. */
  restart() {
    if (this.run && !this.run.hidden) this.begin(this.run.mode, this.run.retry);
    if (!this.run?.hidden) return;
    this.run.commands.add("start");
    this.deliver();
  }

  giveUp() {
    if (this.run?.id && !this.run.over) this.run.giveUp();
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

  /** Send what the server has not had yet. */
  deliver() {
    if (this.connection === "idle" && this.#runs.needServer) this.#connect();
    if (this.connection === "online") this.#runs.send(this.state);
    this.#report();
  }

  #connect() {
    this.#socket.open().catch((error) => {
      this.#options.onMessage({ type: "error", code: "no_room", message: explain(error) });
    });
  }

  /** The room has been deleted, or this browser is no longer its player. */
  #loseRoom() {
    this.#runs.loseAttempts(this.state);
    this.state = null;
    if (this.#options.leads) this.#socket.close();
    this.deliver();
  }

  /** @param {RoomMessage} message */
  #hear(message) {
    const { leads } = this.#options;
    if (message.type === "state") {
      const wasTurnedAway = !this.#isGreeted && this.#wantsSeat && !message.you;
      this.#isGreeted = true;
      this.#wantsSeat = leads || message.you !== null;
      // It may have happened while there was no connection to hear of it.
      if (wasTurnedAway) this.#options.onMessage(SIGNED_OUT);
      if (leads && wasTurnedAway) return this.#loseRoom();
      // A guest has signed in. The socket is about to close, and the next is the account's.
      if (leads && !message.you) return;
    }
    if (message.type === "error" && message.code === SIGNED_OUT.code)
      this.#wantsSeat = !this.#options.watches;
    this.state = keepCurrent(this.state, message);
    this.#runs.hear(message, this.state);
    this.#options.onMessage(message);
    this.deliver();
  }

  #report() {
    this.#runs.save();
    const previous = this.#reportedStage;
    this.#reportedStage = this.stage;
    this.#options.onChange(previous);
  }
}
