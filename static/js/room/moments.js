// What has just happened in a race that is worth a word or a sound.

import { MOST_LANES } from "./standings.js";

/** @import { Racer } from "./racers.js" */
/** @typedef {{ kind: "finish" | "lead" | "overtake", racer: Racer }} Moment */

const PODIUM = 3;
/** An older finish happened while this page was cut off. */
const FRESH_MS = 5000;
/** Until then, the lead says only who began first. */
const SETTLED = { moves: 3, progress: 0.1 };
const PAUSE_MS = { lead: 12_000, overtake: 3000 };

/** Follows one race. What was already so at its first look is no news, so a reload repeats nothing. */
export class Moments {
  /** @type {Set<number> | null} */
  #finished = null;
  /** @type {number | null} the last attempt to have led alone */
  #leader = null;
  /** @type {Set<number>} attempts that have led the player since the player last led them */
  #wereAhead = new Set();
  #lastAt = { lead: -Infinity, overtake: -Infinity };

  /**
   * @param {Racer[]} racers best first
   * @param {number} elapsed the race's time, in milliseconds
   * @returns {Moment[]}
   */
  notice(racers, elapsed) {
    const me = racers.find(({ mine }) => mine);
    const finishes = this.#newFinishers(racers, elapsed);
    const leader = this.#newLeader(racers);
    const overtook = me && this.#overtook(me, racers);
    if (finishes.length) return finishes.map((racer) => ({ kind: "finish", racer }));
    // A racer hears only of their own lead. A watcher hears of anyone's.
    if (leader && (!me || leader === me) && this.#isDue("lead", elapsed)) {
      return [{ kind: "lead", racer: leader }];
    }
    return overtook && this.#isDue("overtake", elapsed) ? [{ kind: "overtake", racer: me }] : [];
  }

  /**
   * @param {Racer[]} racers
   * @param {number} elapsed
   */
  #newFinishers(racers, elapsed) {
    const known = this.#finished;
    const finishers = racers.filter(({ attempt }) => attempt.result);
    this.#finished = new Set(finishers.map(({ attempt }) => attempt.id));
    return finishers.filter(
      ({ attempt: { id, result }, place, mine }) =>
        known?.has(id) === false &&
        !mine &&
        elapsed - (result?.time_ms ?? 0) < FRESH_MS &&
        (place <= PODIUM || racers.length <= MOST_LANES),
    );
  }

  /** @param {Racer[]} racers */
  #newLeader([first, second]) {
    if (!first?.leads || second.leads) return null;
    const { attempt, progress } = first;
    const before = this.#leader ?? attempt.id;
    this.#leader = attempt.id;
    const isSettled = attempt.seq >= SETTLED.moves && progress >= SETTLED.progress;
    return before !== attempt.id && isSettled && isRunning(first) ? first : null;
  }

  /**
   * @param {Racer} me
   * @param {Racer[]} racers
   */
  #overtook(me, racers) {
    let passed = false;
    for (const { attempt, progress } of racers) {
      if (progress > me.progress) this.#wereAhead.add(attempt.id);
      if (progress < me.progress && this.#wereAhead.delete(attempt.id)) passed = true;
    }
    return passed && isRunning(me);
  }

  /**
   * Two who are neck and neck pass each other at every move, which is one piece of news.
   * @param {keyof typeof PAUSE_MS} kind
   * @param {number} elapsed
   */
  #isDue(kind, elapsed) {
    if (elapsed - this.#lastAt[kind] < PAUSE_MS[kind]) return false;
    this.#lastAt[kind] = elapsed;
    return true;
  }
}

/** @param {Racer} racer */
const isRunning = ({ attempt, progress }) => attempt.status === "playing" && progress < 1;
