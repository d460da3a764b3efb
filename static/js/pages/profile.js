// A profile's chart of progress.

import { Chart } from "../chart.js";
import { byId } from "../dom.js";

/** @import { Point } from "../chart.js" */

const AVERAGED = 5;

/** @type {number[]} */
const times = JSON.parse(byId("times").textContent ?? "");

/**
 * @param {(sofar: number[]) => number} measure of the times up to and including each run
 * @returns {Point[]}
 */
const overTime = (measure) => times.map((_, index) => [index, measure(times.slice(0, index + 1))]);
/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

new Chart(byId("chart"), {
  label: `The times of the last ${times.length} ranked runs`,
  xText: (index) => (index < times.length ? `run ${index + 1}` : ""),
  yText: (ms) => `${ms / 1000} s`,
  lines: [
    { name: "Time", style: "own", points: overTime((sofar) => sofar[sofar.length - 1]) },
    {
      name: `Average of ${AVERAGED}`,
      style: "rival-0",
      points: overTime((sofar) => mean(sofar.slice(-AVERAGED))).slice(AVERAGED - 1),
    },
    {
      name: "Best",
      style: "ideal",
      stepped: true,
      points: overTime((sofar) => Math.min(...sofar)),
    },
  ],
});
