// Who is in the room, and what can be done about them. During a race it opens as a dialog.

import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { editName } from "../name.js";
import { isHosting, isPerson, ownMember } from "./members.js";
import { CROWD, playerName, tagger } from "./standings.js";

/** @import { Member, State } from "../net/protocol.js" */
/** @typedef {(message: object) => void} Send */

export const rosterDialog = () => byId("roster-dialog", HTMLDialogElement);

/** @param {() => void} onOpen */
export function setUpRosterDialog(onOpen) {
  const roster = byId("roster");
  const lobby = roster.parentElement;
  byId("open-roster").addEventListener("click", () => {
    rosterDialog().prepend(roster);
    rosterDialog().showModal();
    onOpen();
  });
  rosterDialog().addEventListener("close", () => lobby?.append(roster));
}

/**
 * @param {State} state
 * @param {Send} send
 */
export function showRoster(state, send) {
  const me = ownMember(state);
  const hosting = isHosting(state);
  const tagOf = tagger(state);
  // A stranger who has gone is nobody to wait for.
  const listed = state.players.filter(({ connected }) => connected || state.host);
  const players = listed.map((member) =>
    make(
      "li",
      member.connected ? "" : "away",
      playerName(member, tagOf(member)),
      ...badges(member, state).map((text) => make("span", "badge", text)),
      make("span", "actions", ...actions(member, tagOf(member), state, send)),
    ),
  );
  const removed = (hosting ? state.removed : []).map((player) => {
    const readmit = () => send({ type: "readmit", player_id: player.id });
    const button = action(
      `readmit-${player.id}`,
      "Let back",
      `Let back: ${player.name} ${tagOf(player)}`,
      readmit,
    );
    const name = playerName(player, tagOf(player));
    return make(
      "li",
      "away",
      name,
      make("span", "badge", "removed"),
      make("span", "actions", button),
    );
  });

  const focused = document.activeElement?.id;
  byId("players").replaceChildren(...players);
  byId("players").classList.toggle("crowded", players.length > CROWD);
  byId("removed").replaceChildren(...removed);
  byId("removed").hidden = !removed.length;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  setText(byId("player-count"), counted(players.length, "player"));

  byId("player-options").hidden = !me;
  for (const id of ["lock-option", "casual-option", "computers"]) byId(id).hidden = !hosting;
  byId("casual", HTMLInputElement).checked = state.casual;
  byId("lock", HTMLInputElement).checked = state.locked;
  byId("sit-out", HTMLInputElement).checked = Boolean(me?.sitting_out);
}

/**
 * @param {Member} member
 * @param {State} state
 */
const badges = (member, { you, host, stands_in_for }) =>
  [
    member.id === you && "you",
    member.id === (stands_in_for ?? host) && "host",
    member.id === host && stands_in_for !== null && "standing in",
    member.wins > 0 && counted(member.wins, "win"),
    !member.connected && "away",
    member.sitting_out && "sitting out",
    member.ready && "ready",
  ].filter((text) => text !== false);

/**
 * @param {Member} member
 * @param {string} tag
 * @param {State} state
 * @param {Send} send
 */
function actions(member, tag, state, send) {
  const [id, name] = [member.id, `${member.name} ${tag}`.trim()];
  if (id === state.you) return [action("edit-name", "Rename", "Rename yourself", editName)];
  if (!isHosting(state) || id === state.stands_in_for) return [];
  /** @type {(type: string, question: string) => () => void} */
  const asking = (type, question) => () =>
    (!isPerson(member) || confirm(question)) && send({ type, player_id: id });
  const remove = asking("remove", `Remove ${name}? They can only watch until you let them back.`);
  const handOver = asking("host", `Hand this room over to ${name}?`);
  return [
    ...(isPerson(member)
      ? [action(`host-${id}`, "Make host", `Make host: ${name}`, handOver)]
      : []),
    action(`remove-${id}`, "Remove", `Remove ${name}`, remove),
  ];
}

/**
 * @param {string} id
 * @param {string} text
 * @param {string} label
 * @param {() => void} onClick
 */
function action(id, text, label, onClick) {
  const button = make("button", "quiet", text);
  button.id = id;
  button.setAttribute("aria-label", label);
  button.addEventListener("click", onClick);
  return button;
}
