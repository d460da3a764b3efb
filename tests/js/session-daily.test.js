import assert from "node:assert/strict";
import test from "node:test";
import { NOW, SCRAMBLE, openPage, race, settled } from "./fake-room.js";

const daily = (fields) => race({ mode: "scramble", puzzle: SCRAMBLE, ...fields });

async function entered(context) {
  const page = openPage(context);
  page.session.begin("scramble");
  page.session.enter();
  await settled();
  return page;
}

async function pressStart({ session }) {
  session.enter();
  session.restart();
  await settled();
}

test("entering alone never uses up the attempt", async (context) => {
  const page = await entered(context);
  page.hearState(null);
  assert.deepEqual([page.sent(), page.session.stage], [[], "covered"]);
});

test("the puzzle is timed from its arrival, and played to its result", async (context) => {
  const page = await entered(context);
  await pressStart(page);
  page.hearState(null);
  const [{ key }] = page.sent();
  page.now += 200;
  page.hearState(daily({ key }));
  assert.equal(page.session.run.elapsed, 0);
  page.play("AC", "BC");
  page.hearState(daily({ key, seq: 2, position: "CC", status: "solved" }));
  assert.deepEqual(page.stages, ["covered", "starting", "playing", "saving", "finished"]);
});

test("an attempt begun elsewhere keeps its clock, and is not started again", async (context) => {
  const page = await entered(context);
  await pressStart(page);
  page.hearState(daily({ key: "other", starts_at: NOW - 5000, seq: 1, position: "BC" }));
  const { position, elapsed } = page.session.run;
  assert.deepEqual([position, elapsed, page.sent()], ["BC", 5000, []]);
});

test("an attempt that was given up stays over, and never shows as playing", async (context) => {
  const page = await entered(context);
  page.hearState(daily({ status: "resigned" }));
  assert.deepEqual(page.stages, ["covered", "finished"]);
});

test("the next day is started in its own room", async (context) => {
  const page = await entered(context);
  page.hearState(daily({ status: "resigned" }));
  await pressStart(page);
  page.hearState(null);
  assert.deepEqual([page.rooms().at(-1), page.sentInShort()], ["ROOM2", ["start"]]);
  assert.equal(page.sockets[0].readyState, 3);
});

test("a double press leaves one socket", async (context) => {
  const page = await entered(context);
  await Promise.all([pressStart(page), pressStart(page)]);
  assert.equal(page.sockets.filter(({ readyState }) => readyState === 1).length, 1);
});
