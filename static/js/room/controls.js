// The room's buttons, each of which sends one message.

import { byId } from "../dom.js";
import { onModePicked, showMode } from "../mode-picker.js";
import { raceAgain } from "./matching.js";
import { isHosting, isPerson } from "./members.js";

/** @import { Session } from "../play/session.js" */

/**
 * @param {Session} session
 * @param {(message: object) => void} send
 */
export function setUpControls(session, send) {
  /** @type {(id: string, act: () => unknown) => void} */
  const onClick = (id, act) =>
    // The second click of a double click would only be refused.
    byId(id).addEventListener("click", ({ detail }) => detail <= 1 && act());
  const isPublic = byId("room").classList.contains("public");
  onClick("start", () => send({ type: "start" }));
  onClick("rematch", isPublic ? raceAgain : () => send({ type: "ready" }));
  onClick("withdraw", () => send({ type: "ready", ready: false }));
  onClick("leave", () => mayLeave(session) && send({ type: "leave" }));
  onClick("resign", () => confirm("Give up this race?") && session.giveUp());
  onClick("end", () => confirm("End this race for everyone?") && send({ type: "end" }));

  const [lock, sitOut] = [byId("lock", HTMLInputElement), byId("sit-out", HTMLInputElement)];
  lock.addEventListener("change", () => send({ type: "lock", locked: lock.checked }));
  sitOut.addEventListener("change", () => send({ type: "sit_out", sitting_out: sitOut.checked }));
  const [casual, level] = [byId("casual", HTMLInputElement), byId("level", HTMLSelectElement)];
  casual.addEventListener("change", () => send({ type: "casual", casual: casual.checked }));
  onClick("add-computer", () => send({ type: "add_computer", level: Number(level.value) }));
  onModePicked((mode) => {
    // The next press of + counts from here, however slow the answer.
    showMode(mode);
    send({ type: "mode", mode });
  });
}

/** @param {Session} session */
function mayLeave({ run, state }) {
  const hasHeir = state?.players.some((each) => isPerson(each) && each.id !== state.you);
  const costs = [
    run && !run.over && "You will give up this race.",
    hasHeir &&
      state &&
      isHosting(state) &&
      !state.stands_in_for &&
      "Someone else will be its host.",
  ].filter(Boolean);
  return !costs.length || confirm(`Leave this room? ${costs.join(" ")}`);
}
