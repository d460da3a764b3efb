// The results of the race just run.

import { byId, make, setText } from "../dom.js";
import { againstOptimum, duration, ordinal, resultNotes } from "../format.js";
import { playerName } from "./player-name.js";
import { statusOf } from "./racers.js";
import { standings, tagger } from "./standings.js";

/** @import { Race, State } from "../net/protocol.js" */

/**
 * @param {State} state
 * @param {Race} race
 */
export function showResults(state, race) {
  const order = standings(race.attempts).map(({ attempt }) => attempt);
  const tagOf = tagger(state);
  const mine = order.find(({ player }) => player.id === state.you)?.result;
  const winner = order[0].result && order[0].player;

  const heading = byId("results-heading");
  if (mine) {
    const won = mine.place === 1 && order.length > 1;
    setText(heading, won ? "You won!" : `You finished ${ordinal(mine.place)}`);
  } else if (winner) {
    heading.replaceChildren(playerName(winner, tagOf(winner)), " won");
  } else {
    setText(heading, "Nobody finished");
  }
  setText(byId("results-notes"), mine ? resultNotes(mine) : "");
  byId("results-board", HTMLAnchorElement).search = `?mode=${race.mode}`;

  const rows = order.map((attempt) => {
    const { player, result } = attempt;
    const extra = result && result.moves - result.optimal;
    const verdict =
      result && make("small", extra ? "" : "perfect", extra ? `+${extra}` : "Perfect");
    if (verdict && result) verdict.title = againstOptimum(result.moves, result.optimal);
    return make(
      "tr",
      player.id === state.you ? "mine" : "",
      make("td", "rank", make("span", `place place-${result?.place}`, `${result?.place ?? "–"}`)),
      make("td", "who", playerName(player, tagOf(player))),
      make("td", "number", ...(verdict ? [verdict, " "] : []), String(attempt.seq)),
      make("td", "number", result ? duration(result.time_ms) : statusOf(attempt, false)),
    );
  });
  byId("results-rows").replaceChildren(...rows);
}
