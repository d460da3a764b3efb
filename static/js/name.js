// The player's name in the page's header, and the dialog that changes it.

import { byId, setText } from "./dom.js";
import { explain, putMe } from "./net/api.js";

/** @import { Player } from "./net/protocol.js" */

/** @param {Player} player */
export function showName(player) {
  setText(byId("my-name"), player.name);
  byId("my-name").dataset.name = player.name;
  byId("my-profile", HTMLAnchorElement).href = `/players/${player.id}`;
  byId("my-profile").hidden = false;
}

export function editName() {
  const field = byId("name-field", HTMLInputElement);
  field.value = byId("my-name").dataset.name ?? "";
  setText(byId("name-error"), "");
  byId("name-dialog", HTMLDialogElement).showModal();
  field.select();
}

export function setUpNameDialog() {
  const dialog = byId("name-dialog", HTMLDialogElement);
  byId("rename").addEventListener("click", editName);
  byId("name-cancel").addEventListener("click", () => dialog.close());
  byId("name-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      showName(await putMe(byId("name-field", HTMLInputElement).value));
      dialog.close();
    } catch (error) {
      setText(byId("name-error"), explain(error));
    }
  });
}
