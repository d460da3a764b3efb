// Between races: who is here, the mode, and starting the next one.

import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { modeTitle, showMode } from "../mode-picker.js";
import { editName } from "../name.js";
import { playerName } from "./player-name.js";
import { CROWD, tagger } from "./standings.js";

/** @import { Member, State } from "../net/protocol.js" */

/**
 * @param {State} state
 * @param {(message: object) => void} send
 */
export function showLobby(state, send) {
  const me = state.players.find(({ id }) => id === state.you);
  const hosting = state.you === state.host;
  const finished = state.phase === "finished";

  showPlayers(state, send);
  showMode(state.mode);
  byId("modes", HTMLFieldSetElement).disabled = !hosting;
  byId("start").hidden = !hosting;
  byId("start").classList.toggle("primary", !finished);
  setText(byId("start"), finished ? "Start now" : "Start race");
  byId("rematch").hidden = !me || !finished;
  byId("rematch").ariaDisabled = String(Boolean(me?.ready));
  setText(byId("rematch"), me?.ready ? "Ready ✓" : "Rematch");
  byId("player-options").hidden = !me;
  byId("lock-option").hidden = !hosting;
  byId("lock", HTMLInputElement).checked = state.locked;
  byId("sit-out", HTMLInputElement).checked = Boolean(me?.sitting_out);
  byId("locked-note").hidden = !state.locked;
}

/**
 * What the room is waiting for. Called every frame, as it may be counting down.
 * @param {State} state
 * @param {number} now
 */
export function showWaiting({ players, phase, you, host, rematch_at, mode }, now) {
  const entrants = players.filter((each) => each.connected && !each.sitting_out);
  const votes = entrants.filter((each) => each.ready).length;
  let text = `Next race: ${modeTitle(mode)}. `;
  if (rematch_at) text += `It starts in ${Math.max(0, Math.ceil((rematch_at - now) / 1000))} s.`;
  else if (phase === "finished") text += `${votes} of ${entrants.length} ready.`;
  else if (you !== host) text += "Waiting for the host to start.";
  else text += players.length > 1 ? "Start when everyone is here." : "Invite a friend, then start.";
  setText(byId("waiting"), text);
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
      row.append(action("edit-name", "Rename", "Change your name", editName));
    } else if (state.you === state.host) {
      const remove = () =>
        confirm(`Remove ${member.name}? They cannot rejoin this room.`) &&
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
