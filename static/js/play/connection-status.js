// Tells the player when their moves are not getting through.

import { byId, setText } from "../dom.js";

/** @import { Run } from "./run.js" */

const SLOW_MS = 2000;

/**
 * @param {() => { offline: boolean, run: Run | null }} read
 * @returns {() => void} shows the status at once, rather than at the next look
 */
export function watchConnection(read) {
  const show = () => {
    const { offline, run } = read();
    const oldest = run?.pending[0];
    const slow = oldest && Date.now() - oldest.madeAt > SLOW_MS;
    const carryOn = run?.playable ? " You can keep playing." : "";
    const trouble = offline ? "Reconnecting…" : slow ? "Saving your moves…" : "";
    setText(byId("connection"), trouble && trouble + carryOn);
  };
  setInterval(show, 500);
  return show;
}
