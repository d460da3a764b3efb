// Whether a move is legal, so that it can show at once. Solving and scoring are the server's.

/** @import { Puzzle } from "./net/protocol.js" */
/** @typedef {"not_allowed" | "same_peg" | "empty_peg" | "larger_on_smaller"} Illegal */

/** @param {Puzzle} puzzle */
export const pegNames = (puzzle) => [..."ABCD".slice(0, puzzle.pegs)];

/**
 * The number of a peg's top disk, or 0 if it is empty.
 * @param {string} position
 * @param {string} peg
 */
export const topDisk = (position, peg) => position.indexOf(peg) + 1;

/**
 * @param {Puzzle} puzzle
 * @param {string} position
 * @param {string} move
 * @returns {Illegal | null}
 */
export function whyIllegal(puzzle, position, [from, to]) {
  const pegs = pegNames(puzzle);
  if (!pegs.includes(from) || !pegs.includes(to)) return "not_allowed";
  if (from === to) return "same_peg";
  const step = pegs.indexOf(to) - pegs.indexOf(from);
  if (puzzle.rule === "adjacent" && Math.abs(step) > 1) return "not_allowed";
  if (puzzle.rule === "cyclic" && (step + pegs.length) % pegs.length !== 1) return "not_allowed";
  const [disk, under] = [topDisk(position, from), topDisk(position, to)];
  if (!disk) return "empty_peg";
  return under && under < disk ? "larger_on_smaller" : null;
}

/**
 * The position after a legal move.
 * @param {string} position
 * @param {string} move
 */
export const after = (position, [from, to]) => position.replace(from, to);

/** @param {string} position */
export const isTower = (position) => new Set(position).size === 1;
