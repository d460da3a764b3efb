import assert from "node:assert/strict";
import test from "node:test";
import { Run } from "../../static/js/play/run.js";

const PUZZLE = { pegs: 3, rule: "classic", start: "AAA", goal: "CCC", optimal: 7 };
const ID = 9;

function runWith(...moves) {
  const clock = { time: 1000, now: () => clock.time };
  const run = new Run({ puzzle: PUZZLE }, clock, 1000);
  run.id = ID;
  for (const move of moves) run.play(move);
  return { run, clock, hear: (message) => run.hear(message) };
}

const progress = (seq, position) => ({ type: "progress", attempts: [{ id: ID, seq, position }] });
const state = (attempt) => ({ type: "state", race: { attempts: [{ id: ID, t: 0, ...attempt }] } });
const shown = (run) => [run.moves, run.position];

test("the state after a reconnect settles moves whose ack was lost, and keeps the rest", () => {
  const { run, hear } = runWith("AC", "AB", "CB");
  hear(state({ seq: 2, position: "CBA", status: "playing" }));
  assert.deepEqual([run.pending.length, ...shown(run)], [1, 3, "BBA"]);
});

test("old news never takes the board back", () => {
  const { run, hear } = runWith("AC", "AB");
  hear({ type: "ack", attempt: ID, seq: 2 });
  hear(progress(1, "CAA"));
  hear(state({ seq: 0, position: "AAA", status: "playing" }));
  assert.deepEqual(shown(run), [2, "CBA"]);
});

test("moves made from a board that another tab has changed are dropped", () => {
  const { run, hear } = runWith("AC", "AB");
  hear(progress(1, "BAA"));
  assert.deepEqual(shown(run), [1, "BAA"]);
});

test("a refusal drops that move and those after it", () => {
  const { run, hear } = runWith("AC", "AB", "CB");
  hear({ type: "reject", attempt: ID, seq: 2, code: "out_of_order" });
  assert.deepEqual(shown(run), [1, "CAA"]);
});

test("answers about another attempt are ignored", () => {
  const { run, hear } = runWith("AC");
  hear({ type: "ack", attempt: ID - 1, seq: 1 });
  hear({ type: "reject", attempt: ID - 1, seq: 1, code: "not_running" });
  assert.equal(run.pending.length, 1);
});

test("an attempt that the server has closed shows the server's board", () => {
  const { run, hear } = runWith("AC", "AB");
  hear(state({ seq: 1, position: "CAA", status: "timed_out" }));
  assert.deepEqual([run.playable, ...shown(run)], [false, 1, "CAA"]);
});

test("nothing can be played before the clock begins", () => {
  const { run, clock } = runWith();
  clock.time = 999;
  assert.deepEqual([run.playable, run.elapsed], [false, 0]);
  clock.time = 1000;
  assert.equal(run.playable, true);
});

test("t is whole and never falls, even if the clock does", () => {
  const { run, clock } = runWith();
  clock.time = 3000.4;
  run.play("AC");
  clock.time = 1500;
  run.play("AB");
  assert.deepEqual(
    run.pending.map(({ t }) => t),
    [2000, 2000],
  );
});

test("the clock stops at the solving move", () => {
  const { run, clock } = runWith("AC", "AB", "CB", "AC", "BA", "BC");
  clock.time = 5000;
  run.play("AC");
  clock.time = 60_000;
  assert.equal(run.elapsed, 4000);
});

test("undo is not offered for a board that another tab has changed", () => {
  const { run, hear } = runWith("AC");
  assert.equal(run.undoMove, "CA");
  hear(progress(2, "CBA"));
  assert.equal(run.undoMove, null);
});
