// Who is who in a room's state.

/** @import { Player, State } from "../net/protocol.js" */

/** @param {State} state */
export const ownMember = ({ players, you }) => players.find(({ id }) => id === you);

/** @param {State} state */
export const isInTheRace = ({ race, you }) =>
  race?.attempts.some(({ player }) => player.id === you);

/** @param {State} state */
export const isHosting = ({ you, host }) => you !== null && you === host;

/** @param {Player} player */
export const isPerson = ({ kind }) => kind === "guest" || kind === "registered";
