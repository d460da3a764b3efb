// Choices that this browser remembers. They are cookies, so that a page arrives already right.

const YEAR_S = 31_536_000;

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_S}; samesite=lax`;
}

/** @param {"sound" | "numbers"} name */
export const isOn = (name) => document.documentElement.dataset[name] !== "off";

/**
 * @param {"sound" | "numbers"} name
 * @param {boolean} on
 */
export function turn(name, on) {
  remember(name, (document.documentElement.dataset[name] = on ? "on" : "off"));
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
