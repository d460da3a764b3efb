// The home page: solo play.

import { byId, setText } from "../dom.js";
import { remember } from "../feel/preferences.js";
import { onKeys } from "../keys.js";
import { onModePicked, showMode } from "../mode-picker.js";
import { modes, resized } from "../modes.js";
import { watchConnection } from "../play/connection-status.js";
import { showFinish } from "../play/finish.js";
import { Solo } from "../play/solo.js";
import { Table } from "../play/table.js";

/** @import { Retry, Setup } from "../play/solo.js" */

/** @type {Setup & { mode: string, retry: Retry | null }} */
const setup = JSON.parse(byId("setup").textContent ?? "");
let shownMode = "";

const table = new Table(
  () => {
    solo.deliver();
    render();
  },
  () => solo.reveal(),
);
const solo = new Solo(setup, {
  onChange: render,
  onReject: (code) => table.explainRejection(code),
  onHint: (move) => table.showHint(move),
});

function restart() {
  if (!solo.game.run.hidden) solo.begin(solo.game.mode, solo.game.retry);
  if (solo.game.run.hidden) solo.reveal();
}

function advance() {
  const mode = resized(solo.game.mode, 1);
  if (mode && solo.game.run.solved) solo.begin(mode);
}

function render() {
  const { run, mode, retry, wanted } = solo.game;
  const card = document.activeElement?.closest(".overlay");
  table.show(run);
  showFinish(run, mode);
  byId("cover").hidden = !run.hidden || Boolean(wanted);
  byId("hint").ariaDisabled = String(!run.playable);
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

onModePicked((mode) => solo.begin(mode));
onKeys({ r: restart, n: advance, h: () => solo.askForHint() });
for (const id of ["restart", "again", "reveal"]) byId(id).addEventListener("click", restart);
byId("next").addEventListener("click", advance);
byId("hint").addEventListener("click", () => solo.askForHint());

if (!setup.retry && setup.resume?.mode === setup.mode) solo.resume(setup.resume);
else solo.begin(setup.mode, setup.retry);
watchConnection(() => ({ offline: solo.offline, run: solo.game.run }));
