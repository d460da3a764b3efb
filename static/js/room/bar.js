// The top of a room's page: what is being played, and the buttons beside it.

import { byId, setText } from "../dom.js";
import { modes } from "../modes.js";
import { asShown, bigScreen } from "./audience.js";
import { isHosting, isUnderWay, ownMember } from "./members.js";
import { raceNumber } from "./series.js";
import { puzzleTitle } from "./sizes.js";

/** @import { State } from "../net/protocol.js" */

/** @param {State} state */
export function showBar(state) {
  const { locked, mode, phase, race } = state;
  const underWay = isUnderWay(state);
  const number = raceNumber(state);
  byId("room-series").hidden = !number;
  setText(byId("race-word"), phase === "finished" ? "Next: race" : "Race");
  setText(byId("race-number"), number);
  setText(byId("room-mode"), puzzleTitle(asShown(state)));
  const { task, rule_line } = modes()[underWay && race ? race.mode : mode];
  setText(byId("rule-line"), `${task}. ${rule_line}`);
  byId("locked").hidden = !locked || underWay;
  byId("rated").hidden = !underWay || !race?.rated;
  byId("end").hidden = !underWay || !isHosting(state);
  // A big screen keeps its controls out of sight between races too.
  byId("open-roster").hidden = !ownMember(state) || !(underWay || bigScreen);
}
