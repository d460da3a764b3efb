// Who is who in a room's state.

/** @import { Player, State } from "../net/protocol.js" */

/** @param {State} state */
export const ownMember = ({ players, you }) => players.find(({ id }) => id === you);

/** @param {State} state */
export const isInTheRace = ({ race, you }) =>
  race?.attempts.some(({ player }) => player.id === you);

/** @param {State} state */
export const isHosting = ({ you, host }) => you !== null && you === host;

/** @param {State} state */
export const hasGhost = ({ players }) => players.some(({ kind }) => kind === "ghost");

/** @param {Player} player */
export const isPerson = ({ kind }) => kind === "guest" || kind === "registered";

/**
 * Whose room it is, even while someone stands in.
 * @param {State} state
 */
export const ownerOf = ({ host, stands_in_for }) => stands_in_for ?? host;

/**
 * Who would race if it started now, with computers and ghosts.
 * @param {State} state
 */
export const nextRacers = ({ players }) =>
  players.filter((each) => each.connected && !each.sitting_out);

/** @param {State} state */
export const isUnderWay = ({ phase }) => phase === "countdown" || phase === "running";

/**
 * In a club's room, someone who stands in has no say over who comes in or what they are called.
 * @param {State} state
 */
export const keepsTheDoor = (state) => isHosting(state) && !(state.club && state.stands_in_for);

/**
 * Whether people go by the names that they have everywhere else.
 * @param {State} state
 */
export const showsOwnNames = ({ club, locked, generated_names }) =>
  !(club || locked || generated_names);
