// Keeps an open leaderboard current.

import { byId, setText } from "../dom.js";

const REFRESH_MS = 3000;

let shown = byId("ranking").cloneNode(true);
showResetTime();

/** Boards reset at midnight UTC, which is shown in the reader's own time. */
function showResetTime() {
  const time = byId("ranking").querySelector("time");
  if (!time) return;
  const options = /** @type {const} */ ({ weekday: "long", hour: "numeric", minute: "2-digit" });
  setText(time, new Date(Number(time.dataset.instant)).toLocaleString([], options));
}

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(10_000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("ranking");
  if (!fresh || fresh.isEqualNode(shown)) return;
  const focused = document.activeElement?.id;
  shown = fresh.cloneNode(true);
  byId("ranking").replaceWith(fresh);
  showResetTime();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function keepCurrent() {
  try {
    if (!document.hidden) await refresh();
    setText(byId("connection"), "");
  } catch {
    setText(byId("connection"), "Reconnecting…");
  }
  setTimeout(keepCurrent, REFRESH_MS);
}

setTimeout(keepCurrent, REFRESH_MS);
