// A page's runs: which is on the board, which attempt each one is, and what becomes of the rest.

import { modes } from "../modes.js";
import { Outbox } from "./outbox.js";
import { Run } from "./run.js";

/** @import { ServerClock } from "../net/clock.js" */
/** @import { RoomMessage, State } from "../net/protocol.js" */
/** @import { Retry, SavedRun, StoredRun } from "./run.js" */
/** @import { Options } from "./session.js" */

// A page plays on while its successor loads, so a run this recent can be news to that one.
const RELOADING_MS = 10_000;
const START_REFUSALS = ["no_such_run", "daily_first", "daily_open", "one_attempt"];

export class Runs {
  /** @type {Run | null} */
  onBoard = null;
  /** The keys of races that have been on the board, and so are no news from another tab. */
  #keys = new Set();
  /** The ids of attempts that the player has chosen to end. */
  #abandoned = new Set();
  #options;
  #clock;
  #outbox;

  /**
   * @param {Options} options
   * @param {ServerClock} clock
   * @param {(message: object) => boolean} send
   */
  constructor(options, clock, send) {
    this.#options = options;
    this.#clock = clock;
    this.#outbox = new Outbox(options.place, send);
  }

  get needServer() {
    return this.onBoard?.begun || this.#outbox.earlier.some(({ owes }) => owes);
  }

  /** @param {StoredRun | null} [underWay] */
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

  /**
   * @param {string} mode
   * @param {Retry | null} [retry]
   */
  begin(mode, retry) {
    const run = this.onBoard;
    if (run && !run.over) {
      run.pending = [];
      if (run.id) run.giveUp();
      this.#abandoned.add(run.id);
    }
    this.putOnBoard(this.#newRun(mode, retry));
  }

  /** @param {Run | null} run */
  putOnBoard(run) {
    const worthKeeping = this.#all.filter((each) => each !== this.onBoard || each.id || each.owes);
    this.#outbox.earlier = worthKeeping.filter((each) => each !== run);
    this.onBoard = run;
    this.#keys.add(run?.key);
  }

  /**
   * @param {RoomMessage} message
   * @param {State | null} state with that message taken in
   */
  hear(message, state) {
    if (message.type === "state") this.#match(ownAttempt(state));
    if (message.type === "error" && START_REFUSALS.includes(message.code)) {
      // That run must not hold up those behind it.
      const refused = this.#starting;
      refused?.commands.clear();
      refused?.lose("refused");
    }
    for (const run of this.#all) run.hear(message);
    if (this.#options.leads && this.onBoard?.status === "resigned") this.#takeAway("another_tab");
    this.#tellLosses(state);
  }

  /** @param {State | null} state */
  send(state) {
    this.#vetStarts(state);
    if (this.#outbox.sendEarlier() && this.onBoard) this.#outbox.send(this.onBoard);
  }

  repeatAll() {
    this.#outbox.repeatAll();
  }

  save() {
    const toServers = this.#options.leads ? this.#clock.now() - performance.now() : 0;
    const saved = this.#all.flatMap((run) => run.toSave() ?? []);
    for (const each of saved) each.began_at &&= Math.round(each.began_at + toServers);
    this.#outbox.save(saved);
  }

  /** @param {State | null} state the last of the room that is lost */
  loseAttempts(state) {
    for (const run of this.#all.filter(({ id }) => id)) {
      run.lose("not_yours");
      run.resignation = null;
    }
    if (this.onBoard?.id && !this.onBoard.result) this.#takeAway("not_yours");
    this.#tellLosses(state);
  }

  get #all() {
    return this.onBoard ? [...this.#outbox.earlier, this.onBoard] : this.#outbox.earlier;
  }

  /** The run whose start is the next to be answered. */
  get #starting() {
    return this.#all.find(({ id, begun }) => begun && !id);
  }

  /**
   * A start must neither repeat a run that another tab has delivered, nor end a long one unasked.
   * @param {State | null} state
   */
  #vetStarts(state) {
    const run = this.onBoard;
    for (const each of this.#all) if (this.#outbox.isTakenOver(each)) each.pending = [];
    if (run && this.#outbox.isTakenOver(run)) this.onBoard = this.#newRun(run.mode, run.retry);

    const open = this.#starting && ownAttempt(state);
    if (!open || open.status !== "playing" || this.#abandoned.has(open.id)) return;
    const other = this.#revive(open);
    if (this.#options.mayAbandon?.(other) ?? true) {
      this.#abandoned.add(open.id);
      return;
    }
    for (const each of this.#all) if (!each.id) each.lose("kept_other");
    this.#tellLosses(state);
    this.onBoard = other;
  }

  /** @param {ReturnType<typeof ownAttempt>} attempt */
  #match(attempt) {
    const known = this.#all.find(({ id, key }) => (id ? id === attempt?.id : key === attempt?.key));
    if (attempt && known) {
      known.id = attempt.id;
      known.commands.delete("start");
      if (known.hidden && attempt.puzzle.start) known.reveal(attempt.puzzle);
      if (attempt.began_at !== null) known.catchUp(this.#clock.now() - attempt.began_at);
    }
    if (!this.#options.leads) {
      if (attempt || this.onBoard?.id) this.putOnBoard(known ?? (attempt && this.#revive(attempt)));
      return;
    }
    if (known) return;
    // Another start may have overtaken this page's. Repeating one is harmless.
    if (attempt && this.#starting) return this.#outbox.repeatStart(this.#starting);
    if (this.onBoard?.id && !this.onBoard.result)
      this.#takeAway(attempt ? "another_tab" : "not_yours");
    const isAnotherTabs = attempt?.status === "playing" && !this.#keys.has(attempt.key);
    if (isAnotherTabs) this.putOnBoard(this.#revive(attempt));
  }

  /**
   * The run on the board cannot go on, through no choice made on this page.
   * @param {string} cause
   */
  #takeAway(cause) {
    const run = /** @type {Run} */ (this.onBoard);
    // Moves on their way will have an answer of their own.
    if (run.moves && !run.solved && !run.owes)
      run.loss ??= { type: "loss", moves: 0, finish: false, cause };
    this.putOnBoard(this.#options.leads ? this.#newRun(run.mode, run.retry) : null);
  }

  /**
   * Only now may a run that has left the board be forgotten.
   * @param {State | null} state
   */
  #tellLosses(state) {
    for (const run of this.#all) {
      const { loss } = run;
      run.loss = null;
      const cameLate = loss?.cause === "not_running" && (run !== this.onBoard || run.over);
      if (cameLate) loss.cause = state?.solo ? "run_over" : "race_over";
      if (loss) this.#options.onMessage(loss);
    }
    this.#outbox.earlier = this.#outbox.earlier.filter(({ owes }) => owes);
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
    const elapsed = Math.max(t, this.#clock.now() - began_at);
    return Run.from({ ...saved, began_at: performance.now() - elapsed }, performance);
  }

  /** A page that leads plays before it has measured the server's clock. */
  get #runClock() {
    return this.#options.leads ? performance : this.#clock;
  }
}

/**
 * The player's attempt in the room's race, together with that race's details.
 * @param {State | null} state
 */
function ownAttempt(state) {
  const attempt = state?.race?.attempts.find(({ player }) => player.id === state.you);
  if (!state?.race || !attempt) return null;
  const { step, puzzle, unranked_reason } = state.race;
  const retry = step ? { step, puzzle } : undefined;
  return { ...state.race, ...attempt, retry, practice: unranked_reason === "practice" };
}
