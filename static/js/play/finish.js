// The card that ends a solo run.

import { announce, byId, make, setText } from "../dom.js";
import { celebrate } from "../feel/celebration.js";
import { againstOptimum, counted, duration, ordinal, resultNotes } from "../format.js";
import { getClubs, getLeaderboard, persistently } from "../net/api.js";

/** @import { Run } from "./run.js" */

/** @type {Run | null} the run whose standing is on the card, or on its way there */
let lookedUp = null;

/** @param {Run} run */
export function showFinish(run) {
  byId("finish").hidden = !run.solved;
  if (!run.solved) {
    lookedUp = null;
    return;
  }
  const { optimal } = run.puzzle;
  const verdict = againstOptimum(run.moves, optimal);
  const moves = counted(run.moves, "move");
  const time = duration(run.elapsed);
  setText(byId("finish-verdict"), verdict);
  setText(
    byId("finish-moves"),
    run.moves === optimal
      ? `${moves}, the fewest possible`
      : `${moves}; it can be done in ${optimal}`,
  );
  setText(byId("finish-time"), time);
  setText(byId("finish-notes"), run.result ? resultNotes(run.result) : "");
  byId("finish-rank", HTMLAnchorElement).search = `?mode=${run.mode}`;
  byId("finish-review", HTMLAnchorElement).href = `/runs/${run.id}`;
  byId("finish-links").classList.toggle("pending", !run.result);
  if (lookedUp === run) return;
  showStanding("Saving…", "…", false);
  byId("finish-ghost").hidden = byId("finish-clubs").hidden = true;
  if (run.result) {
    lookedUp = run;
    announce(`Solved. ${verdict}: ${moves} in ${time}. ${resultNotes(run.result)}`);
    lookUpStanding(run);
  }
}

/** @param {Run} run */
async function lookUpStanding(run) {
  const { me, total, barred } = await persistently(() => getLeaderboard(run.mode));
  if (lookedUp !== run) return;
  // Someone who is kept off the public boards may still have set their best.
  if (barred || me?.attempt === run.id) lookUpClubs(run);
  if (barred) return showStanding("On your profile", "Kept off the boards", false);
  if (!me) return showStanding("None yet", "Not ranked", false);
  byId("finish-ghost", HTMLAnchorElement).href = `/challenge/${me.attempt}`;
  // The rank is that of the player's best, which a run that is not ranked has no part in.
  const rank = run.result?.ranked ? `${ordinal(me.rank)} of ${total}` : "Not ranked";
  const isNewBest = me.attempt === run.id;
  showStanding(`${counted(me.moves, "move")}, ${duration(me.time_ms)}`, rank, isNewBest);
  byId("finish-ghost").hidden = false;
  if (isNewBest) celebrate(byId("finish-new-best"));
  if (run.result?.ranked) announce(`${isNewBest ? "A new personal best. " : ""}You rank ${rank}.`);
}

/** @param {Run} run */
async function lookUpClubs(run) {
  const clubs = await persistently(() => getClubs(run.mode));
  if (lookedUp !== run) return;
  const links = clubs.flatMap(({ code, name, place }) => {
    if (place?.attempt !== run.id) return [];
    const link = make(
      "a",
      "",
      `${ordinal(place.rank)} of ${place.total} in `,
      make("bdi", "", name),
    );
    return Object.assign(link, { href: `/c/${code}?mode=${run.mode}#board` });
  });
  byId("finish-clubs").replaceChildren(...links);
  byId("finish-clubs").hidden = !links.length;
}

/**
 * @param {string} best
 * @param {string} rank
 * @param {boolean} isNewBest
 */
function showStanding(best, rank, isNewBest) {
  setText(byId("finish-best"), best);
  setText(byId("finish-rank"), rank);
  byId("finish-new-best").hidden = !isNewBest;
}
