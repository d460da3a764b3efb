// One attempt as this page knows it: the server's last word, plus moves still on their way.

import { after, whyIllegal } from "../rules.js";

/** @import { Attempt, Puzzle, Result, RoomMessage } from "../net/protocol.js" */
/**
 * @typedef {{ attempt?: number, seq?: number, day?: string, step?: string, puzzle: Puzzle }} Retry what to practise: a place in a replay, a past daily puzzle or a step of training
 * @typedef {{ mode: string, key: string, puzzle: Puzzle, retry?: Retry | null, practice?: boolean }} Plan
 * @typedef {{ seq: number, move: string, t: number, before: string, madeAt: number }} Claim
 * @typedef {Plan & { id: number | null } & Pick<Attempt, "seq" | "position" | "t" | "began_at">} StoredRun
 * @typedef {{ pending: Claim[], undoable: string[], undoableAt: string, givenUp: boolean }} Unshared what only the page knows
 * @typedef {StoredRun & Partial<Unshared>} SavedRun
 * @typedef {{ type: "loss", moves: number, finish: boolean, cause: string }} Loss with no moves, the run itself
 */

// Both are the server's.
const LAG_ALLOWANCE_MS = 300;
const MAX_T = 2 ** 31 - 1;

export class Run {
  /** @type {number | null} the attempt's id, once the server has made it */
  id = null;
  /** @type {Attempt["status"]} */
  status = "playing";
  /** @type {Result | null} */
  result = null;
  /** @type {Claim[]} */
  pending = [];
  /** @type {Set<"start" | "hint" | "sync">} what it has yet to get from the server */
  commands = new Set();
  /** @type {{ type: "resign" } | null} until the server has closed the attempt */
  resignation = null;
  /** @type {Loss | null} until the player has been told */
  loss = null;
  #confirmed;
  #lastT = 0;
  /** @type {string[]} this page's moves that have not been taken back */
  #undoable = [];
  /** The position that they lead to. */
  #undoableAt = "";
  #clock;

  /**
   * @param {Plan} plan
   * @param {{ now(): number }} clock
   * @param {number | null} beganAt on that clock; null to begin at the first move
   */
  constructor({ mode, key, puzzle, retry, practice }, clock, beganAt) {
    this.mode = mode;
    this.key = key;
    this.puzzle = puzzle;
    this.retry = retry;
    /** A page can know this without knowing what is practised. */
    this.practice = Boolean(retry || practice);
    this.beganAt = beganAt;
    this.#clock = clock;
    this.#confirmed = { seq: 0, position: puzzle.start };
  }

  /**
   * @param {SavedRun} saved with `began_at` on this clock
   * @param {{ now(): number }} clock
   */
  static from(saved, clock) {
    const run = new Run(saved, clock, saved.began_at);
    run.id = saved.id;
    run.confirm(saved.seq, saved.position, saved.t);
    run.pending = (saved.pending ?? []).map((claim) => ({ ...claim, madeAt: performance.now() }));
    run.#undoable = saved.undoable ?? [];
    run.#undoableAt = saved.undoableAt ?? "";
    if (saved.givenUp) run.giveUp();
    return run;
  }

  /** @returns {SavedRun | null} null if the server knows all that matters of it */
  toSave() {
    const { mode, key, puzzle, retry, practice, id, pending } = this;
    if (!this.owes && (this.over || !this.#undoable.length)) return null;
    return {
      ...{ mode, key, puzzle, retry, practice, id, pending, ...this.#confirmed },
      t: this.#lastT,
      began_at: this.beganAt,
      undoable: this.#undoable,
      undoableAt: this.#undoableAt,
      givenUp: this.resignation !== null,
    };
  }

  get position() {
    const last = this.pending.at(-1);
    return last ? after(last.before, last.move) : this.#confirmed.position;
  }

  get moves() {
    return this.#confirmed.seq + this.pending.length;
  }

  /** Until it has, it is only a board to look at, and needs no server. */
  get begun() {
    return this.id !== null || this.moves > 0 || this.commands.size > 0;
  }

  /** Whether the server has yet to answer for something that the player did. */
  get owes() {
    return this.pending.length > 0 || this.resignation !== null;
  }

  /** Whether it is a scramble that has not been revealed. */
  get hidden() {
    return !this.puzzle.start;
  }

  get solved() {
    return !this.hidden && this.position === this.puzzle.goal;
  }

  get over() {
    return this.solved || this.resignation !== null || this.status !== "playing";
  }

  get playable() {
    const isTime = this.beganAt === null || this.#clock.now() >= this.beganAt;
    return !this.over && !this.hidden && isTime;
  }

  get elapsed() {
    if (this.result) return this.result.time_ms;
    if (this.over || this.beganAt === null) return this.#lastT;
    return Math.min(MAX_T, Math.max(this.#lastT, Math.round(this.#clock.now() - this.beganAt)));
  }

  /** How long ago the last move was made. */
  get idleMs() {
    return this.elapsed - this.#lastT;
  }

  /** The move that takes back the last one not yet taken back, where the rule allows it. */
  get undoMove() {
    const last = this.#undoableAt === this.position && this.#undoable.at(-1);
    const reverse = last ? last[1] + last[0] : null;
    return reverse && !whyIllegal(this.puzzle, this.position, reverse) ? reverse : null;
  }

  /**
   * Start the clock on a scramble as it arrives.
   * @param {Puzzle} puzzle
   */
  reveal(puzzle) {
    this.puzzle = puzzle;
    this.beganAt = this.#clock.now();
    this.#confirmed = { seq: 0, position: puzzle.start };
  }

  /**
   * Take the server's time, if this clock began too late or has stood still for longer than the
   * server allows for.
   * @param {number} serversMs how long the run has lasted on the server's clock
   */
  catchUp(serversMs) {
    const beganAt = this.#clock.now() - serversMs;
    if (this.beganAt !== null && this.beganAt > beganAt + LAG_ALLOWANCE_MS) this.beganAt = beganAt;
  }

  /** @param {string} move a legal one */
  play(move) {
    this.beganAt ??= this.#clock.now();
    const { position: before, elapsed: t } = this;
    this.#lastT = t;
    this.pending.push({ seq: this.moves + 1, move, t, before, madeAt: performance.now() });
    if (this.#undoableAt !== before) this.#undoable = [];
    this.#undoable.push(move);
    this.#undoableAt = this.position;
  }

  undo() {
    if (!this.undoMove) return;
    this.play(this.undoMove);
    this.#undoable.length -= 2;
  }

  giveUp() {
    this.resignation ??= { type: "resign" };
  }

  /**
   * Drop the moves that will never count.
   * @param {string} cause
   * @param {number} [fromSeq]
   */
  lose(cause, fromSeq = 0) {
    const kept = this.pending.filter((each) => each.seq < fromSeq);
    const moves = this.pending.length - kept.length;
    if (moves) this.loss = { type: "loss", moves, finish: this.solved, cause };
    this.pending = kept;
  }

  /** @param {RoomMessage} message */
  hear(message) {
    if (message.type === "state") {
      const attempt = message.race?.attempts.find((each) => each.id === this.id);
      if (attempt) this.#adopt(attempt);
      // It names no attempt, so it must not reach a later one.
      if (attempt?.status !== "playing") this.resignation = null;
    } else if (message.type === "progress") {
      const board = message.attempts.find((each) => each.id === this.id);
      if (board) this.confirm(board.seq, board.position);
    } else if (message.type === "ack" && message.attempt === this.id) {
      const claim = this.pending.find((each) => each.seq === message.seq);
      if (claim) this.confirm(claim.seq, after(claim.before, claim.move));
    } else if (message.type === "reject" && message.attempt === this.id) {
      // Every later move is refused too, and a sync for each would run into the rate limit.
      if (this.pending.some((each) => each.seq >= message.seq)) this.commands.add("sync");
      this.lose(message.code, message.seq);
    }
  }

  /**
   * @param {number} seq
   * @param {string} position
   * @param {number} [t]
   */
  confirm(seq, position, t = 0) {
    if (seq < this.#confirmed.seq) return;
    this.#confirmed = { seq, position };
    // Another tab may have made the first move.
    if (seq) this.beganAt ??= this.#clock.now();
    this.#lastT = Math.max(this.#lastT, t);
    this.pending = this.pending.filter((each) => each.seq > seq);
    // Moves made from a board that another tab has since changed are void.
    if (this.pending[0]?.before !== position) this.lose("out_of_order");
  }

  /** @param {Attempt} attempt */
  #adopt(attempt) {
    this.confirm(attempt.seq, attempt.position, attempt.t);
    this.status = attempt.status;
    this.result = attempt.result;
    if (attempt.status !== "playing") this.lose("not_running");
  }
}
