// Reporting a name or a run: one press on a flag, and one in the dialog that it opens.

import { byId, setText, toast } from "../dom.js";
import { checkWhoIAm } from "../name.js";
import { RefusedError, csrfToken, explain, timeLimit } from "../net/api.js";

const dialog = byId("report-dialog", HTMLDialogElement);
/** @type {HTMLElement} the last one pressed, which a live refresh may since have replaced */
let flag;
let isSending = false;

document.addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.closest("[data-report]");
  if (!(pressed instanceof HTMLElement)) return;
  flag = pressed;
  setText(byId("report-whom"), flag.dataset.name ?? "");
  setText(byId("report-error"), "");
  byId("report-run-reason").hidden = !flag.dataset.run;
  dialog.showModal();
});
dialog.addEventListener("close", () =>
  document.getElementById(flag.id)?.focus({ preventScroll: true }),
);
byId("report-name").addEventListener("click", () => send("name", { player: flag.dataset.report }));
byId("report-run").addEventListener("click", () => send("run", { run: Number(flag.dataset.run) }));

/**
 * @param {string} what
 * @param {object} body
 */
async function send(what, body) {
  if (isSending) return;
  isSending = true;
  try {
    const response = await fetch("/api/v1/reports", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify(body),
      signal: timeLimit(15_000),
    });
    if (!response.ok) throw new RefusedError((await response.json()).message);
    dialog.close();
    toast(`Thank you. The ${what} has been reported.`);
    // Reporting makes a guest of a visitor.
    checkWhoIAm();
  } catch (error) {
    setText(byId("report-error"), explain(error));
  }
  isSending = false;
}
