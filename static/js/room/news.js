// A room in sentences: what has just changed in it, and where the player stands.

import { modes } from "../modes.js";
import { hasGhost, isHosting, isInTheRace, isUnderWay, ownMember } from "./members.js";

/** @import { Player, Race, State } from "../net/protocol.js" */
/** @typedef {(string | Player)[]} Sentence names are kept apart, to be shown as names are */

const HANDICAP_NEWS = {
  off: "The handicap is off, so everyone plays the same size.",
  choose: "The handicap is on: pick your own number of disks.",
  auto: "The handicap is on, and sets your disks after each race.",
};

/**
 * @param {State} before
 * @param {State} after
 * @param {string} myId also while the player has no seat
 * @returns {Sentence[]}
 */
export function whatChanged(before, after, myId) {
  /** @param {(state: State) => unknown} test */
  const became = (test) => Boolean(test(after)) && !test(before);
  const sameRace = before.race?.id === after.race?.id;
  const mine = after.race?.attempts.find(({ player }) => player.id === myId);
  const me = ownMember(after);
  const settings = [
    became(({ locked }) => locked) && "The room is locked, so newcomers can only watch.",
    became(({ locked }) => !locked) && "The room is unlocked.",
    became(({ generated_names }) => generated_names) &&
      `The host has switched to generated names.${me ? ` You are ${me.name}.` : ""}`,
    became(({ generated_names }) => !generated_names) && "Names are no longer generated.",
    became(({ casual }) => casual) && "Races here are now casual, so they are not rated.",
    became(({ casual }) => !casual) && "Races here are no longer casual.",
    modeNews(before, after),
    seriesNews(before, after),
    before.handicap !== after.handicap && HANDICAP_NEWS[after.handicap],
    became(({ rotate }) => rotate) && "Each race will be a new kind of puzzle.",
    became(({ rotate }) => !rotate) && "The kind of puzzle will no longer change by itself.",
  ];
  const sentences = [
    // What the host has just done is no news to them, and a line would move their controls.
    ...(isHosting(before) && isHosting(after) ? [] : settings),
    became((state) => !isRemoved(state, myId)) && "The host has let you back in.",
    became((state) => !hasGhost(state)) &&
      before.mode !== after.mode &&
      "The ghost has left, as it knows only its own puzzle.",
    became(({ race }) => !race?.rated) && sameRace && "This race is no longer rated.",
    became(({ players }) => players.find(({ id }) => id === myId)?.sitting_out) &&
      became(({ phase }) => phase === "finished") &&
      mine?.seq === 0 &&
      "You made no move, so you are sitting out until you ask for another race.",
  ];
  const plain = sentences.flatMap((text) => (text ? [[text]] : []));
  return [...hostNews(before, after), ...plain];
}

/**
 * @param {State} before
 * @param {State} after
 */
function modeNews(before, after) {
  const hasRacedSince = before.race?.id !== after.race?.id || before.phase !== after.phase;
  const mayHaveRotated = (before.rotate || after.rotate) && hasRacedSince;
  if (before.mode === after.mode || mayHaveRotated) return "";
  const { title, disks } = modes()[after.mode];
  const own = ownMember(after)?.disks ?? disks;
  return `The host has chosen ${title.toLowerCase()}.${own === disks ? "" : ` You play ${own}.`}`;
}

/**
 * A series that follows a finished one by itself is no news.
 * @param {State} before
 * @param {State} after
 */
function seriesNews({ series: old }, { series }) {
  if (old?.races === series?.races) return "";
  return series
    ? `The host has begun a series of ${series.races} races.`
    : "The host has gone back to single races.";
}

/**
 * @param {State} before
 * @param {State} after
 * @returns {Sentence[]}
 */
function hostNews(before, { host, stands_in_for, players, you }) {
  const [inCharge, away] = [host, stands_in_for].map((id) => players.find((p) => p.id === id));
  if (!inCharge || (host === before.host && stands_in_for === before.stands_in_for)) return [];
  if (away) {
    const who = host === you ? ["you are"] : [inCharge, " is"];
    return [[away, " is away, so ", ...who, " standing in as host."]];
  }
  const who = host === you ? ["You are"] : [inCharge, " is"];
  if (stands_in_for) return [[...who, " running the room until the club’s owner comes."]];
  return [[...who, host === before.stands_in_for ? " back, and host again." : " now the host."]];
}

/** @param {Race} race one that is over */
export function howItEnded({ ended_by_host, attempts }) {
  if (ended_by_host) return "The host ended this race.";
  return attempts.some(({ status }) => status === "timed_out") ? "The time limit was reached." : "";
}

/**
 * Why the player is not racing, if the page does not make it plain, and what would change that.
 * @param {State} state
 * @param {string} myId
 * @param {{ code: string, message: string } | null} refusal the last answer to asking for a seat
 * @returns {{ text: string, offer?: "join" | "queue" }}
 */
export function whereYouStand(state, myId, refusal) {
  const { host, locked } = state;
  const me = ownMember(state);
  if (isRemoved(state, myId)) {
    return {
      text: "The host removed you from this room. You can watch, and they can let you back.",
    };
  }
  if (!me && refusal?.code === "locked" && locked) return { text: refusal.message };
  if (!me) {
    const stillHolds = refusal && refusal.code !== "locked" && refusal.code !== "removed";
    const text = stillHolds ? refusal.message : "You are only watching.";
    return { text, offer: host ? "join" : "queue" };
  }
  if (!isUnderWay(state) || isInTheRace(state)) return { text: "" };
  if (!host && me.ready) return { text: "This race began without you. Looking for a rival…" };
  if (!host) return { text: "You are watching, and are not in the queue.", offer: "queue" };
  if (me.sitting_out) return { text: "You are sitting this race out." };
  return { text: "This race began without you. You are in the next race." };
}

/**
 * @param {State} state
 * @param {string} playerId
 */
const isRemoved = ({ removed }, playerId) => removed.some(({ id }) => id === playerId);
