// The daily puzzle: one run in a room of one. The server draws the card before and after it.

import { announce, byId, toast } from "../dom.js";
import { againstOptimum, duration } from "../format.js";
import { keepLive, refresh } from "../live.js";
import { modes } from "../modes.js";
import { showName } from "../name.js";
import { explain, findDaily, putMe } from "../net/api.js";
import { watchConnection } from "../play/connection-status.js";
import { Run } from "../play/run.js";
import { Table } from "../play/table.js";
import { RoomSession } from "../room/session.js";

/** @import { RoomMessage } from "../net/protocol.js" */

const page = byId("daily");
const unrevealed = new Run(modes()[page.dataset.mode ?? ""].puzzle, Date, null);
/** @type {RoomSession | null} */
let session = null;
let playedHere = false;

const table = new Table(() => {
  session?.run?.deliver(session.socket);
  render();
});

/** @param {boolean} mayStart */
async function enter(mayStart) {
  try {
    showName(await putMe());
    const code = await findDaily();
    session?.socket.close();
    session = new RoomSession(code, false, {
      onMessage: (message) => hear(message, mayStart),
      onStatus: render,
    });
  } catch (error) {
    toast(explain(error));
  }
}

/**
 * @param {RoomMessage} message
 * @param {boolean} mayStart
 */
function hear(message, mayStart) {
  if (message.type === "state" && !message.race && mayStart) {
    session?.socket.send({ type: "start", key: "daily" });
  }
  if (message.type === "reject") table.explainRejection(message.code);
  if (message.type === "error") toast(message.message);
  render();
}

function render() {
  const run = session?.run ?? unrevealed;
  const playing = run !== unrevealed && !run.over;
  table.show(run);
  page.classList.toggle("playing", playing);
  byId("resign").ariaDisabled = String(!playing);
  if (playing && !playedHere) table.focus();
  if (playedHere && run.status !== "playing") {
    const { moves, puzzle, elapsed, solved } = run;
    if (solved)
      announce(`Solved in ${duration(elapsed)}. ${againstOptimum(moves, puzzle.optimal)}.`);
    refresh();
  }
  playedHere = (playedHere || playing) && run.status === "playing";
}

page.addEventListener("click", ({ target }) => {
  const id = target instanceof Element && target.closest("button")?.id;
  if (id === "begin") enter(true);
  const question = "Give up? There is no second attempt today.";
  if (id === "resign" && session?.run?.playable && confirm(question)) {
    session.socket.send({ type: "resign" });
  }
});

/** An attempt begun before a reload, or in another tab, shows its board without being asked. */
const showAttempt = () => session || !byId("daily-card").dataset.status || enter(false);

render();
showAttempt();
keepLive(showAttempt);
watchConnection(() => ({
  offline: session?.socket.status === "reconnecting",
  run: session?.run ?? null,
}));
