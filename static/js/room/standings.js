// Who is ahead, whom to show, and by what name.

import { make } from "../dom.js";

/** @import { Attempt, Player, State } from "../net/protocol.js" */

export const MOST_CARDS = 6;
/** More players than this are drawn smaller, to fit on one screen. */
export const CROWD = 42;
const LEADERS = 3;
const TAG_LENGTH = 4;

/**
 * Finishers by place, then whoever is nearest to the goal, then those who gave up.
 * Racers who are level share a place.
 * @param {Attempt[]} attempts
 */
export function standings(attempts) {
  /** @param {Attempt} attempt */
  const key = ({ result, status, remaining }) =>
    result ? result.place : (status === "resigned" ? 2e6 : 1e6) + remaining;
  const order = [...attempts].sort((a, b) => key(a) - key(b));
  const keys = order.map(key);
  // A finisher whose account is deleted leaves a gap in the places.
  const places = attempts.flatMap(({ result }) => result?.place ?? []);
  const gaps = Math.max(0, ...places) - places.length;
  return order.map((attempt, index) => ({
    attempt,
    place: attempt.result?.place ?? keys.indexOf(keys[index]) + 1 + gaps,
  }));
}

/**
 * The leaders, and the player with the racers just ahead and behind.
 * @template T
 * @param {T[]} order
 * @param {number} mine the player's index in it
 */
export function leadersAndNeighbours(order, mine) {
  const around = MOST_CARDS - LEADERS;
  const first = Math.max(LEADERS, Math.min(mine - 1, order.length - around));
  return [...order.slice(0, LEADERS), ...order.slice(first, first + around)];
}

/** @param {State} state */
export const tagger = ({ players, removed, race }) =>
  taggerAmong([...players, ...removed, ...(race?.attempts.map((each) => each.player) ?? [])]);

/**
 * Gives a tag to players who share their name with another of these, and "" to the rest.
 * @param {Player[]} everyone
 * @returns {(player: Player) => string}
 */
export function taggerAmong(everyone) {
  /** @type {Map<string, Set<string>>} */
  const idsByName = new Map();
  for (const { id, name } of everyone.filter(({ kind }) => kind !== "ghost")) {
    idsByName.set(name.toLowerCase(), (idsByName.get(name.toLowerCase()) ?? new Set()).add(id));
  }
  return ({ id, name }) =>
    (idsByName.get(name.toLowerCase())?.size ?? 0) > 1 ? `#${id.slice(0, TAG_LENGTH)}` : "";
}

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
