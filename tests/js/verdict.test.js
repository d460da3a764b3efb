import assert from "node:assert/strict";
import test from "node:test";
import { nextStep, verdictOn } from "../../static/js/play/verdict.js";

const FIRST = { mode: "classic-4", optimal: 15, moves: 15, hinted: false, practice: false };
const CASES = [
  ["a long first solve", { moves: 91 }, "Solved!", "train"],
  ["a close first solve", { moves: 22 }, "Solved!", "again"],
  ["a perfect first solve", {}, "Perfect", "next"],
  ["perfect at the largest size", { hasLarger: false }, "Perfect", "again"],
  ["every hint copied", { hinted: true }, "Solved with help", "train"],
  [
    "hints in a kind that is not taught",
    { hinted: true, mode: "cyclic-3" },
    "Solved with help",
    "again",
  ],
  ["a reloaded run that may have had a hint", { hinted: null }, "Solved!", "next"],
  ["close again", { moves: 16, fewest: 20 }, "1 move over", "again"],
  ["lost, run after run", { moves: 40, fewest: 35, streak: 6 }, "25 moves over", "train"],
  ["an expert's bad run", { moves: 40, fewest: 15 }, "25 moves over", "again"],
  ["perfect at last", { fewest: 17, streak: 6 }, "Perfect", "next"],
  ["perfect again, and chasing time", { fewest: 15, streak: 3 }, "Perfect", "again"],
  ["perfect practice", { practice: true, fewest: 20 }, "Perfect", "again"],
];

for (const [name, facts, heading, step] of CASES) {
  test(name, () => {
    const finish = { ...FIRST, hasLarger: true, fewest: null, streak: 0, ...facts };
    assert.deepEqual([verdictOn(finish).heading, nextStep(finish)], [heading, step]);
  });
}

test("one hint does not send a good player to training", () => {
  const finish = { mode: "classic-3", moves: 7, optimal: 7, hinted: true, streak: 0 };
  const steps = [null, 30, 7].map((fewest) => nextStep({ ...finish, fewest }));
  assert.deepEqual(steps, ["train", "train", "again"]);
});
