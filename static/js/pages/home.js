// The home page: solo play.

import { byId, setText } from "../dom.js";
import { onKeys } from "../keys.js";
import { modeTitle, onModePicked, showMode } from "../mode-picker.js";
import { watchConnection } from "../play/connection-status.js";
import { showFinish } from "../play/finish.js";
import { Solo } from "../play/solo.js";
import { Table } from "../play/table.js";

/** @import { Setup } from "../play/solo.js" */

/** @type {Setup & { mode: string }} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const modes = Object.keys(setup.puzzles);
let shownMode = "";

const table = new Table(() => {
  solo.deliver();
  render();
});
const solo = new Solo(setup, {
  onChange: render,
  onReject: (code) => table.explainRejection(code),
});

const nextMode = () => modes.at(modes.indexOf(solo.game.mode) + 1);
const restart = () => solo.begin(solo.game.mode);

function advance() {
  const mode = nextMode();
  if (mode && solo.game.run.solved) solo.begin(mode);
}

function render() {
  const { run, mode } = solo.game;
  const cardHadFocus = byId("finish").contains(document.activeElement);
  table.show(run);
  showFinish(run, mode);
  if (cardHadFocus && !run.solved) table.focus();
  if (mode !== shownMode) changeMode(mode);
}

/** @param {string} mode */
function changeMode(mode) {
  shownMode = mode;
  showMode(mode);
  const next = nextMode();
  byId("next").hidden = !next;
  setText(byId("next-size"), next ? modeTitle(next) : "");
  byId("new-room").dataset.newRoom = mode;
  // A cookie, so that the server opens this mode's board and leaderboard next time.
  document.cookie = `mode=${mode}; path=/; max-age=31536000; samesite=lax`;
  if (location.search) history.replaceState(null, "", `?mode=${mode}`);
}

onModePicked((mode) => solo.begin(mode));
onKeys({ r: restart, n: advance });
byId("restart").addEventListener("click", restart);
byId("again").addEventListener("click", restart);
byId("next").addEventListener("click", advance);

if (setup.resume?.mode === setup.mode) solo.resume(setup.resume);
else solo.begin(setup.mode);
watchConnection(() => ({ offline: solo.offline, run: solo.game.run }));
