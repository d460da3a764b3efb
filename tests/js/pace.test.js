import assert from "node:assert/strict";
import test from "node:test";
import { remainingAt, Splits } from "../../static/js/speed/pace.js";

const TOWER = { splits: [{ disk: 3, remaining: 3, t: 2000 }] };
const SCRAMBLE = {
  splits: [7, 5].map((remaining) => ({ disk: null, remaining, t: 1000 * (10 - remaining) })),
};

test("the fastest run is where its last move left it, even a wrong one", () => {
  const pace = { remaining: [3, 2, 1, 0].map((left, index) => [100 * (index + 1), left]) };
  const seen = [99, 100, 399, 400, 9000].map((t) => remainingAt(pace, 2, t));
  assert.deepEqual(seen, [2, 3, 1, 0, 0]);
});

test("a tower's split is told as its disk gets home, once", () => {
  const splits = new Splits("CCC");
  assert.equal(splits.moved(TOWER, { seq: 3, move: "CB", before: "CBA", t: 900 }), undefined);
  const home = { seq: 4, move: "AC", before: "BBA", t: 1700 };
  assert.deepEqual(splits.moved(TOWER, home), { name: "Disk 3", behindMs: -300 });
  assert.equal(splits.moved(TOWER, { ...home, seq: 6 }), undefined);
});

test("a scramble's split is timed by the move that reached it, however late the answer", () => {
  const splits = new Splits("ABCA");
  splits.confirmed(SCRAMBLE, { seq: 0, remaining: 10 });
  for (const seq of [1, 2, 3, 4])
    splits.moved(SCRAMBLE, { seq, move: "AB", before: "AAAA", t: 1200 * seq });
  const board = { seq: 4, remaining: 6 };
  assert.deepEqual(splits.confirmed(SCRAMBLE, board), { name: "7 to go", behindMs: 600 });
  assert.equal(splits.confirmed(SCRAMBLE, board), undefined);
});

test("splits passed before a reload are not made up", () => {
  const splits = new Splits("ABCA");
  splits.moved(SCRAMBLE, { seq: 9, move: "AB", before: "AAAA", t: 9000 });
  assert.equal(splits.confirmed(SCRAMBLE, { seq: 9, remaining: 7 }), undefined);
});
