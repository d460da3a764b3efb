import assert from "node:assert/strict";
import test from "node:test";
import { RefusedError } from "../../static/js/net/api.js";
import { NOW, SCRAMBLE, SOLUTION, TOWER, openPage, race, settled } from "./fake-room.js";

const SOLVED = { seq: 3, position: "CC", status: "solved", result: { time_ms: 900 } };

function home(context, mode = "tower", options = { code: "MINE" }) {
  const page = openPage(context, { leads: true, ...options });
  page.session.begin(mode);
  return page;
}

/** One move into attempt 1, which the server has. */
function underWay(context) {
  const page = home(context);
  page.play("AB");
  page.hearState(null);
  page.key = page.session.run.key;
  page.hearState(race({ key: page.key }));
  page.hear({ type: "ack", attempt: 1, seq: 1 });
  page.sent();
  return page;
}

test("nothing is opened until the first move, and then only once", async (context) => {
  const page = home(context, "tower", {});
  page.session.restart();
  page.session.begin("scramble");
  page.session.begin("tower");
  await settled();
  assert.deepEqual([page.roomsFound, page.session.connection], [0, "idle"]);
  page.play("AB", "AC");
  await settled();
  assert.deepEqual([page.rooms(), page.session.connection], [["ROOM1"], "connecting"]);
});

test("a tower is played, started, delivered and finished", (context) => {
  const page = home(context);
  const { key } = page.session.run;
  page.play(...SOLUTION);
  page.hearState(null);
  assert.deepEqual(page.sent(), [{ type: "start", mode: "tower", key }]);
  page.hearState(race({ key }));
  assert.deepEqual(page.sentInShort(), [1, 2, 3]);
  page.hearState(race({ key, ...SOLVED }));
  assert.deepEqual(page.stages, ["playing", "saving", "finished"]);
});

test("a start is repeated with its key after a drop, or if another overtakes it", (context) => {
  const page = home(context);
  page.play("AB");
  page.hearState(null);
  page.play("AC");
  const start = page.sent();
  assert.equal(start.length, 1);
  page.cut();
  page.redial();
  page.hearState(null);
  assert.deepEqual(page.sent(), start);
  page.hearState(race({ key: "other" }));
  assert.deepEqual([page.sent(), page.session.run.moves], [start, 2]);
});

test("runs solved offline are all delivered in order, and one given up is not", (context) => {
  const page = home(context);
  const keys = [SOLUTION, ["AB"], SOLUTION].map((moves) => {
    page.session.restart();
    page.play(...moves);
    return page.session.run.key;
  });
  page.session.restart();
  page.hearState(null);
  for (const id of [1, 3]) {
    const key = keys[id - 1];
    assert.deepEqual(page.sent(), [{ type: "start", mode: "tower", key }]);
    page.hearState(race({ key, id }));
    assert.deepEqual(page.sentInShort(), [1, 2, 3]);
    page.hearState(race({ key, id, ...SOLVED }));
  }
  assert.deepEqual([page.sent(), page.session.stage], [[], "playing"]);
});

test("a solved run whose race was replaced does not hold up the next", (context) => {
  const page = underWay(context);
  page.cut();
  page.play("AC", "BC");
  page.session.restart();
  page.play("AB");
  page.redial();
  page.hearState(race({ key: "other", id: 2 }));
  assert.deepEqual(page.sentInShort(), [2, 3]);
  page.hear({ type: "reject", attempt: 1, seq: 2, code: "not_running" });
  assert.deepEqual(page.sent(), [{ type: "start", mode: "tower", key: page.session.run.key }]);
});

test("a scramble is covered until asked for, and takes the server's time if it comes late", (context) => {
  const page = home(context, "scramble");
  page.session.restart();
  page.hearState(null);
  page.now += 1000;
  page.hearState(race({ key: page.sent()[0].key, puzzle: SCRAMBLE }));
  assert.deepEqual(page.stages, ["covered", "starting", "playing"]);
  const { position, elapsed } = page.session.run;
  assert.deepEqual([position, elapsed, page.sent()], ["BA", 1000, []]);
});

test("a hint starts the run, and is asked for once", (context) => {
  const page = home(context);
  page.session.askForHint();
  page.session.askForHint();
  page.hearState(null);
  page.hearState(race({ key: page.sent()[0].key }));
  page.play("AB");
  assert.deepEqual(page.sentInShort(), ["hint", 1]);
});

test("practice starts, and restarts, from its place in the replay", (context) => {
  const page = home(context);
  page.session.begin("scramble", { attempt: 7, seq: 4, puzzle: SCRAMBLE });
  page.session.restart();
  assert.equal(page.session.run.position, "BA");
  page.play("AC");
  page.hearState(null);
  assert.deepEqual(page.sent()[0].retry, { attempt: 7, seq: 4 });
});

test("a restart resigns, and late news of that race is not followed", (context) => {
  const page = underWay(context);
  page.session.restart();
  page.hearState(race({ key: page.key, seq: 1, position: "BA" }));
  assert.deepEqual([page.sentInShort(), page.session.run.moves], [["resign"], 0]);
});

test("a stored run goes on, by a clock that later readings do not move", (context) => {
  const page = home(context);
  page.session.clock.guess(NOW + 60_000);
  const board = { id: 1, seq: 1, position: "BA", t: 0, began_at: NOW + 55_000 };
  page.session.resume(page.session.recover({ mode: "tower", key: "k", puzzle: TOWER, ...board }));
  page.session.clock.measure(NOW + 61_000, NOW);
  const { position, elapsed } = page.session.run;
  assert.deepEqual([page.rooms(), position, elapsed], [["MINE"], "BA", 5000]);
});

test("a stored run's clock goes on from its last move at the least", (context) => {
  const page = home(context);
  const board = { id: 1, seq: 1, position: "BA", t: 9000, began_at: NOW - 1000 };
  page.session.resume(page.session.recover({ mode: "tower", key: "k", puzzle: TOWER, ...board }));
  page.now += 100;
  assert.equal(page.session.run.elapsed, 9100);
});

test("a result stays on show when another tab's run is over too", (context) => {
  const page = underWay(context);
  page.hearState(race({ key: page.key, ...SOLVED }));
  page.hearState(race({ key: "other", id: 2, status: "resigned" }));
  assert.deepEqual([page.session.run.id, page.session.stage], [1, "finished"]);
});

test("another tab's run is followed, and its first move starts the clock", (context) => {
  const page = underWay(context);
  page.hearState(race({ key: "other", id: 2, began_at: null }));
  page.now += 500;
  page.hear({ type: "progress", attempts: [{ id: 2, seq: 1, position: "CA" }] });
  page.now += 200;
  const { id, position, elapsed } = page.session.run;
  assert.deepEqual([id, position, elapsed, page.sent()], [2, "CA", 200, []]);
});

for (const [what, fields] of [
  ["gave the run up", { status: "resigned" }],
  ["has since finished another", { id: 2, ...SOLVED }],
]) {
  test(`the board is fresh if another tab ${what}`, (context) => {
    const page = underWay(context);
    page.hearState(race({ key: "other", ...fields }));
    const { run, stage } = page.session;
    assert.deepEqual([run.id, run.moves, stage, page.sent()], [null, 0, "playing", []]);
  });
}

for (const [what, lose] of [
  ["has been deleted", (page) => page.cut(4404)],
  [
    "is no longer the player's",
    (page) => {
      page.cut();
      page.redial();
      page.hearState(null, { you: null });
    },
  ],
]) {
  test(`a run yet to start moves on from a room that ${what}`, async (context) => {
    const page = home(context);
    page.play("AB");
    page.hearState(null);
    const start = page.sent();
    lose(page);
    await settled();
    page.hearState(null);
    assert.deepEqual([page.rooms().at(-1), page.sent()], ["ROOM1", start]);
  });

  test(`a run under way ends with a room that ${what}`, async (context) => {
    const page = underWay(context);
    lose(page);
    await settled();
    const { run, connection } = page.session;
    assert.deepEqual([run.moves, connection, page.roomsFound], [0, "idle", 0]);
  });
}

test("a run goes on under the account when its guest signs in", (context) => {
  const page = underWay(context);
  const same = race({ key: page.key, seq: 1, position: "BA" });
  page.hearState(same, { you: null });
  page.cut(4401);
  page.redial();
  page.hearState(same);
  assert.deepEqual([page.rooms(), page.session.run.id, page.losses], [["MINE", "MINE"], 1, []]);
});

test("an unreachable server shows as reconnecting, and a refusal is told", async (context) => {
  const refusals = [];
  const findRoom = (onUnreachable) => {
    onUnreachable();
    return new Promise((_, reject) => refusals.push(reject));
  };
  const page = home(context, "tower", { findRoom });
  page.play("AB", "AC");
  assert.deepEqual([page.session.connection, refusals.length], ["reconnecting", 1]);
  refusals[0](new RefusedError("No cookies"));
  await settled();
  assert.deepEqual([page.session.connection, page.errors], ["idle", ["No cookies"]]);
  page.play("BC");
  assert.equal(refusals.length, 2);
});
