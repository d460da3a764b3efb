// Choosing a kind of puzzle and a number of disks, on the home page and in a lobby.

import { byId } from "./dom.js";
import { resized } from "./modes.js";

const STEPPERS = new Map([
  ["fewer-disks", -1],
  ["more-disks", 1],
]);

const kinds = () => byId("kind", HTMLSelectElement);
const sizes = () => [...byId("modes").querySelectorAll("input")];

/** @param {(mode: string) => void} onPick */
export function onModePicked(onPick) {
  for (const size of sizes()) size.addEventListener("change", () => onPick(size.value));
  for (const [id, more] of STEPPERS) {
    byId(id).addEventListener("click", () => {
      const mode = resized(sizes().find(({ checked }) => checked)?.value ?? "", more);
      if (mode) onPick(mode);
    });
  }
  kinds().addEventListener("change", () => {
    const smallest = sizes().find(({ value }) => value.startsWith(kinds().value));
    if (smallest) onPick(smallest.value);
  });
}

/** @param {string} mode */
export function showMode(mode) {
  const [kind] = mode.split("-");
  kinds().value = kind;
  for (const size of sizes()) {
    size.checked = size.value === mode;
    if (size.parentElement) size.parentElement.hidden = !size.value.startsWith(kind);
  }
  for (const [id, more] of STEPPERS) byId(id).ariaDisabled = String(!resized(mode, more));
}
