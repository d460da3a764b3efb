import { make } from "../dom.js";

/** @import { Player } from "../net/protocol.js" */

/**
 * Isolated, so that a right-to-left name cannot reorder what is around it.
 * @param {Player} player
 * @param {string} tag
 */
export const playerName = (player, tag) =>
  make("span", "player", make("bdi", "", player.name), ...(tag ? [make("small", "", tag)] : []));
