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
  const now = plan[plan.length - 1];
  const need = { text: needOf(puzzle, plan[0]), mark: { smallest: disk, largest: disk, to } };
  const move = `Move disk ${now.disk} from ${position[now.disk - 1]} to ${now.to}`;
  if (plan.length === 1) return [need, { text: `Its way is clear. ${move}.`, mark: need.mark }];
  const clearing = clearingFor(puzzle, position[disk - 1], plan[0]);
  const text = `${chainOf(plan.slice(1, -1))}${move}.`;
  return [need, clearing, { text, mark: clearing.mark }];
}

/** @param {Aim[]} between the aims that lead from the largest disk to the one that moves */
function chainOf(between) {
  const needs = between.map(({ disk, to }) => `${disk} needs ${to}`);
  // There is room for two lines or three above the disks.
  if (needs.length > 2) needs.splice(1, needs.length - 2, "…");
  return needs.length ? `For that, ${needs.join(", ")}. ` : "";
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
