// A race under way: the countdown, the time left and everyone's progress.

import { announce, byId, setText } from "../dom.js";
import { prefersStillness } from "../feel/preferences.js";
import { playSound } from "../feel/sound.js";
import { againstOptimum, duration, ordinal, resultNotes, stopwatch } from "../format.js";
import { RacerList } from "./racers.js";
import { CROWD, MOST_CARDS, leadersAndNeighbours, standings, tagger } from "./standings.js";

/** @import { Attempt, State } from "../net/protocol.js" */
/** @import { Run } from "../play/run.js" */

const LISTED_LEADERS = 10;
const GO_SHOWN_MS = 500;
const OVERTAKE_PAUSE_MS = 3000;
const LAST_MINUTE_MS = 60_000;

/** @type {Set<number>} attempts that have led the player since the player last led them */
const wereAhead = new Set();
let overtookAt = -Infinity;

const rivals = new RacerList(byId("rivals"));
const grid = new RacerList(byId("grid"));
const leaders = new RacerList(byId("leaders"));

/**
 * @param {State} state
 * @param {Run | null} run the player's own, if they are racing
 */
export function showRace(state, run) {
  const { race } = state;
  if (!race) return;
  // The player's own small board does not wait for the server either.
  const own = run && { position: run.position, ...(run.solved && { remaining: 0 }) };
  const attempts = race.attempts.map((each) => (each.id === run?.id ? { ...each, ...own } : each));
  const order = standings({ ...race, attempts });
  // Cards keep their seats where all fit, so that each stays easy to find.
  const bySeat = [...order].sort((a, b) => a.attempt.id - b.attempt.id);
  const tagOf = tagger(state);
  if (run) {
    const mine = order.findIndex(({ attempt }) => attempt.id === run.id);
    rivals.show(
      state,
      order.length > MOST_CARDS ? leadersAndNeighbours(order, mine) : bySeat,
      tagOf,
    );
    showOwnEnding(run);
    noteOvertaking(
      run,
      order.map(({ attempt }) => attempt),
      order[mine].attempt,
    );
  } else {
    byId("grid").style.setProperty("--columns", String(Math.ceil(Math.sqrt(order.length))));
    byId("grid").classList.toggle("crowded", order.length > CROWD);
    grid.show(state, bySeat, tagOf);
    leaders.show(state, order.slice(0, LISTED_LEADERS), tagOf);
  }
}

/**
 * Passing someone who was ahead has its moment, but not each time two swap the lead.
 * @param {Run} run
 * @param {Attempt[]} attempts
 * @param {Attempt} mine
 */
function noteOvertaking(run, attempts, mine) {
  for (const { id, remaining } of attempts) {
    if (remaining < mine.remaining) wereAhead.add(id);
    const passed = remaining > mine.remaining && wereAhead.delete(id);
    if (passed && !run.over && performance.now() - overtookAt > OVERTAKE_PAUSE_MS) {
      overtookAt = performance.now();
      playSound("overtake");
      rivals.flash(mine.id);
    }
  }
}

/** @param {Run} run */
function showOwnEnding({ over, solved, result, moves, puzzle, elapsed }) {
  byId("done").hidden = !over;
  if (!over) return;
  const heading = result
    ? `You finished ${ordinal(result.place)}`
    : solved
      ? "Solved"
      : "You gave up";
  setText(byId("done-heading"), heading);
  const detail = `${againstOptimum(moves, puzzle.optimal)}, in ${duration(elapsed)}`;
  setText(byId("done-detail"), solved ? detail : "");
  setText(byId("done-notes"), result ? resultNotes(result) : "");
}

/**
 * @param {State} state
 * @param {number} now on the server's clock
 */
export function showTime({ race, phase }, now) {
  const underWay = race && phase !== "finished";
  const untilStart = underWay ? race.starts_at - now : -Infinity;
  const count = untilStart > 0 ? String(Math.min(3, Math.ceil(untilStart / 1000))) : "Go!";
  const text = untilStart > -GO_SHOWN_MS ? count : "";
  const countdown = byId("countdown");
  if (countdown.textContent !== text) {
    countdown.textContent = text;
    countdown.classList.toggle("go", untilStart <= 0);
    if (text) {
      announce(text);
      playSound(untilStart > 0 ? "count" : "go");
      if (!prefersStillness()) countdown.animate({ scale: [1.25, 1] }, 220);
    }
  }
  const left = underWay && race.ends_at && untilStart <= 0 ? race.ends_at - now : null;
  setText(byId("time-left"), left === null ? "" : timeLeft(Math.max(0, left)));
  byId("time-left").classList.toggle("urgent", left !== null && left < LAST_MINUTE_MS);
}

/** @param {number} ms */
const timeLeft = (ms) => `${stopwatch(ms, 0)}${ms < LAST_MINUTE_MS ? " s" : ""} left`;
