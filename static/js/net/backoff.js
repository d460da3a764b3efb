// Trying again, less and less often.

import { RefusedError } from "./api.js";

const FIRST_MS = 250;
// Well inside the host's grace, so that a host is back before being replaced.
const LONGEST_MS = 4000;

/**
 * Randomised, so that a whole class does not return in the same instant.
 * @param {number} failures
 */
export const retryDelay = (failures) =>
  Math.min(LONGEST_MS, FIRST_MS * 2 ** failures) * (0.5 + Math.random() / 2);

/**
 * Repeat a call to the API until the server answers it.
 * @template T
 * @param {() => Promise<T>} call
 * @param {() => void} [onFailure]
 * @returns {Promise<T>}
 */
export async function persistently(call, onFailure) {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (error instanceof RefusedError) throw error;
      onFailure?.();
      await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
    }
  }
}
