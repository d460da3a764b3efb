// A series between its races: the table, and at the end the podium.

import { byId, make, setText } from "../dom.js";
import { counted, ordinal } from "../format.js";
import { rankingRow, showRanking } from "./ranking.js";
import { showChildren, wordsOf } from "./redraw.js";
import { playerName, tagger } from "./standings.js";

/** @import { Player, State } from "../net/protocol.js" */
/** @typedef {{ player: Player, place?: number, points: number, won: number, gone: boolean }} Line */

const STEPS = 3;

/** @param {State} state */
export const isSeriesOver = ({ series }) => series !== null && series.played === series.races;

/**
 * "3 of 5": the race under way, or the next one. It is "" if there is no such race.
 * @param {State} state
 */
export const raceNumber = ({ series }) =>
  series && series.played < series.races ? `${series.played + 1} of ${series.races}` : "";

/**
 * @param {State} state
 * @returns {Line[]} none until the series has had a race
 */
function tableOf({ players, race, series }) {
  if (!series?.played) return [];
  const latest = race?.counts ? race.attempts : [];
  const racers = race?.racers ?? 0;
  const won = new Map(
    latest.map(({ player, result }) => [player.id, result && racers - result.place + 1]),
  );
  const known = new Map([...players, ...series.absent].map((player) => [player.id, player]));
  return series.standings.flatMap(({ player: id, points }, index) => {
    const player = known.get(id);
    if (!player) return [];
    const place = points ? index + 1 : undefined;
    return { player, place, points, won: won.get(id) ?? 0, gone: series.absent.includes(player) };
  });
}

/** @param {State} state */
export function showSeries(state) {
  const { series, you } = state;
  const table = tableOf(state);
  const isOver = isSeriesOver(state);
  const tagOf = tagger(state);
  const mine = table.find(({ player }) => player.id === you);
  byId("series").hidden = !table.length;
  byId("podium").hidden = !isOver;
  setText(byId("results-points"), mine && !isOver ? pointsInWords(mine) : "");
  if (!series) return;

  const heading = isOver ? "Final table" : `Table after race ${series.played} of ${series.races}`;
  setText(byId("series-heading"), heading);
  const rows = table.map(({ player, place, points, won, gone }) =>
    rankingRow(
      { place, mine: player.id === you },
      [playerName(player, tagOf(player)), ...(gone ? [make("small", "aside", "left")] : [])],
      [make("small", "won", won ? `+${won}` : ""), " ", make("b", "points", String(points))],
    ),
  );
  showRanking("series", rows);
  const hasTie = table.some(({ points }, index) => points && points === table[index + 1]?.points);
  byId("series-ties").hidden = !hasTie;
  if (isOver) showPodium(table, mine, tagOf);
}

/** @param {Line} line */
function pointsInWords({ place, points, won }) {
  if (!place) return "You have no points in this series yet.";
  const standing = place === 1 ? "You lead the series" : `You are ${ordinal(place)} in the series`;
  return won
    ? `+${counted(won, "point")}. ${standing}, with ${points}.`
    : `${standing}, with ${counted(points, "point")}.`;
}

/**
 * @param {Line[]} table
 * @param {Line | undefined} mine
 * @param {(player: Player) => string} tagOf
 */
function showPodium(table, mine, tagOf) {
  const top = table.slice(0, STEPS).filter(({ place }) => place);
  const [champion] = top;
  const heading = !champion
    ? ["Nobody scored in this series"]
    : champion === mine
      ? ["You are the champion!"]
      : [champion.player, " is the champion!"];
  showChildren(byId("podium-heading"), wordsOf(heading, tagOf));
  const steps = top.map(({ player, points }, index) => {
    // Each stands on a tower, which is taller for a better place.
    const disks = Array.from({ length: STEPS + 1 - index }, () => make("i", ""));
    return make(
      "li",
      "",
      playerName(player, tagOf(player)),
      make("span", "muted", counted(points, "point")),
      make("span", `place place-${index + 1}`, String(index + 1)),
      make("span", "tower", ...disks),
    );
  });
  showChildren(byId("podium-steps"), steps);
  const own =
    mine?.place && mine !== champion
      ? `You came ${ordinal(mine.place)} of ${table.length}, with ${counted(mine.points, "point")}.`
      : "";
  setText(byId("podium-own"), own);
}
