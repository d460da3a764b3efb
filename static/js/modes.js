// The modes, as the server lists them in the page.

import { byId } from "./dom.js";

/** @import { Puzzle } from "./net/protocol.js" */
/**
 * A scramble's puzzle has no disks here: it stands in for one that is yet to be revealed.
 * @typedef {{ title: string, disks: number, task: string, rule_line: string, puzzle: Puzzle }} Mode
 */

/** @type {Record<string, Mode> | undefined} */
let listed;

/** @returns {Record<string, Mode>} */
export const modes = () => (listed ??= JSON.parse(byId("mode-list").textContent ?? ""));

/**
 * The same kind of puzzle with more or fewer disks, if there is one.
 * @param {string} key
 * @param {number} more
 */
export function resized(key, more) {
  const other = key.replace(/\d+$/, (disks) => String(Number(disks) + more));
  return other in modes() ? other : null;
}
