import assert from "node:assert/strict";
import test from "node:test";
import { Moments } from "../../static/js/room/moments.js";

const OPTIMAL = 20;

/**
 * Gives a function that shows the race at a second, as each racer's moves made, and returns what
 * that is news of. A racer who has made them all finished when that was first shown.
 */
function follow() {
  const moments = new Moments();
  const finishedAt = {};
  return (second, made, lateBy = 0) => {
    const racers = Object.entries(made).map(([id, seq]) => {
      if (seq === OPTIMAL) finishedAt[id] ??= (second - lateBy) * 1000;
      const result = id in finishedAt ? { time_ms: finishedAt[id] } : null;
      const place = result
        ? Object.keys(finishedAt).indexOf(id) + 1
        : Object.values(made).filter((other) => other > seq).length + 1;
      const attempt = { id, seq, result, status: result ? "solved" : "playing" };
      return { attempt, place, progress: seq / OPTIMAL, leads: place === 1, mine: id === "me" };
    });
    racers.sort((a, b) => a.place - b.place);
    const news = moments.notice(racers, second * 1000);
    return news.map(({ kind, racer }) => `${kind} ${racer.attempt.id}`).join(", ");
  };
}

test("the first moves take no lead, and nor does leading from the start", () => {
  const at = follow();
  assert.equal(at(0, { me: 0, ada: 0 }), "");
  assert.equal(at(1, { me: 0, ada: 1 }), "");
  assert.equal(at(2, { me: 2, ada: 1 }), "overtake me");
  assert.equal(at(9, { me: 9, ada: 9 }), "");
  assert.equal(at(10, { me: 10, ada: 9 }), "");
});

test("two who swap the lead at every move hear of it once, until a while has passed", () => {
  const at = follow();
  at(5, { me: 4, ada: 5 });
  assert.equal(at(6, { me: 6, ada: 5 }), "lead me");
  assert.equal(at(7, { me: 6, ada: 7 }), "");
  assert.equal(at(8, { me: 8, ada: 7 }), "overtake me");
  assert.equal(at(9, { me: 8, ada: 9 }), "");
  assert.equal(at(10, { me: 10, ada: 9 }), "");
  assert.equal(at(11, { me: 10, ada: 11 }), "");
  assert.equal(at(20, { me: 12, ada: 11 }), "lead me");
});

test("a watcher hears of anyone's lead", () => {
  const at = follow();
  at(5, { ben: 4, ada: 5 });
  assert.equal(at(6, { ben: 6, ada: 5 }), "lead ben");
});

test("a rival's finish is news once, and the player's own is none", () => {
  const at = follow();
  at(5, { me: 4, ada: 5, ben: 0 });
  assert.equal(at(6, { me: 4, ada: 20, ben: 0 }), "finish ada");
  assert.equal(at(7, { me: 20, ada: 20, ben: 0 }), "");
});

test("a finish from before a reload, or from while the page was cut off, is no news", () => {
  const at = follow();
  assert.equal(at(5, { me: 4, ada: 20, ben: 0 }), "");
  assert.equal(at(30, { me: 4, ada: 20, ben: 20 }, 10), "");
});

test("in a crowd only the first three finishes are news", () => {
  const at = follow();
  const all = (seq) => Object.fromEntries([..."abcdefg"].map((id) => [id, seq]));
  at(1, { me: 0, ...all(0) });
  assert.equal(at(9, { me: 0, ...all(20) }), "finish a, finish b, finish c");
});
