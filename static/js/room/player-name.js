import { make } from "../dom.js";

/** @import { Player } from "../net/protocol.js" */

/**
 * Isolated, so that a right-to-left name cannot reorder what is around it.
 * @param {Player} player
 * @param {string} tag
 */
export function playerName({ name, kind }, tag) {
  const element = make("span", "player", make("bdi", "", name));
  if (kind === "computer" || kind === "ghost") element.append(make("small", kind, kind));
  if (tag && kind !== "ghost") element.append(make("small", "tag", tag));
  return element;
}
