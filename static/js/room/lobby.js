// Between races: the mode, and starting the next one.

import { byId, setText } from "../dom.js";
import { showMode } from "../mode-picker.js";
import { modes } from "../modes.js";
import { isHosting, isInTheRace, isPerson, ownMember } from "./members.js";

/** @import { State } from "../net/protocol.js" */

/** @param {State} state */
export function showLobby(state) {
  const me = ownMember(state);
  const hosting = isHosting(state);
  const finished = state.phase === "finished";

  showMode(state.mode);
  byId("modes", HTMLFieldSetElement).disabled = !hosting;
  // With nobody else to wait for, a rematch starts at once anyway.
  byId("start").hidden = !hosting || (finished && state.players.filter(isPerson).length === 1);
  byId("start").classList.toggle("primary", !finished);
  setText(byId("start"), finished ? "Start now" : "Start race");
  byId("rematch").hidden = !me || me.ready || (state.host !== null && !finished);
  const hasRaced = isInTheRace(state);
  setText(byId("rematch"), state.host ? "Rematch" : hasRaced ? "Race again" : "Find a race");
  const hadFocus = document.activeElement?.id;
  byId("withdraw").hidden = !me?.ready;
  setText(byId("withdraw"), state.host ? "Ready ✓ (undo)" : "Stop looking");
  if (hadFocus === "rematch" || hadFocus === "withdraw") {
    byId(me?.ready ? "withdraw" : "rematch").focus({ preventScroll: true });
  }
}

/**
 * What the room is waiting for. It may be counting down.
 * @param {State} state
 * @param {number} now
 */
export function showWaiting(state, now) {
  const { players, phase, host, mode, casual } = state;
  const takingPart = players.filter((each) => isPerson(each) && !each.sitting_out);
  const entrants = takingPart.filter(({ connected }) => connected);
  const away = takingPart.length - entrants.length;
  const rated = !casual && entrants.filter(({ kind }) => kind === "registered").length > 1;
  const votes = entrants.filter((each) => each.ready).length;
  const tally = `${votes} of ${takingPart.length} ready${away ? `, ${away} away` : ""}.`;
  const sentences = [
    `Next ${rated ? "rated " : ""}race: ${modes()[mode].title.toLowerCase()}.`,
    host && phase === "finished" && tally,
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
  const me = ownMember(state);
  if (!host && me && !me.ready) return "You are not in the queue.";
  if (rematch_at) return `It starts in ${Math.max(0, Math.ceil((rematch_at - now) / 1000))} s.`;
  if (!host) return me && "Looking for a rival…";
  if (me?.sitting_out) return "You are sitting out.";
  if (phase === "finished") return "";
  if (!players.some(({ id, connected }) => id === host && connected)) {
    return "The host is away. If they stay away, someone here will stand in.";
  }
  if (you !== host) return "Waiting for the host to start.";
  return players.length > 1 ? "Start when everyone is here." : "Invite a friend, then start.";
}
