// Buttons that copy or share a field's text: data-copy or data-share names the field.

import { announce, byId, setText } from "./dom.js";

/** A phone's share sheet, where there is one. Sending a link with it never leaves the page. */
export const canShare = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** @param {string} id the field's */
export function shareFrom(id) {
  const { value } = byId(id, HTMLInputElement);
  // It fails when the player closes the sheet, which needs no remark.
  navigator.share?.(value.startsWith("http") ? { url: value } : { text: value }).catch(() => {});
}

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
