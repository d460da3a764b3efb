// Waiting in a public room: keep looking for company, and after a while offer something else.

import { byId, toast } from "../dom.js";
import { explain, findRace } from "../net/api.js";

/** @import { State } from "../net/protocol.js" */

const SEARCH_EVERY_MS = 4000;
const OFFER_AFTER_MS = 8000;

/** @type {{ search: number, offer: number } | null} */
let timers = null;

/** @param {State} state */
export function followQueue({ host, players, rematch_at, you }) {
  const isQueued = host === null && players.some(({ id, ready }) => ready && id === you);
  const alone = isQueued && rematch_at === null;
  if (alone && !timers) {
    timers = {
      search: setInterval(() => search().catch(() => {}), SEARCH_EVERY_MS),
      offer: setTimeout(() => (byId("offer").hidden = false), OFFER_AFTER_MS),
    };
  } else if (!alone && timers) {
    clearInterval(timers.search);
    clearTimeout(timers.offer);
    timers = null;
    byId("offer").hidden = true;
  }
}

export const raceAgain = () => search().catch((error) => toast(explain(error)));

async function search() {
  const code = await findRace();
  if (code !== byId("room").dataset.code) location.replace(`/r/${code}`);
}
