import assert from "node:assert/strict";
import test from "node:test";
import { ServerClock } from "../../static/js/net/clock.js";

function offsetOf(clock, context) {
  context.mock.method(performance, "now", () => 0);
  return clock.now();
}

test("a reading is taken to be from the middle of its round trip", (context) => {
  const clock = new ServerClock();
  clock.measure(301_100, 1000, 1200);
  assert.equal(offsetOf(clock, context), 300_000);
});

test("a guess serves only until there is a measurement", (context) => {
  const clock = new ServerClock();
  clock.guess(5000, 1000);
  assert.equal(offsetOf(clock, context), 4000);
  clock.measure(6100, 2000, 2020);
  clock.guess(7000, 9000);
  assert.equal(offsetOf(clock, context), 4090);
});

test("the quickest round trip wins", (context) => {
  const clock = new ServerClock();
  clock.measure(1900, 1000, 2000);
  clock.measure(3010, 3000, 3020);
  clock.measure(4010, 4000, 9000);
  assert.equal(offsetOf(clock, context), 0);
});

test("a slower reading wins once the server's clock has been set", (context) => {
  const clock = new ServerClock();
  clock.measure(1010, 1000, 1020);
  clock.measure(5100, 65_000, 65_200);
  assert.equal(offsetOf(clock, context), -60_000);
});

test("a guess that is later than the clock allows shows that the device has slept", (context) => {
  const clock = new ServerClock();
  clock.measure(1010, 1000, 1020);
  clock.guess(62_000, 2000);
  assert.equal(offsetOf(clock, context), 60_000);
});
