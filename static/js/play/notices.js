// Telling the player what the server refused, and whatever of theirs was lost.

import { toast } from "../dom.js";
import { checkWhoIAm } from "../name.js";

/** @import { Loss } from "./run.js" */
/** @import { Message } from "./session.js" */

/** @type {Record<string, string>} */
const CAUSES = {
  race_over: "the race had ended by the time that the server heard from you",
  run_over: "the run had ended by the time that the server heard from you",
  not_running: "the race was not running",
  out_of_order: "the board had changed in another tab",
  too_many_moves: "this run has reached the limit on moves",
  not_yours: "this browser is no longer its player",
  kept_other: "you chose to keep the run that was under way",
  another_tab: "you began another, or gave it up, in another tab",
};

/** @param {Loss} loss */
function lossInWords({ moves, finish, cause }) {
  const why = CAUSES[cause] ?? "the server refused it";
  if (!moves) return `Your run cannot go on: ${why}.`;
  const what = finish ? "finish" : moves === 1 ? "last move" : `last ${moves} moves`;
  // The server will not say whether such moves had reached it.
  if (cause === "not_yours")
    return `Your ${what} could not be sent: that run is over, or no longer yours.`;
  return `Your ${what} did not count: ${why}.`;
}

/** @param {Message} message */
export function tell(message) {
  if (message.type === "loss") toast(lossInWords(message), { lasting: true });
  if (message.type !== "error") return;
  // Only the server can say whom the browser's cookie stands for now.
  if (message.code === "signed_out") checkWhoIAm();
  else toast(message.message);
}
