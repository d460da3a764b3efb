import assert from "node:assert/strict";
import test from "node:test";
import { NOW, SCRAMBLE, SOLUTION, openPage, race, settled } from "./fake-room.js";

const RIVAL = { id: 5, player: { id: "rival" } };

async function entered(context, options) {
  const page = openPage(context, options);
  page.session.enter();
  await settled();
  return page;
}

test("a racer goes from the lobby to the results, and on to a rematch", async (context) => {
  const page = await entered(context);
  assert.equal(page.session.stage, "outside");
  page.hearState(null);
  page.hearState(race({ starts_at: NOW + 3000 }), { phase: "countdown" });
  assert.equal(page.session.run.playable, false);
  page.now += 3000;
  page.hearState(race());
  page.play(...SOLUTION);
  const solved = race({ seq: 3, position: "CC", status: "solved" });
  page.hearState(solved, { phase: "running" });
  page.hearState(solved);
  page.hearState(race({ id: 2 }), { phase: "countdown" });
  assert.equal(page.stages.join(" "), "lobby countdown playing saving waiting finished countdown");
  assert.equal(page.session.run.moves, 0);
});

test("a race is timed by the server's clock, however wrong the device's is", async (context) => {
  const page = await entered(context);
  page.now += 300_000;
  page.hearState(race(), { now: NOW + 2000 });
  assert.equal(page.session.run.elapsed, 2000);
});

test("a player with no attempt in the race watches it", async (context) => {
  const page = await entered(context);
  page.hearState(race({ status: "resigned" }));
  page.hearState(race(RIVAL));
  assert.deepEqual([page.session.stage, page.session.run], ["watching", null]);
});

test("boards in the state follow progress and acks, and never go back", async (context) => {
  const page = await entered(context);
  const { attempts } = race(RIVAL);
  page.hearState({ ...race(), attempts: [...race().attempts, ...attempts] });
  page.hear({ type: "progress", attempts: [{ id: 5, seq: 2, position: "BC" }] });
  page.hear({ type: "progress", attempts: [{ id: 5, seq: 1, position: "BA" }] });
  page.hear({ type: "ack", attempt: 1, seq: 1, position: "CA" });
  const positions = page.session.state.race.attempts.map(({ position }) => position);
  assert.deepEqual(positions, ["CA", "BC"]);
});

test("a secret scramble has no disks until it arrives, which starts its clock", async (context) => {
  const page = await entered(context);
  page.hearState(race({ mode: "scramble", puzzle: null }), { phase: "countdown" });
  const { run, state } = page.session;
  assert.deepEqual([run.position, state.race.attempts[0].remaining], ["", 2]);
  page.now += 250;
  page.hearState(race({ mode: "scramble", puzzle: SCRAMBLE }));
  assert.deepEqual([run.position, run.elapsed], ["BA", 0]);
});

test("a move is sent once per connection until it is acknowledged", async (context) => {
  const page = await entered(context);
  page.hearState(race());
  page.play("AB", "AC");
  page.hear({ type: "ack", attempt: 1, seq: 1 });
  assert.deepEqual(page.sentInShort(), [1, 2]);
  page.cut();
  assert.deepEqual([page.session.connection, page.session.stage], ["reconnecting", "playing"]);
  page.play("BC");
  page.redial();
  page.hearState(race({ seq: 1, position: "BA" }));
  assert.deepEqual([page.session.connection, page.sentInShort()], ["online", [2, 3]]);
});

test("a string of refusals asks for the state once", async (context) => {
  const page = await entered(context);
  page.hearState(race());
  page.play(...SOLUTION);
  for (const seq of [2, 3]) page.hear({ type: "reject", attempt: 1, seq, code: "out_of_order" });
  assert.deepEqual(page.sentInShort(), [1, 2, 3, "sync"]);
});

test("reconnecting keeps a seat, and never undoes leaving", async (context) => {
  const page = await entered(context);
  for (const you of ["me", null]) {
    page.hearState(null, { you });
    page.cut();
    page.redial();
  }
  assert.deepEqual(page.rooms(), ["ROOM1", "ROOM1", "ROOM1?watch=1"]);
});

test("a big screen asks for no seat", async (context) => {
  const page = await entered(context, { watches: true });
  assert.deepEqual(page.rooms(), ["ROOM1?watch=1"]);
});

test("a room that is gone is not replaced", async (context) => {
  const page = await entered(context);
  page.hearState(race());
  page.play("AB");
  page.cut(4404);
  page.redial();
  await settled();
  assert.deepEqual([page.session.connection, page.rooms()], ["gone", ["ROOM1"]]);
  assert.deepEqual(page.losses, [[1, "not_yours"]]);
});
