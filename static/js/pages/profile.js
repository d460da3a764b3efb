// A profile's chart of progress.

import { Chart } from "../chart.js";
import { byId } from "../dom.js";

/** @import { Point } from "../chart.js" */

/** @type {[time: number, average: number | null][]} */
const runs = JSON.parse(byId("times").textContent ?? "");
const times = runs.map(([time]) => time);
/** @type {Point[]} */
const averages = runs.flatMap(([, average], index) => (average ? [[index, average]] : []));

/**
 * @param {(sofar: number[]) => number} measure of the times up to and including each run
 * @returns {Point[]}
 */
const overTime = (measure) => times.map((_, index) => [index, measure(times.slice(0, index + 1))]);

new Chart(byId("chart"), {
  label: `The times of the last ${times.length} ranked runs`,
  xText: (index) => (index < times.length ? `run ${index + 1}` : ""),
  yText: (ms) => `${ms / 1000} s`,
  lines: [
    { name: "Time", style: "own", points: overTime((sofar) => sofar[sofar.length - 1]) },
    { name: "Average of 5", style: "rival-0", points: averages },
    {
      name: "Best",
      style: "ideal",
      stepped: true,
      points: overTime((sofar) => Math.min(...sofar)),
    },
  ],
});
