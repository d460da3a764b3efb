// The server's last `state`, kept current by the messages that follow it.

import { modes } from "../modes.js";

/** @import { Progress, RoomMessage, State } from "./protocol.js" */

/**
 * @param {State | null} state
 * @param {RoomMessage} message
 */
export function keepCurrent(state, message) {
  if (message.type === "state") {
    const { race } = message;
    // A secret scramble is shown as a puzzle with no disks.
    if (race && !race.puzzle) {
      race.puzzle = modes()[race.mode].puzzle;
      race.puzzles[race.mode] = race.puzzle;
      for (const each of race.attempts) {
        const { optimal } = (race.puzzles[each.mode] = modes()[each.mode].puzzle);
        Object.assign(each, { position: "", remaining: optimal });
      }
    }
    return message;
  }
  /** @param {Progress} board */
  const take = (board) => {
    const attempt = state?.race?.attempts.find(({ id }) => id === board.id);
    if (attempt && board.seq > attempt.seq) Object.assign(attempt, board);
  };
  if (message.type === "progress") message.attempts.forEach(take);
  if (message.type === "ack") {
    const { attempt: id, seq, position, remaining = 0 } = message;
    if (position) take({ id, seq, position, remaining });
  }
  return state;
}
