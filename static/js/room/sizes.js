// Who plays how many disks, in words.

import { modes, resized } from "../modes.js";
import { nextRacers, ownMember } from "./members.js";

/** @import { Member, State } from "../net/protocol.js" */
/** @import { Sentence } from "./news.js" */

const MOST_NAMED = 4;
const NAMED_IN_A_CROWD = 2;

/** @param {string} mode */
const kindOf = (mode) => mode.split("-")[0];

/** @param {string} mode */
export const sizesOfKind = (mode) =>
  Object.entries(modes()).flatMap(([key, { disks }]) =>
    kindOf(key) === kindOf(mode) ? disks : [],
  );

/**
 * The picker begins each kind at its smallest size, where a handicap would have no room below.
 * @param {string} picked
 * @param {State} state
 */
export function withRoomToDiffer(picked, { handicap, mode }) {
  if (handicap === "off" || kindOf(picked) === kindOf(mode)) return picked;
  /** @param {string} other */
  const gap = (other) =>
    Math.abs(Math.log(modes()[other].puzzle.optimal / modes()[mode].puzzle.optimal));
  const others = sizesOfKind(picked).map((disks) => `${kindOf(picked)}-${disks}`);
  return others.sort((a, b) => gap(a) - gap(b))[0];
}

/** @param {number[]} sizes */
function span(sizes) {
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  return least === most ? `${least}` : `${least} to ${most}`;
}

/**
 * "Scramble, 4 disks", or "Scramble, 3 to 6 disks".
 * @param {string[]} played modes of one kind
 */
export const titleOf = (played) =>
  modes()[played[0]].title.replace(/\d+/, span(played.map((mode) => modes()[mode].disks)));

/**
 * The player's own puzzle in the race under way or the next. Everyone's, if they have no part in it.
 * @param {State} state
 */
export function puzzleTitle(state) {
  const { mode, phase, race, you } = state;
  const racers =
    race && phase !== "finished"
      ? race.attempts.map(({ player, mode }) => ({ id: player.id, mode }))
      : nextRacers(state).map(({ id, disks }) => ({
          id,
          mode: resized(mode, disks - modes()[mode].disks) ?? mode,
        }));
  const own = racers.find(({ id }) => id === you);
  return titleOf(own ? [own.mode] : racers.length ? racers.map((each) => each.mode) : [mode]);
}

/** @param {State} state */
export const sizesDiffer = (state) => new Set(nextRacers(state).map(({ disks }) => disks)).size > 1;

/**
 * How the next race's sizes differ from the last one's. The player's own comes first.
 * @param {State} state
 * @returns {Sentence[]}
 */
export function sizeNews(state) {
  const { handicap, mode, race } = state;
  if (handicap === "off" || !race) return [];
  // Sizes in different kinds do not compare, so then they are only stated.
  const isNewKind = kindOf(race.mode) !== kindOf(mode);
  if (isNewKind && !sizesDiffer(state)) return [];
  const had = new Map(race.attempts.map((each) => [each.player.id, modes()[each.mode].disks]));
  /** @param {Member} member */
  const growth = ({ id, disks }) => disks - (had.get(id) ?? disks);
  const me = ownMember(state);
  /** @param {Member} member */
  const tell = (member) => {
    const verb = (isNewKind ? "play" : "move") + (member === me ? "" : "s");
    const way = isNewKind ? "" : growth(member) > 0 ? " up to" : " to";
    const when = isNewKind && member === told[0] ? " next" : "";
    return [member === me ? "You" : member, ` ${verb}${way} ${member.disks} disks${when}.`];
  };

  // Those with most to be proud of are the ones named.
  const told = nextRacers(state)
    .filter((member) => isNewKind || growth(member))
    .sort((a, b) => Number(b === me) - Number(a === me) || b.disks - a.disks);
  if (told.length <= (isNewKind ? NAMED_IN_A_CROWD + 1 : MOST_NAMED)) return told.map(tell);
  const rest = told.slice(NAMED_IN_A_CROWD).map(({ disks }) => disks);
  const others = `${rest.length} others ${isNewKind ? `play ${span(rest)}` : "change size too"}.`;
  return [...told.slice(0, NAMED_IN_A_CROWD).map(tell), [others]];
}
