// An open leaderboard stays current.

import { byId, setText } from "../dom.js";
import { keepLive } from "../live.js";

keepLive((reached) => setText(byId("connection"), reached ? "" : "Reconnecting…"));
