// Sending the six reactions, and showing everyone's where no board is in play.

import { announce, byId, make } from "../dom.js";
import { remember } from "../feel/preferences.js";
import { bigScreen } from "./audience.js";
import { isHosting, isPerson, ownMember } from "./members.js";
import { playerName, tagger } from "./standings.js";

/** @import { Reaction, State } from "../net/protocol.js" */
/** @import { Stage } from "../play/session.js" */

const SHOWN_MS = 3000;
const MOST_SHOWN = 8;
/** As long as the server's limit takes to lift. */
const REST_MS = 5000;
/** @type {Partial<Record<Stage, string>>} in the other stages, the player is racing */
const PLACES = {
  lobby: "cheers",
  finished: "cheers",
  waiting: "done-cheers",
  watching: "bar-cheers",
};

/** @param {string} selector */
const inEachBar = (selector) => [...document.querySelectorAll(`.reactions ${selector}`)];
const isMuted = () => inEachBar(".mute")[0].getAttribute("aria-pressed") === "true";
const opener = document.getElementById("open-reactions");
let isOpened = false;

/** @param {(message: object) => void} send */
export function setUpReactions(send) {
  opener?.addEventListener("click", () => {
    isOpened = opener.hidden = true;
    opener.nextElementSibling?.querySelector("button")?.focus();
  });
  for (const button of inEachBar("[value]")) {
    button.addEventListener("click", () => {
      const isResting = button.getAttribute("aria-disabled") === "true";
      if (!isResting) send({ type: "react", emoji: button.getAttribute("value") });
    });
  }
  for (const button of inEachBar(".mute")) button.addEventListener("click", toggleMute);
}

function toggleMute() {
  const muted = !isMuted();
  remember("reactions", muted ? "off" : "on");
  for (const button of inEachBar(".mute")) button.setAttribute("aria-pressed", String(muted));
  if (muted) for (const each of document.querySelectorAll(".cheer")) each.remove();
}

/** @param {State} state */
export function showReactionBars(state) {
  const hasCompany = state.players.some((each) => isPerson(each) && each.id !== state.you);
  const isFolded = isHosting(state) && state.phase === "lobby" && !isOpened;
  opener?.toggleAttribute("hidden", !hasCompany || !isFolded);
  for (const bar of document.querySelectorAll(".reactions")) {
    bar.toggleAttribute("hidden", !hasCompany);
    bar.classList.toggle("seatless", !ownMember(state));
  }
}

/**
 * @param {Reaction} reaction
 * @param {State} state
 * @param {Stage} stage
 */
export function showReaction({ player, emoji }, state, stage) {
  const place = bigScreen ? PLACES.watching : PLACES[stage];
  const sender = state.players.find(({ id }) => id === player);
  if (!place || !sender || (isMuted() && player !== state.you)) return;
  const cheers = byId(place);
  // A screen reader could not keep up with a crowd.
  if (!cheers.childElementCount && player !== state.you) announce(`${sender.name}: ${emoji}`);
  const cheer = make("p", "cheer", make("b", "", emoji), playerName(sender, tagger(state)(sender)));
  // One keen sender must not crowd out the rest.
  cheer.dataset.player = player;
  cheers.querySelector(`[data-player="${player}"]`)?.remove();
  cheers.prepend(cheer);
  cheers.children[MOST_SHOWN]?.remove();
  setTimeout(() => cheer.remove(), SHOWN_MS);
}

/** The server has had enough for now. Saying so in words would only scold. */
export function restReactions() {
  /** @param {boolean} resting */
  const rest = (resting) => {
    for (const button of inEachBar("[value]")) button.setAttribute("aria-disabled", `${resting}`);
  };
  rest(true);
  setTimeout(rest, REST_MS, false);
}
