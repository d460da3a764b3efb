// Noticing that a player is lost, from their moves alone.

import { isTower } from "../rules.js";

/** @import { Puzzle } from "../net/protocol.js" */

export const REMEMBERED = 24;
/** Undoing a few moves comes back to a few positions, and is no sign of trouble. */
const RETURNS_OF_THE_LOST = 8;

/**
 * The peg on which the two largest disks have been stacked by mistake, if they have.
 * @param {Puzzle} puzzle
 * @param {string} position
 */
export function wrongPeg({ start, goal, rule }, position) {
  const [second, peg] = position.slice(-2);
  // Under the other rules, the way to the goal leads through the middle peg.
  const isAstray = rule === "classic" && isTower(goal) && peg !== goal[0] && peg !== start.at(-1);
  return isAstray && second === peg ? peg : null;
}

/**
 * @param {Puzzle} puzzle
 * @param {string[]} recent the latest positions
 * @param {number} moves
 */
export const isGoingInCircles = ({ optimal }, recent, moves) =>
  recent.length - new Set(recent).size >= RETURNS_OF_THE_LOST || moves >= 2 * optimal + 10;
