// R races again, once the player's race is over.

import { byId } from "../dom.js";
import { onKeys } from "../keys.js";

export function setUpRematchKey() {
  onKeys({ r: () => rematchButton()?.click() });
}

/** Only ever the main one, so a second press neither takes a vote back nor overrules the others. */
function rematchButton() {
  if (document.querySelector("dialog[open]")) return;
  const ids = byId("room").dataset.view === "results" ? ["rematch", "start"] : ["next-race"];
  return ids
    .map((id) => byId(id))
    .find((button) => button.matches(".primary") && !button.closest("[hidden]"));
}
