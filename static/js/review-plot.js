// What a review's chart shows: moves remaining over time.

import { taggerAmong } from "./room/standings.js";
import { stopwatch } from "./format.js";

/** @import { Line, Plot, Point } from "./chart.js" */
/** @import { Review } from "./net/protocol.js" */

/**
 * @param {Review} review
 * @returns {Plot}
 */
export function plotOf({ player, moves, puzzle: { optimal }, rivals }) {
  const tagOf = taggerAmong([player, ...rivals.map((rival) => rival.player)]);
  /** @param {typeof player} who */
  const nameOf = (who) => `${who.name} ${who.kind === "ghost" ? "(ghost)" : tagOf(who)}`.trim();
  /**
   * @param {string} name
   * @param {string} style
   * @param {Point[]} points
   * @returns {Line}
   */
  const run = (name, style, points) => ({
    name,
    style,
    stepped: true,
    points: [[0, optimal], ...points],
  });
  const played = moves.map(({ t, remaining }) => /** @type {Point} */ ([t, remaining]));
  const msPerMove = (moves.at(-1)?.t ?? 0) / Math.max(1, moves.length);
  /** @type {Point[]} */
  const ideal = [
    [0, optimal],
    [optimal * msPerMove, 0],
  ];
  return {
    label: "Moves remaining over time",
    xText: (ms) => stopwatch(ms, ms % 1000 ? 1 : 0) + (ms < 60_000 ? " s" : ""),
    yText: String,
    lines: [
      run(nameOf(player), "own", played),
      { name: "Optimal, at the same pace", style: "ideal", points: ideal },
      ...rivals.map((rival, index) => run(nameOf(rival.player), `rival-${index}`, rival.remaining)),
    ],
  };
}
