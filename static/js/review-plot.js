// What a review's chart shows: how much remains, over time.

import { taggerAmong } from "./room/standings.js";
import { counted, stopwatch } from "./format.js";

/** @import { Line, Plot, Point } from "./chart.js" */
/** @import { Review } from "./net/protocol.js" */

/**
 * @param {Review} review
 * @returns {Plot & { heading: string }}
 */
export function plotOf({ player, mode, moves, puzzle: { optimal }, rivals }) {
  const tagOf = taggerAmong([player, ...rivals.map((rival) => rival.player)]);
  // Moves in puzzles of different sizes can be compared only as shares.
  const sizesDiffer = rivals.some((rival) => rival.mode !== mode);
  const start = sizesDiffer ? 100 : optimal;
  /**
   * @param {Review["rivals"][number]} racer
   * @param {string} style
   * @returns {Line}
   */
  const lineOf = ({ player, mode, optimal, remaining }, style) => {
    const tag = player.kind === "ghost" ? "(ghost)" : tagOf(player);
    const points = remaining.map(
      ([t, left]) => /** @type {Point} */ ([t, (left * start) / optimal]),
    );
    return {
      name: `${player.name} ${tag}`.trim(),
      note: sizesDiffer ? counted(Number(mode.split("-").at(-1)), "disk") : "",
      style,
      stepped: true,
      points: [[0, start], ...points],
    };
  };
  const played = moves.map(({ t, remaining }) => /** @type {Point} */ ([t, remaining]));
  const msPerMove = (moves.at(-1)?.t ?? 0) / Math.max(1, moves.length);
  /** @type {Point[]} */
  const ideal = [
    [0, start],
    [optimal * msPerMove, 0],
  ];
  const heading = sizesDiffer ? "Share of each puzzle remaining" : "Moves remaining";
  return {
    heading,
    label: `${heading} over time`,
    xText: (ms) => stopwatch(ms, ms % 1000 ? 1 : 0) + (ms < 60_000 ? " s" : ""),
    yText: sizesDiffer ? (share) => `${share}%` : String,
    lines: [
      lineOf({ player, mode, optimal, remaining: played }, "own"),
      { name: "Optimal, at the same pace", style: "ideal", points: ideal },
      ...rivals.map((rival, index) => lineOf(rival, `rival-${index}`)),
    ],
  };
}
