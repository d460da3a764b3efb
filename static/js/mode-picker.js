// The row of modes, on the home page and in a lobby.

import { byId } from "./dom.js";

const choices = () => [...byId("modes").querySelectorAll("input")];

/** @param {(mode: string) => void} onPick */
export function onModePicked(onPick) {
  for (const choice of choices()) choice.addEventListener("change", () => onPick(choice.value));
}

/** @param {string} mode */
export function showMode(mode) {
  for (const choice of choices()) choice.checked = choice.value === mode;
}

/** @param {string} mode */
export const modeTitle = (mode) => `${mode.split("-")[1]} disks`;
