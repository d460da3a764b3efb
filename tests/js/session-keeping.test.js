import assert from "node:assert/strict";
import test from "node:test";
import { NOW, SOLUTION, TOWER, openPage, race, settled } from "./fake-room.js";

const SOLVED = { seq: 3, position: "CC", status: "solved", result: { time_ms: 900 } };
const stored = () => Object.keys(localStorage);

async function enter(page) {
  page.session.recover();
  page.session.enter();
  await settled();
  return page;
}

/** A racer whose first move is stored, and who made these with no connection. */
async function offlineInRace(context, ...moves) {
  const page = await enter(openPage(context));
  page.hearState(race());
  page.play("AB");
  page.hear({ type: "ack", attempt: 1, seq: 1 });
  page.cut();
  page.play(...moves);
  return page;
}

function home(context, options) {
  const page = openPage(context, { leads: true, code: "MINE", ...options });
  page.session.clock.guess(NOW);
  page.session.begin("tower");
  return page;
}

test("a finish made offline is delivered after a reload, and then forgotten", async (context) => {
  const before = await offlineInRace(context, "AC");
  before.now += 700;
  before.play("BC");
  const page = await enter(before.reload());
  page.hearState(race({ seq: 1, position: "BA" }));
  const sent = page.sent().map(({ seq, t }) => [seq, t]);
  assert.deepEqual([page.session.stage, ...sent], ["saving", [2, 0], [3, 700]]);
  page.hearState(race(SOLVED));
  assert.deepEqual([page.losses, stored()], [[], []]);
});

test("moves that the race's end overtook are told of, once", async (context) => {
  const page = await enter((await offlineInRace(context, "AC", "BC")).reload());
  for (let count = 0; count < 2; count++) {
    page.hearState(race({ seq: 1, position: "BA", status: "timed_out" }));
  }
  assert.deepEqual([page.losses, stored()], [[["finish", "race_over"]], []]);
});

for (const [answer, losses] of [
  [{ type: "reject", code: "not_running" }, [[1, "race_over"]]],
  [{ type: "ack" }, []],
]) {
  test(`once the next race has begun, the server says if moves were lost: ${answer.type}`, async (context) => {
    const page = await offlineInRace(context, "AC");
    page.redial();
    page.hearState(race({ id: 2 }));
    assert.deepEqual([page.session.run.id, page.sent()[0].attempt], [2, 1]);
    page.hear({ ...answer, attempt: 1, seq: 2 });
    assert.deepEqual([page.losses, stored()], [losses, []]);
  });
}

test("giving up is sent on every connection until the attempt is closed", async (context) => {
  const before = await offlineInRace(context, "AC");
  before.session.giveUp();
  assert.deepEqual([before.session.stage, before.session.run.playable], ["saving", false]);
  const page = await enter(before.reload());
  page.hearState(race({ seq: 1, position: "BA" }));
  assert.deepEqual(page.sentInShort(), [2, "resign"]);
  page.cut();
  page.redial();
  page.hearState(race({ seq: 2, position: "BC" }));
  assert.deepEqual(page.sentInShort(), ["resign"]);
  page.hearState(race({ seq: 2, position: "BC", status: "resigned" }));
  assert.deepEqual([page.sent(), stored()], [[], []]);
});

test("giving up never reaches the next race", async (context) => {
  const page = await offlineInRace(context);
  page.session.giveUp();
  page.redial();
  page.hearState(race({ id: 2 }));
  assert.deepEqual([page.sent(), page.session.stage], [[], "playing"]);
});

test("undo goes on after a reload", async (context) => {
  const page = await enter((await offlineInRace(context)).reload());
  page.hearState(race({ seq: 1, position: "BA" }));
  assert.equal(page.session.run.undoMove, "BA");
});

test("solo runs that the server never heard of are delivered in order after a reload", (context) => {
  const before = home(context);
  const keys = [SOLUTION, ["AB"]].map((moves) => {
    before.now += 1000;
    before.session.restart();
    before.play(...moves);
    return before.session.run.key;
  });
  const page = before.reload();
  page.session.clock.guess(before.now + 5000);
  page.session.resume(page.session.recover(null));
  assert.deepEqual([page.session.run.position, page.session.run.elapsed], ["BA", 5000]);
  page.hearState(null);
  assert.deepEqual(page.sent(), [{ type: "start", mode: "tower", key: keys[0] }]);
  page.hearState(race({ key: keys[0] }));
  page.hearState(race({ key: keys[0], ...SOLVED }));
  assert.deepEqual(page.sentInShort(), [1, 2, 3, "start"]);
});

for (const [acknowledged, pauseMs, position] of [
  [false, 60_000, "BA"],
  [true, 1000, "BA"],
  [true, 60_000, undefined],
]) {
  test(`a run that the new page was not told of: acknowledged ${acknowledged}, ${pauseMs} ms`, (context) => {
    const before = home(context);
    before.play("AB");
    before.hearState(race({ key: before.session.run.key }));
    if (acknowledged) before.hear({ type: "ack", attempt: 1, seq: 1 });
    const page = before.reload();
    page.session.clock.guess(NOW + pauseMs);
    assert.equal(page.session.recover(null)?.position, position);
  });
}

test("a solo run given up offline does not come back with a reload", (context) => {
  const before = home(context);
  before.play("AB");
  const { key } = before.session.run;
  before.hearState(race({ key, seq: 1, position: "BA" }));
  before.cut();
  before.session.restart();
  const underWay = { ...race({ key }).attempts[0], key, mode: "tower", puzzle: TOWER };
  assert.equal(before.reload().session.recover(underWay), null);
});

test("a finish saved for a player who has signed out leaves a fresh board", (context) => {
  const before = home(context);
  before.play("AB");
  before.hearState(race({ key: before.session.run.key }));
  before.play("AC", "BC");
  const page = before.reload();
  page.session.resume(page.session.recover(null));
  page.hearState(null);
  page.hear({ type: "reject", attempt: 1, seq: 1, code: "not_yours" });
  assert.deepEqual([page.losses, page.session.run.id], [[["finish", "not_yours"]], null]);
});

test("a start that is refused does not hold up later runs", (context) => {
  const page = home(context);
  page.play(...SOLUTION);
  page.session.restart();
  page.play("AB");
  page.hearState(null);
  page.sent();
  page.hear({ type: "error", code: "no_such_run" });
  assert.deepEqual([page.losses, page.sentInShort()], [[["finish", "refused"]], ["start"]]);
});

for (const agrees of [true, false]) {
  test(`a run left elsewhere is ended only if the player agrees: ${agrees}`, (context) => {
    const asked = [];
    const page = home(context, { mayAbandon: ({ moves }) => asked.push(moves) && agrees });
    page.play("AB");
    page.hearState(race({ key: "other", id: 7, seq: 20, position: "CB" }));
    page.session.deliver();
    const expected = agrees ? ["BA", "start"] : ["CB"];
    assert.deepEqual(
      [asked, page.session.run.position, ...page.sentInShort()],
      [[20], ...expected],
    );
  });
}

test("moves left in storage do not end a run from another device unasked", (context) => {
  const before = home(context, { mayAbandon: () => false });
  before.play("AB");
  const page = before.reload();
  page.session.recover(null);
  page.session.begin("scramble");
  page.hearState(race({ key: "other", id: 7, seq: 200, position: "CB" }));
  assert.deepEqual([page.sent(), page.session.run.id, page.losses], [[], 7, [[1, "kept_other"]]]);
});

test("a run that a later tab has delivered is not delivered again", (context) => {
  const first = home(context);
  first.play(...SOLUTION);
  const { key } = first.session.run;
  const second = first.reload();
  second.session.resume(second.session.recover(null));
  second.hearState(race({ key, ...SOLVED }));
  first.hearState(race({ key: "later", id: 2, ...SOLVED }));
  assert.deepEqual([first.sent(), first.losses, stored()], [[], [], []]);
});

test("a second tab on the same attempt does not write over an unsent finish", async (context) => {
  const first = await offlineInRace(context);
  const second = await enter(first.reload());
  second.hearState(race({ seq: 1, position: "BA" }));
  second.cut();
  first.play("AC", "BC");
  second.play("AC");
  const page = await enter(second.reload());
  page.hearState(race({ seq: 1, position: "BA" }));
  assert.deepEqual(
    [page.session.stage, page.sentInShort(), stored().length],
    ["saving", [2, 3], 1],
  );
});

test("a damaged entry is cleared away", (context) => {
  const page = openPage(context, { leads: true });
  localStorage.setItem("run/here/1", "{");
  assert.equal(page.session.recover(null), null);
  page.session.begin("tower");
  assert.deepEqual(stored(), []);
});

test("a run that another tab ends is told of", (context) => {
  const page = home(context);
  page.play("AB");
  page.hearState(race({ key: page.session.run.key, seq: 1, position: "BA" }));
  page.hearState(race({ key: "other", id: 2 }));
  assert.deepEqual([page.losses, page.session.run.id], [[[0, "another_tab"]], 2]);
});

test("a solo clock that stood still while the device slept catches up", (context) => {
  const page = home(context);
  page.play("AB");
  const underWay = race({ key: page.session.run.key, seq: 1, position: "BA" });
  page.hearState(underWay);
  page.cut();
  page.redial();
  page.hearState(underWay, { now: NOW + 60_000 });
  assert.equal(page.session.run.elapsed, 60_000);
});

test("play goes on where storage is forbidden", (context) => {
  const page = home(context);
  localStorage.setItem = () => assert.fail("The quota is used up");
  page.play("AB");
  page.hearState(null);
  assert.deepEqual(page.sentInShort(), ["start"]);
});
