// What a practice run is called, and where it is found again.

/** @import { Retry } from "./run.js" */

/** @param {Retry} retry */
export const practiceQuery = ({ day, attempt, seq }) =>
  day ? `?day=${day}` : `?retry=${attempt}&at=${seq}`;

/** @param {Retry} retry */
export function practiceLine({ day, seq = 0 }) {
  if (!day) return `Practice from move ${seq + 1}.`;
  const date = new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return `Practice: the daily puzzle of ${date}.`;
}
