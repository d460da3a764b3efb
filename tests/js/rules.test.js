import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { after, whyIllegal } from "../../static/js/rules.js";

// Written from the Python engine by test_modules.py.
const vectors = JSON.parse(readFileSync(process.env.RULE_VECTORS, "utf8"));

for (const { mode, puzzle, cases } of vectors) {
  test(`${mode}: the browser judges every move as the server does`, () => {
    for (const [position, move, outcome] of cases) {
      const ours = whyIllegal(puzzle, position, move) ?? after(position, move);
      assert.equal(ours, outcome, `${move} from ${position}`);
    }
  });
}
