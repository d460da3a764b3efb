// A plan from the server, in words: the reason first, and the move last.

import { pegNames } from "./rules.js";

/** @import { Aim, Puzzle } from "./net/protocol.js" */
/**
 * @typedef {{ smallest: number, largest: number, to: string | null }} Mark disks, and the peg that they need
 * @typedef {{ text: string, mark: Mark }} Reason
 */

/**
 * @param {Puzzle} puzzle
 * @param {string} position
 * @param {Aim[]} plan
 * @returns {Reason[]} two if the largest disk can move now, and otherwise three
 */
export function reasonsFor(puzzle, position, plan) {
  const [{ disk, to }] = plan;
  const [now, waiting] = [...plan].reverse();
  const need = { text: needOf(puzzle, plan[0]), mark: { smallest: disk, largest: disk, to } };
  const move = `Move disk ${now.disk} from ${position[now.disk - 1]} to ${now.to}`;
  if (!waiting) return [need, { text: `Its way is clear. ${move}.`, mark: need.mark }];
  const clearing = clearingFor(puzzle, position[disk - 1], plan[0]);
  // With four pegs, a disk can move early without being in the next one's way.
  const isInTheWay = [position[waiting.disk - 1], waiting.to].includes(position[now.disk - 1]);
  const purpose = plan.length > 2 && isInTheWay ? `, to make way for ${waiting.disk}` : "";
  return [need, clearing, { text: `${move}${purpose}.`, mark: clearing.mark }];
}

/**
 * @param {Puzzle} puzzle
 * @param {Aim} aim
 */
function needOf({ goal, rule }, { disk, to }) {
  const home = goal[disk - 1];
  if (to === home) return `Disk ${disk} needs ${to}.`;
  return rule === "classic"
    ? `Disk ${disk} needs ${home}, and it is quicker in two moves: to ${to} first.`
    : `Disk ${disk} needs ${home}, and has to stop at ${to} first.`;
}

/**
 * @param {Puzzle} puzzle
 * @param {string} from
 * @param {Aim} aim
 * @returns {Reason}
 */
function clearingFor(puzzle, from, { disk, to }) {
  const spares = pegNames(puzzle).filter((peg) => peg !== from && peg !== to);
  const smaller = disk === 2 ? "1" : `1–${disk - 1}`;
  const mark = { smallest: 1, largest: disk - 1, to: spares.length === 1 ? spares[0] : null };
  // With two spare pegs there is no one place for them.
  const text = mark.to
    ? `So put ${smaller} on ${mark.to}.`
    : `So get ${smaller} off ${from} and ${to}.`;
  return { text, mark };
}
