// Between races: who is here, the mode, and starting the next one.

import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { showMode } from "../mode-picker.js";
import { modes } from "../modes.js";
import { editName } from "../name.js";
import { CROWD, playerName, tagger } from "./standings.js";

/** @import { Member, State } from "../net/protocol.js" */

/** @param {State} state */
export const isHosting = ({ you, host }) => you !== null && you === host;

/** @param {Member} member */
const isPerson = ({ kind }) => kind === "guest" || kind === "registered";

/**
 * @param {State} state
 * @param {(message: object) => void} send
 */
export function showLobby(state, send) {
  const me = state.players.find(({ id }) => id === state.you);
  const hosting = isHosting(state);
  const finished = state.phase === "finished";

  showPlayers(state, send);
  showMode(state.mode);
  byId("modes", HTMLFieldSetElement).disabled = !hosting;
  // With nobody else to wait for, a rematch starts at once anyway.
  byId("start").hidden = !hosting || (finished && state.players.filter(isPerson).length === 1);
  byId("start").classList.toggle("primary", !finished);
  setText(byId("start"), finished ? "Start now" : "Start race");
  byId("rematch").hidden = !me || (state.host ? !finished : me.ready);
  byId("rematch").ariaDisabled = String(Boolean(me?.ready));
  setText(byId("rematch"), me?.ready ? "Ready ✓" : state.host ? "Rematch" : "Race again");
  byId("player-options").hidden = !me;
  for (const id of ["lock-option", "casual-option", "computers"]) byId(id).hidden = !hosting;
  byId("casual", HTMLInputElement).checked = state.casual;
  byId("lock", HTMLInputElement).checked = state.locked;
  byId("sit-out", HTMLInputElement).checked = Boolean(me?.sitting_out);
  byId("locked-note").hidden = !state.locked;
}

/**
 * What the room is waiting for. It may be counting down.
 * @param {State} state
 * @param {number} now
 */
export function showWaiting(state, now) {
  const { players, phase, host, mode, casual } = state;
  const entrants = players.filter((each) => isPerson(each) && each.connected && !each.sitting_out);
  const rated = !casual && entrants.filter(({ kind }) => kind === "registered").length > 1;
  const votes = entrants.filter((each) => each.ready).length;
  const sentences = [
    `Next ${rated ? "rated " : ""}race: ${modes()[mode].title.toLowerCase()}.`,
    host && phase === "finished" && `${votes} of ${entrants.length} ready.`,
    whatIsAwaited(state, now),
  ];
  setText(byId("waiting"), sentences.filter(Boolean).join(" "));
}

/**
 * @param {State} state
 * @param {number} now
 */
function whatIsAwaited({ players, phase, you, host, rematch_at }, now) {
  if (rematch_at) return `It starts in ${Math.max(0, Math.ceil((rematch_at - now) / 1000))} s.`;
  if (!host) return players.some(({ id, ready }) => ready && id === you) && "Looking for a rival…";
  if (phase === "finished") return "";
  if (you !== host) return "Waiting for the host to start.";
  return players.length > 1 ? "Start when everyone is here." : "Invite a friend, then start.";
}

/**
 * @param {State} state
 * @param {(message: object) => void} send
 */
function showPlayers(state, send) {
  const tagOf = tagger(state);
  const rows = state.players.map((member) => {
    const row = make("li", member.connected ? "" : "away", playerName(member, tagOf(member)));
    row.append(...badges(member, state).map((text) => make("span", "badge", text)));
    if (member.id === state.you) {
      row.append(action("edit-name", "Rename", "Rename yourself", editName));
    } else if (isHosting(state)) {
      const remove = () =>
        (!isPerson(member) || confirm(`Remove ${member.name}? They cannot rejoin this room.`)) &&
        send({ type: "remove", player_id: member.id });
      row.append(action(`remove-${member.id}`, "Remove", `Remove ${member.name}`, remove));
    }
    return row;
  });
  const focused = document.activeElement?.id;
  byId("players").replaceChildren(...rows);
  byId("players").classList.toggle("crowded", rows.length > CROWD);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  setText(byId("player-count"), counted(rows.length, "player"));
}

/**
 * @param {Member} member
 * @param {State} state
 */
const badges = (member, { you, host }) =>
  [
    member.id === you && "you",
    member.id === host && "host",
    member.wins > 0 && counted(member.wins, "win"),
    !member.connected && "disconnected",
    member.sitting_out && "sitting out",
    member.ready && "ready",
  ].filter((text) => text !== false);

/**
 * @param {string} id
 * @param {string} text
 * @param {string} label
 * @param {() => void} onClick
 */
function action(id, text, label, onClick) {
  const button = make("button", "quiet", text);
  button.id = id;
  button.ariaLabel = label;
  button.addEventListener("click", onClick);
  return button;
}
