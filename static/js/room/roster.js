// Who is in the room, and what can be done about them. It opens as a dialog during a race,
// and on the big screen.

import { byId, make, setText } from "../dom.js";
import { counted } from "../format.js";
import { editName } from "../name.js";
import { asShown, bigScreen } from "./audience.js";
import { editNameInClub } from "./club.js";
import { offerSizes, sizeLabel } from "./handicap.js";
import { isHosting, isPerson, isUnderWay, keepsTheDoor, ownMember, ownerOf } from "./members.js";
import { showChildren } from "./redraw.js";
import { playerName, tagger } from "./standings.js";

/** @import { Member, State } from "../net/protocol.js" */
/** @typedef {(message: object) => void} Send */

export const rosterDialog = () => byId("roster-dialog", HTMLDialogElement);

/** @param {() => void} onMoved */
export function setUpRosterDialog(onMoved) {
  const roster = byId("roster");
  const lobby = roster.parentElement;
  byId("open-roster").addEventListener("click", () => {
    byId("roster-close").before(roster);
    rosterDialog().showModal();
    onMoved();
  });
  rosterDialog().addEventListener("close", () => {
    lobby?.append(roster);
    onMoved();
  });
}

/**
 * @param {State} state
 * @param {Send} send
 */
export function showRoster(state, send) {
  const me = ownMember(state);
  const hosting = isHosting(state);
  const tagOf = tagger(state);
  const players = state.players
    .filter((each) => isListed(each, state))
    .map((member) => rowOf(member, tagOf(member), state, send));
  const removed = (keepsTheDoor(state) ? state.removed : []).map((player) => {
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
  showChildren(byId("players"), players);
  // A choice that was refused, or never sent, must not stay in a row that is otherwise right.
  for (const option of byId("players").querySelectorAll("option")) {
    if (option.defaultSelected) option.selected = true;
  }
  showChildren(byId("removed"), removed);
  byId("removed").hidden = !removed.length;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  setText(byId("player-count"), counted(players.length, "player"));

  byId("player-options").hidden = !me;
  for (const id of ["casual-option", "computers"]) byId(id).hidden = !hosting;
  for (const id of ["lock-option", "names-option"]) byId(id).hidden = !keepsTheDoor(state);
  byId("generated-names", HTMLInputElement).checked = state.generated_names;
  setText(byId("names-note"), aboutNames(state));
  byId("names-note").hidden = !aboutNames(state);
  byId("casual", HTMLInputElement).checked = state.casual;
  byId("lock", HTMLInputElement).checked = state.locked;
  byId("sit-out", HTMLInputElement).checked = Boolean(me?.sitting_out);
}

/** @param {State} state */
function aboutNames({ generated_names, locked }) {
  if (generated_names) return "Everyone goes by a generated name in this room.";
  return locked ? "Names stay as they are while the room is locked." : "";
}

/**
 * A stranger who has gone is nobody to wait for, and a host who only runs the room is no racer.
 * @param {Member} member
 * @param {State} state
 */
const isListed = ({ id, connected, sitting_out }, state) =>
  state.host ? !(bigScreen && sitting_out && id === ownerOf(state)) : connected;

/**
 * @param {Member} member
 * @param {string} tag
 * @param {State} state
 * @param {Send} send
 */
function rowOf(member, tag, state, send) {
  const { id, kind, connected, disks, sitting_out } = member;
  const hasSize = state.handicap !== "off" && !sitting_out;
  const isInReach = bigScreen ? rosterDialog().open : id !== state.you;
  const maySet = hasSize && isInReach && isHosting(state) && kind !== "ghost" && !isUnderWay(state);
  const controls = actions(member, tag, state, send);
  return make(
    "li",
    connected ? "" : "away",
    playerName(member, tag),
    ...(hasSize && !maySet ? [sizeLabel(disks, "badge")] : []),
    ...badges(member, asShown(state)).map((text) => make("span", "badge", text)),
    make("span", "actions", ...controls, ...(maySet ? [sizePicker(member, tag, state, send)] : [])),
  );
}

/**
 * @param {Member} member
 * @param {string} tag
 * @param {State} state
 * @param {Send} send
 */
function sizePicker({ id, name, disks }, tag, state, send) {
  const select = make("select", "");
  select.id = `disks-${id}`;
  select.setAttribute("aria-label", `Disks for ${name} ${tag}`.trim());
  offerSizes(select, state.mode, disks);
  select.addEventListener("change", () =>
    send({ type: "disks", disks: Number(select.value), player_id: id }),
  );
  return select;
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
  if (id === state.you) {
    const rename = state.club ? editNameInClub : editName;
    return aboutNames(state) ? [] : [action("edit-name", "Rename", "Rename yourself", rename)];
  }
  if (!isHosting(state) || id === state.stands_in_for) return [];
  /** @type {(type: string, question: string) => () => void} */
  const asking = (type, question) => () =>
    (!isPerson(member) || confirm(question)) && send({ type, player_id: id });
  const remove = asking("remove", `Remove ${name}? They can only watch until you let them back.`);
  const handOver = asking("host", `Hand this room over to ${name}?`);
  // A club's room goes only with the club, but the standing in can be passed on.
  const mayHandOver = isPerson(member) && !(state.club && keepsTheDoor(state));
  const mayRemove = !isPerson(member) || keepsTheDoor(state);
  return [
    ...(mayHandOver ? [action(`host-${id}`, "Make host", `Make host: ${name}`, handOver)] : []),
    ...(mayRemove ? [action(`remove-${id}`, "Remove", `Remove ${name}`, remove)] : []),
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
