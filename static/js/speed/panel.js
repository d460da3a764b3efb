// This session's times and the averages: beside the board where there is room, else folded below.

import { byId, make } from "../dom.js";
import { counted, stopwatch } from "../format.js";

/** @import { Average, ModeRecord, SessionRun } from "../net/protocol.js" */

const RUNS_LISTED = 100;
/** @type {Record<string, string>} */
const NO_TIME = { given_up: "Gave up", hinted: "Hint", too_fast: "Too fast", hidden: "Hidden" };
// The same width as in speed.css.
const wide = matchMedia("(min-width: 1260px)");

const [summary, body] = [make("summary", ""), make("div", "session-body")];
const fold = make("details", "", summary, body);
const root = Object.assign(make("aside", "session", fold), { id: "session", hidden: true });
root.setAttribute("aria-label", "This session");
byId("solo").after(root);
const unfold = () => (fold.open = wide.matches);
wide.addEventListener("change", unfold);
unfold();

/** @type {ModeRecord | null} */
let shown = null;

/** @param {ModeRecord | null} record */
export function showPanel(record) {
  if (record === shown) return;
  // Drawing the same again would take the focus from a link.
  const isSame = JSON.stringify(record) === JSON.stringify(shown);
  shown = record;
  if (isSame) return;
  const timed = record?.session.filter(({ dnf }) => !dnf) ?? [];
  root.hidden = !timed.length && !record?.averages.some(({ best_ms }) => best_ms);
  if (!record || root.hidden) return;
  const { session, averages, fastest } = record;
  summary.replaceChildren(`This session: ${counted(session.length, "run")}`);
  const runs = session.map((run, index) => runRow(run, index + 1, fastest?.attempt));
  const list = table(
    "session-runs",
    ["Run", "Time", "Moves/s"],
    runs.slice(-RUNS_LISTED).reverse(),
  );
  const spoilt = averages.find(({ dnf }) => dnf);
  const why = `DNF means no average: two or more of the last ${spoilt?.of} runs have no time.`;
  body.replaceChildren(
    table("averages", ["Average", "Now", "Best"], averages.map(averageRow)),
    make("p", "muted", spoilt ? why : "Each leaves out its best run and its worst."),
    timed.length ? make("p", "", make("b", "", movesPerSecond(timed)), " moves a second") : "",
    runs.length ? make("div", "session-list", list) : "",
  );
}

/** @param {SessionRun[]} runs */
function movesPerSecond(runs) {
  const moves = runs.reduce((sum, run) => sum + run.moves, 0);
  const ms = runs.reduce((sum, run) => sum + Number(run.time_ms), 0);
  return ((1000 * moves) / ms).toFixed(1);
}

/** @param {Average} average */
function averageRow({ of, current_ms, dnf, best_ms }) {
  /** @param {number | null} ms */
  const time = (ms) => (ms === null ? "–" : stopwatch(ms, 2));
  return row(`of ${of}`, dnf ? "DNF" : time(current_ms), time(best_ms));
}

/**
 * @param {SessionRun} run
 * @param {number} number
 * @param {number} [fastest] the attempt of the player's fastest ever
 */
function runRow(run, number, fastest) {
  const { attempt, time_ms, dnf } = run;
  const text = dnf ? NO_TIME[dnf] : stopwatch(Number(time_ms), 2);
  const link = make("a", dnf ? "muted" : "", attempt === fastest ? `★ ${text}` : text);
  link.href = `/runs/${attempt}`;
  link.title = attempt === fastest ? "Review your fastest run" : "Review this run";
  return row(String(number), link, dnf ? "–" : movesPerSecond([run]));
}

/**
 * @param {string} heading
 * @param {...(Node | string)} cells
 */
const row = (heading, ...cells) =>
  make(
    "tr",
    "",
    Object.assign(make("th", "", heading), { scope: "row" }),
    ...cells.map((cell) => make("td", "", cell)),
  );

/**
 * @param {string} id
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 */
function table(id, columns, rows) {
  const headings = columns.map((name) => Object.assign(make("th", "", name), { scope: "col" }));
  const head = make("thead", "", make("tr", "", ...headings));
  return Object.assign(make("table", "", head, make("tbody", "", ...rows)), { id });
}
