// Between races: starting the next one, and what it waits for.

import { byId, setText } from "../dom.js";
import { asShown } from "./audience.js";
import { isHosting, isInTheRace, isPerson, nextRacers, ownMember } from "./members.js";
import { isSeriesOver, raceNumber } from "./series.js";
import { puzzleTitle, sizesDiffer } from "./sizes.js";

/** @import { State } from "../net/protocol.js" */

/** @param {State} state */
export function showLobby(state) {
  const me = ownMember(asShown(state));
  const hasVote = Boolean(me) && (state.host === null || state.phase === "finished");
  // With nobody else to wait for, a vote starts the race at once anyway.
  const isAlone = hasVote && !state.held && state.players.filter(isPerson).length === 1;
  const mayStart = isHosting(state) && !isAlone;

  byId("start").hidden = !mayStart;
  const onlyHosts = mayStart && Boolean(me?.sitting_out);
  const startLeads = mayStart && (!hasVote || onlyHosts || state.held || isSeriesOver(state));
  byId("start").classList.toggle("primary", startLeads);
  byId("rematch").classList.toggle("primary", !startLeads);
  setText(byId("start"), startLabel(state, !startLeads));
  byId("rematch").hidden = !hasVote || Boolean(me?.ready);
  setText(byId("rematch"), onlyHosts ? "Race too" : voteLabel(state, mayStart));
  const hadFocus = document.activeElement?.id;
  byId("withdraw").hidden = !me?.ready;
  setText(byId("withdraw"), state.host ? "Ready ✓ (undo)" : "Stop looking");
  if (hadFocus === "rematch" || hadFocus === "withdraw") {
    byId(me?.ready ? "withdraw" : "rematch").focus({ preventScroll: true });
  }
}

/**
 * @param {State} state
 * @param {boolean} besideVote
 */
function startLabel(state, besideVote) {
  if (raceNumber(state)) return `Start race ${raceNumber(state)}`;
  if (besideVote) return "Start now";
  if (isSeriesOver(state)) return "New series";
  return state.phase === "finished" ? "Next race" : "Start race";
}

/**
 * @param {State} state
 * @param {boolean} besideStart
 */
function voteLabel(state, besideStart) {
  if (!state.host) return isInTheRace(state) ? "Race again" : "Find a race";
  if (state.held || (state.series && besideStart)) return "Ready";
  if (isSeriesOver(state)) return "New series";
  return state.series || state.rotate ? "Next race" : "Rematch";
}

/**
 * What the room is waiting for. It may be counting down.
 * @param {State} state
 * @param {number} now
 */
export function showWaiting(state, now) {
  const { players, phase, host, casual } = state;
  const takingPart = players.filter((each) => isPerson(each) && !each.sitting_out);
  const entrants = takingPart.filter(({ connected }) => connected);
  const away = takingPart.length - entrants.length;
  const ratable = !casual && entrants.filter(({ kind }) => kind === "registered").length > 1;
  const isUnequal = sizesDiffer(state);
  const whose = isUnequal && ownMember(asShown(state))?.sitting_out === false ? " for you" : "";
  const votes = entrants.filter((each) => each.ready).length;
  const tally = `${votes} of ${takingPart.length} ready${away ? `, ${away} away` : ""}.`;
  const sentences = [
    `Next ${ratable && !isUnequal ? "rated " : ""}race: ${puzzleTitle(asShown(state)).toLowerCase()}${whose}.`,
    ratable && isUnequal && "Sizes differ, so it is not rated.",
    host && phase === "finished" && takingPart.length > 1 && tally,
    whatIsAwaited(state, now),
  ];
  setText(byId("waiting"), sentences.filter(Boolean).join(" "));
}

/**
 * @param {State} state
 * @param {number} now
 */
function whatIsAwaited(state, now) {
  const { players, phase, you, host, rematch_at } = state;
  const me = ownMember(asShown(state));
  if (!host && me && !me.ready) return "You are not in the queue.";
  if (rematch_at) return `It starts in ${Math.max(0, Math.ceil((rematch_at - now) / 1000))} s.`;
  if (!host) return me && "Looking for a rival…";
  if (me?.sitting_out) return "You are sitting out.";
  if (you === host && !nextRacers(state).some(isPerson)) return "Waiting for racers to join.";
  if (phase === "finished") return state.held && you !== host ? "The host will start it." : "";
  if (state.club && !players.some(({ connected }) => connected)) return "Waiting for members.";
  if (!players.some(({ id, connected }) => id === host && connected)) {
    return "The host is away. If they stay away, someone here will stand in.";
  }
  if (you !== host) return "Waiting for the host to start.";
  return players.length > 1 ? "Start when everyone is here." : "Invite a friend, then start.";
}
