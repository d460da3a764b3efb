// Buttons that copy a field's text: data-copy names the field.

import { announce, byId, setText } from "./dom.js";

/** @param {HTMLElement} button */
export async function copyFrom(button) {
  const field = byId(button.dataset.copy ?? "", HTMLInputElement);
  const label = (button.dataset.label ??= button.textContent ?? "");
  const outcome = (await copy(field)) ? "Copied" : "Select and copy it";
  setText(button, outcome);
  announce(outcome);
  setTimeout(() => setText(button, label), 2000);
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
