// What a solved step of the training path has earned.

import { counted } from "../format.js";

/** @import { Puzzle, Result } from "../net/protocol.js" */
/**
 * @typedef {{ key: string, title: string, idea: string, goal: string, mode: string, puzzle: Puzzle, most_moves: number }} Step
 * @typedef {"with_hints" | "unaided"} Earned
 */

/**
 * @param {Step} step
 * @param {number} moves
 * @param {Result | null} result null until the server has the run
 * @returns {{ verdict: string, remark: string, earns?: Earned }}
 */
export function outcomeOf({ most_moves }, moves, result) {
  const took = counted(moves, "move");
  if (moves > most_moves) {
    const remark = `That took ${took}, and the goal is ${most_moves}. Try again: Hint says why each move is right.`;
    return { verdict: "Solved", remark };
  }
  if (!result) return { verdict: "Goal met", remark: `${took}. Saving…` };
  return result.unranked_reason === "hinted"
    ? {
        verdict: "Goal met ✓",
        remark: `${took}. Do it without a hint for a\u00a0★.`,
        earns: "with_hints",
      }
    : { verdict: "Goal met ★", remark: `${took}, all by yourself.`, earns: "unaided" };
}
