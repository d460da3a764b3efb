// Copying the invite link.

import { announce, byId, setText } from "../dom.js";

export function setUpInvite() {
  const link = byId("invite-link", HTMLInputElement);
  const button = byId("copy-link");
  link.addEventListener("focus", () => link.select());
  button.addEventListener("click", async () => {
    const outcome = (await copy(link)) ? "Copied" : "Select and copy it";
    setText(button, outcome);
    announce(outcome);
    setTimeout(() => setText(button, "Copy link"), 2000);
  });
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP, as on a local network, has no clipboard API.
    field.select();
    return document.execCommand("copy");
  }
}
