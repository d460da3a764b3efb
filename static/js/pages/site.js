// What every page does.

import { toast } from "../dom.js";
import { setUpNameDialog } from "../name.js";
import { createRoom, explain } from "../net/api.js";

setUpNameDialog();

for (const button of document.querySelectorAll("button[data-new-room]")) {
  if (!(button instanceof HTMLButtonElement)) continue;
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      location.assign(`/r/${await createRoom(button.dataset.newRoom ?? "", false)}`);
    } catch (error) {
      toast(explain(error));
    }
    button.disabled = false;
  });
}
