// A page's play in one room. The home, daily and room pages are views of it.

import { modes } from "../modes.js";
import { explain } from "../net/api.js";
import { ServerClock } from "../net/clock.js";
import { RoomSocket } from "../net/socket.js";
import { keepCurrent } from "../net/state.js";
import { Outbox } from "./outbox.js";
import { Run } from "./run.js";

/** @import { RoomMessage, State } from "../net/protocol.js" */
/** @import { FindRoom } from "../net/socket.js" */
/** @import { Loss, Retry, SavedRun, StoredRun } from "./run.js" */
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
// A page plays on while its successor loads, so a run this recent can be news to that one.
const RELOADING_MS = 10_000;
const START_REFUSALS = ["no_such_run", "daily_first", "daily_open", "one_attempt"];

export class Session {
  /** @type {State | null} the server's last, with its boards kept current */
  state = null;
  /** @type {Run | null} the one on the board */
  run = null;
  clock = new ServerClock();
  /** The keys of races that have been on the board, and so are no news from another tab. */
  #keys = new Set();
  /** The ids of attempts that the player has chosen to end. */
  #abandoned = new Set();
  /** Whether this connection has had a state. */
  #isGreeted = false;
  /** Reconnecting never undoes leaving. */
  #wantsSeat;
  /** @type {Stage} */
  #reportedStage = "outside";
  #options;
  #outbox;
  #socket;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.#wantsSeat = !options.watches;
    this.#outbox = new Outbox(options.place, (message) => this.send(message));
    this.#socket = new RoomSocket(options.code ?? null, this.clock, {
      findRoom: options.findRoom,
      watching: () => !this.#wantsSeat,
      onMessage: (message) => this.#hear(message),
      onInterruption: () => {
        this.#isGreeted = false;
        this.#outbox.repeatAll();
        if (this.connection === "gone") this.#loseRoom();
        else this.#report();
      },
    });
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
    const runs = this.#outbox.load().map((saved) => this.#revive(saved));
    const same = underWay && runs.find(({ id }) => id === underWay.id);
    if (same) same.confirm(underWay.seq, underWay.position, underWay.t);
    else if (underWay) runs.unshift(this.#revive(underWay));
    this.#outbox.earlier = runs;
    for (const { key } of runs) this.#keys.add(key);
    // Without a room, the player who saved it has signed out.
    const recentMs = this.#options.code ? RELOADING_MS : 0;
    /** @param {Run} run */
    const isOpen = ({ id, solved, owes, idleMs }) =>
      solved || !id || (underWay ? id >= Number(underWay.id) : owes || idleMs < recentMs);
    return runs.filter((run) => !run.resignation && isOpen(run)).at(-1) ?? null;
  }

  /** @param {Run} run one that was recovered */
  resume(run) {
    this.#putOnBoard(run);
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
    const { run } = this;
    if (run && !run.over) {
      run.pending = [];
      if (run.id) run.giveUp();
      this.#abandoned.add(run.id);
    }
    this.#putOnBoard(this.#newRun(mode, retry));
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
    const hasNews = this.run?.begun || this.#outbox.earlier.some(({ owes }) => owes);
    if (this.connection === "idle" && hasNews) this.#connect();
    if (this.connection === "online") {
      this.#vetStarts();
      if (this.#outbox.sendEarlier() && this.run) this.#outbox.send(this.run);
    }
    this.#report();
  }

  get #runs() {
    return this.run ? [...this.#outbox.earlier, this.run] : this.#outbox.earlier;
  }

  /** The run whose start is the next to be answered. */
  get #starting() {
    return this.#runs.find(({ id, begun }) => begun && !id);
  }

  /** The player's attempt in the room's race, together with that race's details. */
  get #attempt() {
    const { race, you } = this.state ?? {};
    const attempt = race?.attempts.find(({ player }) => player.id === you);
    return race && attempt ? { ...race, ...attempt } : null;
  }

  #connect() {
    this.#socket.open().catch((error) => {
      this.#options.onMessage({ type: "error", code: "no_room", message: explain(error) });
    });
  }

  /** A start must neither repeat a run that another tab has delivered, nor end a long one unasked. */
  #vetStarts() {
    const { run } = this;
    for (const each of this.#runs) if (this.#outbox.isTakenOver(each)) each.pending = [];
    if (run && this.#outbox.isTakenOver(run)) this.run = this.#newRun(run.mode, run.retry);

    const open = this.#starting && this.#attempt;
    if (!open || open.status !== "playing" || this.#abandoned.has(open.id)) return;
    const other = this.#revive(open);
    if (this.#options.mayAbandon?.(other) ?? true) {
      this.#abandoned.add(open.id);
      return;
    }
    for (const each of this.#runs) if (!each.id) each.lose("kept_other");
    this.#tellLosses();
    this.run = other;
  }

  /** The room has been deleted, or this browser is no longer its player. */
  #loseRoom() {
    for (const run of this.#runs.filter(({ id }) => id)) {
      run.lose("not_yours");
      run.resignation = null;
    }
    if (this.run?.id && !this.run.result) this.#takeAway("not_yours");
    this.#tellLosses();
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
    if (message.type === "error" && message.code === SIGNED_OUT.code) this.#wantsSeat = true;
    this.state = keepCurrent(this.state, message);
    if (message.type === "state") this.#match();
    if (message.type === "error" && START_REFUSALS.includes(message.code)) {
      // That run must not hold up those behind it.
      const refused = this.#starting;
      refused?.commands.clear();
      refused?.lose("refused");
    }
    for (const run of this.#runs) run.hear(message);
    if (leads && this.run?.status === "resigned") this.#takeAway("another_tab");
    this.#tellLosses();
    this.#options.onMessage(message);
    this.deliver();
  }

  /** Settle which run the player's attempt in the room's race belongs to. */
  #match() {
    const attempt = this.#attempt;
    const known = this.#runs.find(({ id, key }) =>
      id ? id === attempt?.id : key === attempt?.key,
    );
    if (attempt && known) {
      known.id = attempt.id;
      known.commands.delete("start");
      if (known.hidden && attempt.puzzle.start) known.reveal(attempt.puzzle);
      if (attempt.began_at !== null) known.catchUp(this.clock.now() - attempt.began_at);
    }
    if (!this.#options.leads) {
      if (attempt || this.run?.id) this.#putOnBoard(known ?? (attempt && this.#revive(attempt)));
      return;
    }
    if (known) return;
    // Another start may have overtaken this page's. Repeating one is harmless.
    if (attempt && this.#starting) return this.#outbox.repeatStart(this.#starting);
    if (this.run?.id && !this.run.result) this.#takeAway(attempt ? "another_tab" : "not_yours");
    const isAnotherTabs = attempt?.status === "playing" && !this.#keys.has(attempt.key);
    if (isAnotherTabs) this.#putOnBoard(this.#revive(attempt));
  }

  /**
   * The run on the board cannot go on, through no choice made on this page.
   * @param {string} cause
   */
  #takeAway(cause) {
    const run = /** @type {Run} */ (this.run);
    // Moves on their way will have an answer of their own.
    if (run.moves && !run.solved && !run.owes)
      run.loss ??= { type: "loss", moves: 0, finish: false, cause };
    this.#putOnBoard(this.#options.leads ? this.#newRun(run.mode, run.retry) : null);
  }

  /** Only now may a run that has left the board be forgotten. */
  #tellLosses() {
    for (const run of this.#runs) {
      const { loss } = run;
      run.loss = null;
      const cameLate = loss?.cause === "not_running" && (run !== this.run || run.over);
      if (cameLate) loss.cause = this.state?.solo ? "run_over" : "race_over";
      if (loss) this.#options.onMessage(loss);
    }
    this.#outbox.earlier = this.#outbox.earlier.filter(({ owes }) => owes);
  }

  /** @param {Run | null} run */
  #putOnBoard(run) {
    const worthKeeping = this.#runs.filter((each) => each !== this.run || each.id || each.owes);
    this.#outbox.earlier = worthKeeping.filter((each) => each !== run);
    this.run = run;
    this.#keys.add(run?.key);
  }

  /**
   * @param {string} mode
   * @param {Retry | null} [retry]
   */
  #newRun(mode, retry) {
    // Not crypto.randomUUID(), which plain HTTP lacks.
    const key = this.#options.key ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    const { puzzle } = retry ?? modes()[mode];
    return new Run({ mode, key, puzzle, retry }, this.#runClock, null);
  }

  /** @param {SavedRun} saved with `began_at` on the server's clock */
  #revive(saved) {
    const { began_at, t } = saved;
    if (!this.#options.leads || began_at === null) return Run.from(saved, this.#runClock);
    const elapsed = Math.max(t, this.clock.now() - began_at);
    return Run.from({ ...saved, began_at: performance.now() - elapsed }, performance);
  }

  /** A page that leads plays before it has measured the server's clock. */
  get #runClock() {
    return this.#options.leads ? performance : this.clock;
  }

  #report() {
    const toServers = this.#options.leads ? this.clock.now() - performance.now() : 0;
    const saved = this.#runs.flatMap((run) => run.toSave() ?? []);
    for (const each of saved) each.began_at &&= Math.round(each.began_at + toServers);
    this.#outbox.save(saved);
    const previous = this.#reportedStage;
    this.#reportedStage = this.stage;
    this.#options.onChange(previous);
  }
}
