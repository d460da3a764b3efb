// Forms and buttons that make one call to the API, and the dialogs that hold them.
//
//   data-call   the method and the path. A form sends its fields, and a button its data-body
//   data-ask    a question to be confirmed first
//   data-then   where to go next, with {field}s of the answer. Without it the page is refreshed
//   data-done   what to say then
//   data-open   the id of a dialog to open. data-close closes the one that it is in

import { byId, setText, toast } from "./dom.js";
import { refresh } from "./live.js";
import { change, explain } from "./net/api.js";

export function setUpCalls() {
  // On the document, because live parts of a page are replaced with their buttons.
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const { call, body, open, close } = button.dataset;
    if (call) makeCall(button, JSON.parse(body ?? "{}"), toast);
    else if (open) openDialog(open);
    else if (close !== undefined) button.closest("dialog")?.close();
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.call) return;
    event.preventDefault();
    const error = /** @type {HTMLElement} */ (form.querySelector(".error"));
    makeCall(form, fieldsOf(form), (message) => setText(error, message));
  });
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.querySelector(".error")?.replaceChildren();
  dialog.showModal();
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))];
  return Object.fromEntries(
    fields.map(({ name, type, value }) => [
      name,
      // Only the browser knows the time zone that a date was typed in.
      type === "datetime-local" ? new Date(value).getTime() : value,
    ]),
  );
}

/**
 * @param {HTMLElement} source
 * @param {object} body
 * @param {(message: string) => void} onFailure
 */
async function makeCall(source, body, onFailure) {
  const { call = "", ask, then, done } = source.dataset;
  if (source.ariaBusy === "true" || (ask && !confirm(ask))) return;
  const [method, path] = call.split(" ");
  source.ariaBusy = "true";
  try {
    const answer = await change(method, path, body);
    source.closest("dialog")?.close();
    if (then) {
      // Until the next page is here, a second press would make a second club.
      addEventListener("pageshow", () => (source.ariaBusy = "false"));
      return goTo(then.replace(/{(\w+)}/g, (_, field) => answer[field]));
    }
    source.querySelector(".error")?.replaceChildren();
    if (done) toast(done);
    refresh();
  } catch (error) {
    onFailure(explain(error));
  }
  source.ariaBusy = "false";
}

/** @param {string} address */
function goTo(address) {
  // Only a fragment may differ, and then nothing would be fetched.
  if (address === location.pathname + location.search) location.reload();
  else location.assign(address);
}
