// The results of the race just run.

import { byId, make, setText } from "../dom.js";
import { againstOptimum, duration, ordinal, resultNotes } from "../format.js";
import { modes } from "../modes.js";
import { howItEnded } from "./news.js";
import { statusOf } from "./racers.js";
import { playerName, standings, tagger } from "./standings.js";

/** @import { Race, State } from "../net/protocol.js" */

/**
 * @param {State} state
 * @param {Race} race
 */
export function showResults(state, race) {
  const order = standings(race).map(({ attempt }) => attempt);
  const tagOf = tagger(state);
  const mine = order.find(({ player }) => player.id === state.you)?.result;
  const winner = order.find(({ result }) => result?.place === 1)?.player;

  const heading = byId("results-heading");
  if (mine) {
    const won = mine.place === 1 && order.length > 1;
    setText(heading, won ? "You won!" : `You finished ${ordinal(mine.place)}`);
  } else if (winner) {
    heading.replaceChildren(playerName(winner, tagOf(winner)), " won");
  } else {
    setText(heading, race.finishers ? "The winner has since left the site" : "Nobody finished");
  }
  setText(byId("results-mode"), modes()[race.mode].title);
  setText(byId("results-notes"), `${howItEnded(race)} ${mine ? resultNotes(mine) : ""}`.trim());
  const own = order.find(({ player, seq }) => player.id === state.you && seq > 0);
  byId("results-review").hidden = !own;
  byId("results-review", HTMLAnchorElement).href = `/runs/${own?.id}`;
  byId("results-board", HTMLAnchorElement).search = `?mode=${race.mode}`;

  const rows = order.map((attempt) => {
    const { id, player, result, rating, seq } = attempt;
    const outcome = result ? duration(result.time_ms) : statusOf(attempt, false);
    const replay = make("a", "", outcome);
    replay.href = `/runs/${id}`;
    replay.target = "_blank";
    replay.title = "Watch the replay";
    const extra = result && result.moves - result.optimal;
    const verdict =
      result && make("small", extra ? "" : "perfect", extra ? `+${extra}` : "Perfect");
    if (verdict && result) verdict.title = againstOptimum(result.moves, result.optimal);
    return make(
      "tr",
      player.id === state.you ? "mine" : "",
      make("td", "rank", make("span", `place place-${result?.place}`, `${result?.place ?? "–"}`)),
      make(
        "td",
        "who",
        playerName(player, tagOf(player)),
        ...(rating ? [ratingChange(rating)] : []),
      ),
      make("td", "number", ...(verdict ? [verdict, " "] : []), String(seq)),
      make("td", "number", seq ? replay : outcome),
    );
  });
  byId("results-rows").replaceChildren(...rows);
}

/** @param {{ before: number, after: number }} rating */
const ratingChange = ({ before, after }) =>
  make("small", "rating", `${after} (${after < before ? "−" : "+"}${Math.abs(after - before)})`);
