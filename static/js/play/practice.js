// What a practice run is called, and where it is found again.

/** @import { Retry } from "./run.js" */

/** @param {Retry} retry */
export const practiceQuery = ({ day, attempt, seq }) =>
  day ? `?day=${day}` : `?retry=${attempt}&at=${seq}`;

/** @param {Retry | null} [retry] */
export function practiceLine(retry) {
  if (!retry) return "Practice, so not ranked.";
  const { day, seq = 0 } = retry;
  if (!day) return `Practice from move ${seq + 1}.`;
  const date = new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return `Practice: the daily puzzle of ${date}.`;
}
