// Numbers and results in words.

import { pegNames } from "./rules.js";

/** @import { Puzzle, Result } from "./net/protocol.js" */

/**
 * "4.56" or "1:01.00". Cut short, never rounded up, like a stopwatch.
 * @param {number} ms
 * @param {number} decimals
 */
export function stopwatch(ms, decimals) {
  const whole = Math.floor(ms / 1000);
  const fraction = decimals
    ? "." + String(1000 + Math.floor(ms % 1000)).slice(1, 1 + decimals)
    : "";
  const [minutes, seconds] = [Math.floor(whole / 60), whole % 60];
  return (minutes ? `${minutes}:${String(seconds).padStart(2, "0")}` : seconds) + fraction;
}

/** @param {number} ms */
export const duration = (ms) => stopwatch(ms, 2) + (ms < 60_000 ? " s" : "");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const ORDINAL_RULES = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export const ordinal = (place) => place + ORDINAL_ENDINGS[ORDINAL_RULES.select(place)];

/**
 * @param {number} moves
 * @param {number} optimal
 */
export const againstOptimum = (moves, optimal) =>
  moves === optimal ? "Perfect" : `${counted(moves - optimal, "move")} over`;

/**
 * "empty", or "from the top, 1, 3".
 * @param {string} position
 * @param {string} name
 */
export function describePeg(position, name) {
  const disks = [...position].flatMap((peg, index) => (peg === name ? [index + 1] : []));
  return disks.length ? `from the top, ${disks.join(", ")}` : "empty";
}

/**
 * @param {Puzzle} puzzle
 * @param {string} position
 */
export const describePosition = (puzzle, position) =>
  pegNames(puzzle)
    .map((name) => `Peg ${name}: ${describePeg(position, name)}.`)
    .join(" ");

const UNRANKED = {
  too_fast: "Not ranked: the moves came faster than a person can play.",
  hidden: "Not ranked: this site's operator has hidden the result.",
  hinted: "Not ranked: you took a hint.",
  practice: "Practice, so not ranked: the position was known beforehand.",
  second_try: "Not ranked: you had started this daily puzzle before.",
  opponent: "",
};
const TIMED_ON_ARRIVAL =
  "Your last move reached the server late, so the time is taken from its arrival.";

/**
 * What a player should know about how their result was judged.
 * @param {Result} result
 */
export const resultNotes = (result) =>
  [
    result.unranked_reason && UNRANKED[result.unranked_reason],
    result.timed_on_arrival && TIMED_ON_ARRIVAL,
  ]
    .filter(Boolean)
    .join(" ");
