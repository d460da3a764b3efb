// A run's review: the replay, with each move's grade, the chart and the map in step with it.

import { BoardView } from "../board/view.js";
import { Chart } from "../chart.js";
import { byId, make, setText } from "../dom.js";
import { counted, duration } from "../format.js";
import { onKeys } from "../keys.js";
import { MAX_MAP_DISKS, PositionMap } from "../learn/map.js";
import { Playhead } from "../review/playhead.js";
import { plotOf } from "../review/plot.js";

/** @import { Review } from "../net/protocol.js" */

const GRADES = { closer: "closer", no_closer: "no closer", further: "further away" };
const MARKS = { closer: "", no_closer: " ?", further: " ??" };

/** @type {Review} */
const review = JSON.parse(byId("review").textContent ?? "");
const { puzzle, moves } = review;
const positions = [puzzle.start, ...moves.map(({ position }) => position)];
const scrub = byId("scrub", HTMLInputElement);
let shownSeq = -1;

const board = new BoardView(byId("replay-board"), false);
board.setPuzzle(puzzle);
const chart = new Chart(byId("chart"), plotOf(review));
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

const playhead = new Playhead(
  moves.map(({ t }) => t),
  () => {
    setText(byId("play"), playhead.playing ? "Pause" : "Play");
    chart.mark(playhead.time);
    if (playhead.seq !== shownSeq) showMove(playhead.seq);
  },
);

/** @param {number} seq */
function showMove(seq) {
  chips[shownSeq - 1]?.classList.remove("current");
  shownSeq = seq;
  board.show(positions[seq]);
  if (hasMap) map.mark(seq);
  scrub.value = String(seq);
  scrub.ariaValueText = board.root.ariaLabel = commentary(seq);
  setText(byId("commentary"), commentary(seq));

  // After a mistake, the position worth retrying is the one before it.
  const from = seq in review.better || positions[seq] === puzzle.goal ? seq - 1 : seq;
  byId("retry", HTMLAnchorElement).search = `?retry=${review.id}&at=${from}`;

  const chip = chips[seq - 1];
  chip?.classList.add("current");
  byId("move-list").scrollTop = chip ? chip.offsetTop - byId("move-list").clientHeight / 2 : 0;
}

/** @param {number} seq */
function commentary(seq) {
  if (!seq) return `The start: ${counted(puzzle.optimal, "move")} from the goal.`;
  const { move, grade, t, remaining } = moves[seq - 1];
  const better = review.better[seq];
  const advice = better ? ` Best was ${better[0]} to ${better[1]}.` : "";
  const verdict = remaining ? `${GRADES[grade]}, ${remaining} to go.` : "solved.";
  return `Move ${seq} at ${duration(t)}, ${move[0]} to ${move[1]}: ${verdict}${advice}`;
}

/** @param {number} by */
const step = (by) => () => playhead.pauseAt(playhead.seq + by);
byId("play").addEventListener("click", () => playhead.toggle());
byId("back").addEventListener("click", step(-1));
byId("forward").addEventListener("click", step(1));
scrub.addEventListener("input", () => playhead.pauseAt(scrub.valueAsNumber));
onKeys({ ArrowLeft: step(-1), ArrowRight: step(1), p: () => playhead.toggle() });
document.addEventListener("click", ({ target }) => {
  const seq = target instanceof HTMLElement && target.dataset.seq;
  if (seq) playhead.pauseAt(Number(seq));
});
playhead.pauseAt(0);
