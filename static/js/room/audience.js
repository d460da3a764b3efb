// Whom a room's page speaks to: one player, or everyone who can see the big screen.

import { byId } from "../dom.js";

/** @import { State } from "../net/protocol.js" */

export const bigScreen = byId("room").classList.contains("big-screen");

/**
 * On the big screen nobody is "you", even if the host runs the room from it.
 * @param {State} state
 */
export const asShown = (state) => (bigScreen ? { ...state, you: null } : state);
