// Runs the lesson's function and records every step, so that it can be walked both ways.

import { after } from "../rules.js";

/**
 * @typedef {object} Call
 * @property {number} n
 * @property {string} source
 * @property {string} spare
 * @property {string} target
 * @property {Call | null} caller
 * @property {number} moveNumber of its own move, from 1
 * @property {number} firstStep
 * @property {number} lastStep
 *
 * @typedef {"test" | "return" | "clear" | "move" | "rebuild" | "done"} Line
 * @typedef {{ line: Line, call: Call, moves: number, position: string }} Step
 * @typedef {{ steps: Step[], calls: Call[] }} Trace `calls` are those that move a disk, in order
 */

/**
 * @param {number} disks
 * @param {string} from
 * @param {string} to
 * @returns {Trace}
 */
export function trace(disks, from, to) {
  /** @type {Trace} */
  const { steps, calls } = { steps: [], calls: [] };
  let position = from.repeat(disks);

  /** @type {(line: Line, call: Call) => number} */
  const record = (line, call) => steps.push({ line, call, moves: calls.length, position });

  /** @type {(n: number, source: string, spare: string, target: string, caller: Call | null) => Call} */
  const hanoi = (n, source, spare, target, caller) => {
    const firstStep = steps.length;
    const call = { n, source, spare, target, caller, moveNumber: 0, firstStep, lastStep: 0 };
    if (n === 0) {
      record("return", call);
    } else {
      record("test", call);
      record("clear", call);
      hanoi(n - 1, source, target, spare, call);
      position = after(position, source + target);
      call.moveNumber = calls.push(call);
      record("move", call);
      record("rebuild", call);
      hanoi(n - 1, spare, source, target, call);
    }
    call.lastStep = steps.length - 1;
    return call;
  };

  record("done", hanoi(disks, from, "ABC".replace(from, "").replace(to, ""), to, null));
  return { steps, calls };
}

/**
 * The calls under way, outermost first.
 * @param {Call | null} call
 * @returns {Call[]}
 */
export const stackOf = (call) => (call ? [...stackOf(call.caller), call] : []);

/**
 * The position after any number of moves from A to C, and the last of those moves.
 * Each disk, from the largest, has either made its move or not, and that is one binary digit.
 * @param {number} disks
 * @param {bigint} moves
 */
export function towerAfter(disks, moves) {
  let [source, spare, target] = "ABC";
  let position = "";
  let last = null;
  for (let disk = disks; disk > 0; disk--) {
    if ((moves >> BigInt(disk - 1)) & 1n) {
      position = target + position;
      last = { disk, source, target };
      [source, spare] = [spare, source];
    } else {
      position = source + position;
      [spare, target] = [target, spare];
    }
  }
  return { position, last };
}
