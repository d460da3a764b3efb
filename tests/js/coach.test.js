import assert from "node:assert/strict";
import { test } from "node:test";

import { isGoingInCircles, wrongPeg } from "../../static/js/play/trouble.js";
import { reasonsFor } from "../../static/js/reasons.js";

const tower = { start: "AAAA", goal: "CCCC", pegs: 3, rule: "classic", optimal: 15 };
const aims = (text) => text.split(" ").map(([disk, to]) => ({ disk: Number(disk), to }));
const words = (...given) => reasonsFor(given[0], given[1], aims(given[2])).map(({ text }) => text);

test("the reason comes first, then the sub-tower with its target, then the move", () => {
  assert.deepEqual(reasonsFor(tower, "AAAA", aims("4C 3B 2C 1B")), [
    { text: "Disk 4 needs C.", mark: { smallest: 4, largest: 4, to: "C" } },
    { text: "So put 1–3 on B.", mark: { smallest: 1, largest: 3, to: "B" } },
    {
      text: "For that, 3 needs B, 2 needs C. Move disk 1 from A to B.",
      mark: { smallest: 1, largest: 3, to: "B" },
    },
  ]);
});

test("a disk whose way is clear needs no sub-tower", () => {
  assert.deepEqual(words(tower, "BBBA", "4C"), [
    "Disk 4 needs C.",
    "Its way is clear. Move disk 4 from A to C.",
  ]);
});

test("a disk that must move twice is not said to need the peg on its way", () => {
  const trap = { ...tower, start: "BBA", goal: "AAB" };
  assert.equal(
    words(trap, "BBA", "3C")[0],
    "Disk 3 needs B, and it is quicker in two moves: to C first.",
  );
  assert.deepEqual(words({ ...tower, rule: "adjacent", goal: "CC" }, "AA", "2B 1B"), [
    "Disk 2 needs C, and has to stop at B first.",
    "So put 1 on C.",
    "Move disk 1 from A to B.",
  ]);
});

test("with four pegs no one peg is claimed for the smaller disks", () => {
  const [, clearing] = reasonsFor({ ...tower, pegs: 4, goal: "DDDD" }, "AAAA", aims("4D 3B 1C"));
  assert.deepEqual([clearing.text, clearing.mark.to], ["So get 1–3 off A and D.", null]);
});

test("building on the wrong peg is noticed, and nothing on the right way is", () => {
  const noticed = (puzzle, ...positions) => positions.map((each) => wrongPeg(puzzle, each));
  assert.deepEqual(noticed(tower, "BBBB", "CCBB"), ["B", "B"]);
  assert.deepEqual(noticed(tower, "AAAA", "BBBA", "CCCB", "BBCC"), [null, null, null, null]);
  assert.deepEqual(noticed({ ...tower, rule: "adjacent" }, "BBBB"), [null]);
  assert.deepEqual(noticed({ ...tower, goal: "ABCC" }, "BBBB"), [null]);
});

test("coming back again and again is being lost, as is taking far too long, but undoing is not", () => {
  const there = ["AAAA", "BAAA", "BCAA", "CCAA", "CCBA"];
  const undone = [...there, ...there.slice(0, -1).reverse()];
  assert.equal(isGoingInCircles(tower, undone, 8), false);
  assert.equal(isGoingInCircles(tower, [...undone, ...there.slice(1)], 12), true);
  assert.equal(isGoingInCircles(tower, there, 40), true);
});

test("a long chain keeps its two ends", () => {
  const five = { ...tower, goal: "CCCCC" };
  const [, , last] = words(five, "AAAAA", "5C 4B 3C 2B 1C");
  assert.equal(last, "For that, 4 needs B, …, 2 needs B. Move disk 1 from A to C.");
});
