// Waiting for others: keep looking for company in a public room, and in time offer another race.

import { byId, toast } from "../dom.js";
import { explain, findRace } from "../net/api.js";
import { isHosting, ownMember } from "./members.js";

/** @import { State } from "../net/protocol.js" */

const SEARCH_EVERY_MS = 4000;
const OFFER_IN_QUEUE_MS = 8000;
const OFFER_AS_GUEST_MS = 120_000;

/** @type {{ search: number, offer: number } | null} */
let timers = null;

/** @param {State} state */
export function followWait(state) {
  const { host, phase, rematch_at } = state;
  const me = ownMember(state);
  const awaitsHost = host !== null && phase === "lobby";
  // A host who holds the room means it to wait.
  const mayWander = me && !isHosting(state) && !state.held;
  const isHeldUp = mayWander && rematch_at === null && (me.ready || awaitsHost);
  if (isHeldUp && !timers) {
    const offer = () => (byId("offer").hidden = false);
    timers = {
      search: host ? 0 : setInterval(() => search().catch(() => {}), SEARCH_EVERY_MS),
      offer: setTimeout(offer, host ? OFFER_AS_GUEST_MS : OFFER_IN_QUEUE_MS),
    };
  } else if (!isHeldUp && timers) {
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
