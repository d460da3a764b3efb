// Choosing a kind of puzzle and a number of disks, on the home page and in a lobby.

import { byId } from "./dom.js";

const kinds = () => byId("kind", HTMLSelectElement);
const sizes = () => [...byId("modes").querySelectorAll("input")];

/** @param {(mode: string) => void} onPick */
export function onModePicked(onPick) {
  for (const size of sizes()) size.addEventListener("change", () => onPick(size.value));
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
  // On a phone the row scrolls. Not scrollIntoView, which would move the page too.
  const label = sizes().find(({ checked }) => checked)?.parentElement;
  const row = label?.parentElement;
  if (label && row) row.scrollLeft = label.offsetLeft + (label.offsetWidth - row.offsetWidth) / 2;
}
