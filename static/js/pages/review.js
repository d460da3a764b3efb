// A run's review: the replay, with each move's grade, the chart and the map in step with it.

import { Transport, moveCount } from "../board/transport.js";
import { BoardView } from "../board/view.js";
import { Chart } from "../chart.js";
import { byId, make, setText } from "../dom.js";
import { counted, duration } from "../format.js";
import { onKeys } from "../keys.js";
import { MAX_MAP_DISKS, PositionMap } from "../learn/map.js";
import { reasonsFor } from "../reasons.js";
import { plotOf } from "../review-plot.js";

/** @import { Review } from "../net/protocol.js" */

const GRADES = { closer: "closer", no_closer: "no closer", further: "further away" };
const MARKS = { closer: "", no_closer: " ?", further: " ??" };

/** @type {Review} */
const review = JSON.parse(byId("review").textContent ?? "");
const { puzzle, moves } = review;
const positions = [puzzle.start, ...moves.map(({ position }) => position)];
let shownSeq = -1;

const board = new BoardView(byId("replay-board"), false);
board.setPuzzle(puzzle);
const plot = plotOf(review);
setText(byId("chart-heading"), plot.heading);
const chart = new Chart(byId("chart"), plot);
const map = new PositionMap(byId("map"));
const hasMap = puzzle.pegs === 3 && puzzle.start.length <= MAX_MAP_DISKS;
byId("map-card").hidden = !hasMap;
if (hasMap) map.draw(positions, review.shortest_path);

const chips = moves.map(({ seq, move, grade }) => {
  const chip = make("li", grade, `${move[0]}→${move[1]}${MARKS[grade]}`);
  chip.dataset.seq = chip.title = String(seq);
  return chip;
});
byId("move-list").replaceChildren(...chips);

const timeOf = (/** @type {number} */ seq) => moves[seq - 1]?.t ?? 0;
const transport = new Transport(byId("transport"), showMove);
transport.waitMs = (seq) => timeOf(seq) - timeOf(seq - 1);

/** @param {number} seq */
function showMove(seq) {
  chips[shownSeq - 1]?.classList.remove("current");
  shownSeq = seq;
  board.show(positions[seq]);
  board.mark(reasonsAt(seq).at(-1)?.mark ?? null);
  if (hasMap) map.mark(seq);
  chart.mark(timeOf(seq));
  board.root.ariaLabel = commentary(seq);
  setText(byId("commentary"), commentary(seq));

  // After a mistake, the position worth retrying is the one before it.
  const from = seq in review.better || positions[seq] === puzzle.goal ? seq - 1 : seq;
  byId("retry", HTMLAnchorElement).search = `?retry=${review.id}&at=${from}`;

  const chip = chips[seq - 1];
  chip?.classList.add("current");
  byId("move-list").scrollTop = chip ? chip.offsetTop - byId("move-list").clientHeight / 2 : 0;
  return moveCount(seq, moves.length);
}

/**
 * What a hint would have said before a mistake, short of the move.
 * @param {number} seq
 */
function reasonsAt(seq) {
  const plan = review.plans[seq];
  return plan ? reasonsFor(puzzle, positions[seq - 1], plan).slice(0, -1) : [];
}

/** @param {number} seq */
function commentary(seq) {
  if (!seq) return `The start: ${counted(puzzle.optimal, "move")} from the goal.`;
  const { move, grade, t, remaining } = moves[seq - 1];
  const better = review.better[seq];
  const why = reasonsAt(seq).map(({ text }) => ` ${text}`);
  const advice = better ? `${why.join("")} Best was ${better[0]} to ${better[1]}.` : "";
  const verdict = remaining ? `${GRADES[grade]}, ${remaining} to go.` : "solved.";
  return `Move ${seq} at ${duration(t)}, ${move[0]} to ${move[1]}: ${verdict}${advice}`;
}

onKeys({
  ArrowLeft: () => transport.jump(transport.step - 1),
  ArrowRight: () => transport.jump(transport.step + 1),
  p: () => transport.toggle(),
});
document.addEventListener("click", ({ target }) => {
  const seq = target instanceof HTMLElement && target.dataset.seq;
  if (!seq) return;
  transport.jump(Number(seq));
  // On a phone the buttons are far below the board and its explanation.
  if (target instanceof HTMLButtonElement)
    byId("replay-board").parentElement?.scrollIntoView({ block: "nearest" });
});
transport.load(moves.length);
