import { make } from "../dom.js";

/** @import { Player } from "../net/protocol.js" */

/**
 * Isolated, so that a right-to-left name cannot reorder what is around it.
 * @param {Player} player
 * @param {string} tag
 */
export function playerName({ name, kind }, tag) {
  const label = kind === "computer" || kind === "ghost" ? kind : tag;
  return make(
    "span",
    "player",
    make("bdi", "", name),
    ...(label ? [make("small", kind, label)] : []),
  );
}
