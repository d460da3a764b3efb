// The room's buttons, each of which sends one message.

import { byId } from "../dom.js";
import { onModePicked } from "../mode-picker.js";
import { raceAgain } from "./matching.js";

/** @param {(message: object) => void} send */
export function setUpControls(send) {
  /**
   * @param {string} id
   * @param {string} type
   * @param {string} [question]
   */
  const onClick = (id, type, question) =>
    byId(id).addEventListener("click", (event) => {
      // The second click of a double click would only be refused.
      if (event.detail <= 1 && (!question || confirm(question))) send({ type });
    });
  onClick("start", "start");
  if (byId("room").classList.contains("public"))
    byId("rematch").addEventListener("click", raceAgain);
  else onClick("rematch", "ready");
  onClick("leave", "leave");
  onClick("resign", "resign", "Give up this race?");
  onClick("end", "end", "End this race for everyone?");

  const [lock, sitOut] = [byId("lock", HTMLInputElement), byId("sit-out", HTMLInputElement)];
  lock.addEventListener("change", () => send({ type: "lock", locked: lock.checked }));
  sitOut.addEventListener("change", () => send({ type: "sit_out", sitting_out: sitOut.checked }));
  const [casual, level] = [byId("casual", HTMLInputElement), byId("level", HTMLSelectElement)];
  casual.addEventListener("change", () => send({ type: "casual", casual: casual.checked }));
  byId("add-computer").addEventListener("click", ({ detail }) => {
    if (detail <= 1) send({ type: "add_computer", level: Number(level.value) });
  });
  onModePicked((mode) => send({ type: "mode", mode }));
}
