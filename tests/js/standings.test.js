import assert from "node:assert/strict";
import test from "node:test";
import { leadersAndNeighbours, standings, tagger } from "../../static/js/room/standings.js";

const puzzles = { small: { optimal: 15 }, large: { optimal: 255 } };
const raceOf = (attempts) => ({
  puzzles,
  attempts: attempts.map((each) => ({ mode: "small", ...each })),
});
const listed = (attempts) =>
  standings(raceOf(attempts))
    .map(({ attempt, place }) => `${place} ${attempt.id}`)
    .join(", ");

test("finishers lead, then the nearest to the goal, who may be level, then those who gave up", () => {
  const attempts = [
    { id: "quit", status: "resigned", remaining: 1 },
    { id: "far", status: "playing", remaining: 900 },
    { id: "second", status: "solved", remaining: 0, result: { place: 2 } },
    { id: "near", status: "playing", remaining: 2 },
    { id: "level", status: "playing", remaining: 2 },
    { id: "first", status: "solved", remaining: 0, result: { place: 1 } },
  ];
  assert.equal(listed(attempts), "1 first, 2 second, 3 near, 3 level, 5 far, 6 quit");
});

test("with unequal sizes, racers are placed by the share of their own puzzle that is done", () => {
  const attempts = [
    { id: "third", mode: "small", remaining: 10 },
    { id: "half", mode: "large", remaining: 127 },
    { id: "level", mode: "large", remaining: 170 },
  ];
  assert.equal(listed(attempts), "1 half, 2 third, 2 level");
});

test("among many, a racer sees the leaders, themselves and both neighbours, each once", () => {
  for (const count of [7, 8, 100]) {
    const order = [...Array(count).keys()];
    for (const mine of order) {
      const cards = leadersAndNeighbours(order, mine);
      const wanted = [0, 1, 2, mine - 1, mine, mine + 1].filter((each) => each in order);
      assert.equal(new Set(cards).size, 6);
      for (const each of wanted) assert.ok(cards.includes(each), `${mine} of ${count}: ${cards}`);
    }
  }
});

test("only namesakes are tagged, even when one of them has left the room", () => {
  const [sam, twin, ada] = [
    { id: "aaaa1111", name: "Sam" },
    { id: "bbbb2222", name: "sam" },
    { id: "cccc3333", name: "Ada" },
  ];
  const attempts = [{ player: twin }, { player: ada }];
  const tagOf = tagger({ removed: [], players: [sam, ada], race: { attempts } });
  assert.deepEqual([sam, twin, ada].map(tagOf), ["#aaaa", "#bbbb", ""]);
});

test("the place of a winner who has deleted their account stays taken", () => {
  const attempts = [
    { status: "playing", remaining: 2 },
    { status: "solved", remaining: 0, result: { place: 2 } },
  ];
  assert.deepEqual(
    standings(raceOf(attempts)).map(({ place }) => place),
    [2, 3],
  );
});
