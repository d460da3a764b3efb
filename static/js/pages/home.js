// The home page: solo play.

import { byId, setText, toast } from "../dom.js";
import { remember } from "../feel/preferences.js";
import { onKeys } from "../keys.js";
import { onModePicked, showMode } from "../mode-picker.js";
import { modes, resized } from "../modes.js";
import { showName } from "../name.js";
import { createRoom, persistently, putMe } from "../net/api.js";
import { showFinish } from "../play/finish.js";
import { Session } from "../play/session.js";
import { Table } from "../play/table.js";

/** @import { Retry, Run } from "../play/run.js" */
/** @import { StoredRun } from "../play/session.js" */

/** @type {{ now: number, mode: string, room: string | null, retry: Retry | null, resume: StoredRun | null }} */
const setup = JSON.parse(byId("setup").textContent ?? "");
let shownMode = "";

const session = new Session({
  leads: true,
  code: setup.room,
  findRoom: (onUnreachable) => persistently(makeRoom, onUnreachable),
  onMessage(message) {
    table.hear(message);
    if (message.type === "error" && message.code !== "wrong_phase") toast(message.message);
  },
  onChange: render,
});
const currentRun = () => /** @type {Run} */ (session.run);
const restart = () => session.restart();
const table = new Table(session, restart);

/** @returns {Promise<string>} */
async function makeRoom() {
  showName(await putMe());
  return createRoom(currentRun().mode, true);
}

function advance() {
  const mode = resized(currentRun().mode, 1);
  if (mode && currentRun().solved) session.begin(mode);
}

function render() {
  const run = currentRun();
  const { mode, retry } = run;
  const card = document.activeElement?.closest(".overlay");
  table.show(run);
  showFinish(run);
  byId("cover").hidden = session.stage !== "covered";
  byId("hint").ariaDisabled = String(session.stage !== "playing");
  if (card instanceof HTMLElement && card.hidden) table.focus();
  const { task, rule_line } = modes()[mode];
  setText(byId("task"), task);
  setText(
    byId("rule-line"),
    retry ? `Practice from move ${retry.seq + 1}. ${rule_line}` : rule_line,
  );
  if (mode !== shownMode) changeMode(mode);
}

/** @param {string} mode */
function changeMode(mode) {
  shownMode = mode;
  showMode(mode);
  const next = resized(mode, 1);
  byId("next").hidden = !next;
  setText(byId("next-size"), next ? `${next.split("-")[1]} disks` : "");
  byId("new-room").dataset.newRoom = byId("race-computer").dataset.newRoom = mode;
  remember("mode", mode);
  if (location.search) history.replaceState(null, "", `?mode=${mode}`);
}

onModePicked((mode) => session.begin(mode));
onKeys({ r: restart, n: advance, h: () => session.askForHint() });
for (const id of ["restart", "again", "reveal"]) byId(id).addEventListener("click", restart);
byId("next").addEventListener("click", advance);
byId("hint").addEventListener("click", () => session.askForHint());

const [load] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
session.clock.guess(setup.now, Date.now() - performance.now() + (load?.responseStart ?? 0));
if (!setup.retry && setup.resume?.mode === setup.mode) session.resume(setup.resume);
else session.begin(setup.mode, setup.retry);
