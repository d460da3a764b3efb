// An open leaderboard stays current.

import { byId, setText } from "../dom.js";
import { keepLive } from "../live.js";

// The address comes to name the mode, so a refresh or a reload ignores what other tabs choose.
history.replaceState(null, "", byId("leaderboards").dataset.query);
keepLive((reached) => setText(byId("connection"), reached ? "" : "Reconnecting…"));
