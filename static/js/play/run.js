// One attempt as this page knows it: the server's last word, plus moves still on their way.

import { LAG_ALLOWANCE_MS, MAX_T } from "../net/protocol.js";
import { after, whyIllegal } from "../rules.js";

/** @import { Attempt, Puzzle, Result, RoomMessage } from "../net/protocol.js" */
/**
 * @typedef {{ attempt: number, seq: number, puzzle: Puzzle }} Retry a place in a replay to practise from
 * @typedef {{ mode: string, key: string, puzzle: Puzzle, retry?: Retry | null }} Plan
 * @typedef {{ seq: number, move: string, t: number, before: string, madeAt: number }} Claim
 */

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
  #confirmed;
  #lastT = 0;
  /** @type {Claim[]} */
  #undoable = [];
  #clock;

  /**
   * @param {Plan} plan
   * @param {{ now(): number }} clock
   * @param {number | null} beganAt on that clock; null to begin at the first move
   */
  constructor({ mode, key, puzzle, retry }, clock, beganAt) {
    this.mode = mode;
    this.key = key;
    this.puzzle = puzzle;
    this.retry = retry;
    this.beganAt = beganAt;
    this.#clock = clock;
    this.#confirmed = { seq: 0, position: puzzle.start };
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

  /** Whether it is a scramble that has not been revealed. */
  get hidden() {
    return !this.puzzle.start;
  }

  get solved() {
    return !this.hidden && this.position === this.puzzle.goal;
  }

  get over() {
    return this.solved || this.status !== "playing";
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

  /** The move that takes back the last one not yet taken back, where the rule allows it. */
  get undoMove() {
    const last = this.#undoable.at(-1);
    const fits = last && after(last.before, last.move) === this.position;
    const reverse = fits ? last.move[1] + last.move[0] : null;
    return reverse && !whyIllegal(this.puzzle, this.position, reverse) ? reverse : null;
  }

  /**
   * Start the clock on a scramble as it arrives. The server allows for that much delay and no more.
   * @param {Puzzle} puzzle
   * @param {number} lateMs how long ago the server's clock for it began
   */
  reveal(puzzle, lateMs) {
    this.puzzle = puzzle;
    this.beganAt = this.#clock.now() - Math.max(0, lateMs - LAG_ALLOWANCE_MS);
    this.#confirmed = { seq: 0, position: puzzle.start };
  }

  /** @param {string} move a legal one */
  play(move) {
    this.beganAt ??= this.#clock.now();
    const t = this.elapsed;
    const claim = { seq: this.moves + 1, move, t, before: this.position, madeAt: Date.now() };
    this.#lastT = t;
    this.pending.push(claim);
    this.#undoable.push(claim);
  }

  undo() {
    if (!this.undoMove) return;
    this.play(this.undoMove);
    this.#undoable.length -= 2;
  }

  /** @param {RoomMessage} message */
  hear(message) {
    if (message.type === "state") {
      const attempt = message.race?.attempts.find((each) => each.id === this.id);
      if (attempt) this.#adopt(attempt);
    } else if (message.type === "progress") {
      const board = message.attempts.find((each) => each.id === this.id);
      if (board) this.confirm(board.seq, board.position);
    } else if (message.type === "ack" && message.attempt === this.id) {
      const claim = this.pending.find((each) => each.seq === message.seq);
      if (claim) this.confirm(claim.seq, after(claim.before, claim.move));
    } else if (message.type === "reject" && message.attempt === this.id) {
      const kept = this.pending.filter((each) => each.seq < message.seq);
      // Every later move is refused too, and a sync for each would run into the rate limit.
      if (kept.length < this.pending.length) this.commands.add("sync");
      this.pending = kept;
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
    const ahead = this.pending.filter((each) => each.seq > seq);
    // Moves made from a board that another tab has since changed are void.
    this.pending = ahead[0]?.before === position ? ahead : [];
  }

  /** @param {Attempt} attempt */
  #adopt(attempt) {
    this.confirm(attempt.seq, attempt.position, attempt.t);
    this.status = attempt.status;
    this.result = attempt.result;
    if (attempt.status !== "playing") this.pending = [];
  }
}
