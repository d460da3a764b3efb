// A room's page: lobby, race and results, for racers and watchers.

import { announce, byId, everyTenth, setText, toast } from "../dom.js";
import { celebrate } from "../feel/celebration.js";
import { againstOptimum, duration, ordinal } from "../format.js";
import { modes } from "../modes.js";
import { showName } from "../name.js";
import { explain, persistently, putMe } from "../net/api.js";
import { Session } from "../play/session.js";
import { Table } from "../play/table.js";
import { setUpControls } from "../room/controls.js";
import { isHosting, showLobby, showWaiting } from "../room/lobby.js";
import { followQueue } from "../room/matching.js";
import { showRace, showTime } from "../room/race.js";
import { showResults } from "../room/results.js";

/** @import { RoomMessage, State } from "../net/protocol.js" */
/** @import { Stage } from "../play/session.js" */

const ADMISSION_REFUSALS = ["locked", "room_full", "removed"];
/** @type {Partial<Record<Stage, string>>} the rest are the player's own race */
const VIEWS = { lobby: "lobby", watching: "watch", finished: "results" };

const page = byId("room");
const bigScreen = page.classList.contains("big-screen");
/** Why this page could not join, if it tried. */
let turnedAway = "";
let awaitedFrame = 0;
/** @type {number | null} */
let announcedAttempt = null;

const session = new Session({ findRoom, watches: bigScreen, onMessage, onChange });
const table = new Table(session);
setUpControls(send);
session.enter();
everyTenth(showClocks);

/** @param {() => void} onUnreachable */
async function findRoom(onUnreachable) {
  try {
    if (!bigScreen) showName(await persistently(putMe, onUnreachable));
  } catch (error) {
    turnedAway = explain(error);
  }
  return page.dataset.code ?? "";
}

/** @param {object} message */
function send(message) {
  if (session.send(message)) return;
  toast("Not connected. Try again in a moment.");
  if (session.state) showState(session.state);
}

function onChange() {
  // The page for a dead code says so, and offers a new room.
  if (session.connection === "gone") location.reload();
  awaitedFrame ||= requestAnimationFrame(onFrame);
  table.showConnection();
}

/** @param {RoomMessage} message */
function onMessage(message) {
  const { state } = session;
  table.hear(message);
  if (message.type === "error") {
    if (ADMISSION_REFUSALS.includes(message.code)) turnedAway = message.message;
    else toast(message.message);
  }
  if (!state) return;
  if (message.type === "state" || message.type === "error") showState(state);
  else table.show(session.run);
}

/** @param {State} state */
function showState(state) {
  const { race, you } = state;
  const { run, stage } = session;
  const view = VIEWS[stage] ?? "race";
  const underWay = stage !== "lobby" && stage !== "finished";
  const previousView = page.dataset.view;
  page.dataset.view = view;

  const me = state.players.find(({ id }) => id === you);
  if (me) showName(me);
  if (me) turnedAway = "";
  table.show(view === "race" ? run : null);
  const mode = modes()[underWay && race ? race.mode : state.mode];
  setText(byId("room-mode"), mode.title);
  setText(byId("rule-line"), `${mode.task}. ${mode.rule_line}`);
  byId("rated").hidden = !underWay || !race?.rated;
  byId("end").hidden = !underWay || !isHosting(state);
  byId("resign").hidden = stage !== "countdown" && stage !== "playing";
  const waiting = me?.sitting_out ? "You are sitting this race out." : "You are in the next race.";
  const watching = turnedAway || "You are not in this room, but you can watch.";
  setText(byId("notice-text"), me ? waiting : watching);
  byId("notice").hidden = bigScreen || (me !== undefined && view !== "watch");
  byId("rejoin").hidden = me !== undefined;
  if (!underWay) showLobby(state, send);
  if (view === "results" && race) showResults(state, race);

  if (view !== previousView && previousView !== "loading") {
    scrollTo(0, 0);
    if (view === "race") table.focus();
    if (view === "results") byId("results-heading").focus({ preventScroll: true });
    const won = run?.result?.place === 1 && race && race.attempts.length > 1;
    if (view === "results" && won) celebrate(byId("results-heading"));
  }
  announceOwnResult();
  followQueue(state);
  // A room made for a race against a ghost or a computer has nobody to wait for.
  if (location.hash === "#start") {
    history.replaceState(null, "", location.pathname);
    if (stage === "lobby" && isHosting(state)) send({ type: "start" });
  }
}

function announceOwnResult() {
  const { run } = session;
  if (!run?.result || run.id === announcedAttempt) return;
  announcedAttempt = run.id;
  const { place, moves, optimal, time_ms } = run.result;
  announce(
    `You finished ${ordinal(place)} in ${duration(time_ms)}. ${againstOptimum(moves, optimal)}.`,
  );
}

/** Rivals are drawn once a frame, however many messages came. */
function onFrame() {
  const { state, run, stage } = session;
  awaitedFrame = 0;
  showClocks();
  if (state && stage !== "lobby" && stage !== "finished") showRace(state, run);
}

function showClocks() {
  const { state, stage, clock } = session;
  const now = clock.now();
  if (state) showTime(state, now);
  if (state && (stage === "lobby" || stage === "finished")) showWaiting(state, now);
  return now - (state?.race?.starts_at ?? 0);
}
