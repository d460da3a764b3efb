// The server's clock, as well as this browser can know it.

// Both clocks are read in whole milliseconds.
const ROUNDING_MS = 2;

/**
 * Built on performance.now(), which nobody can set. That can stand still while a device sleeps,
 * and then the server's next word puts it right.
 */
export class ServerClock {
  #offset = 0;
  // How far the offset can be from the truth.
  #doubt = Infinity;

  now() {
    return performance.now() + this.#offset;
  }

  /**
   * Take a reading that is late by an unknown delay, if there is no better one.
   * @param {number} serverTime
   * @param {number} [receivedAt]
   */
  guess(serverTime, receivedAt = performance.now()) {
    const offset = serverTime - receivedAt;
    const hasSlept = offset > this.#offset + this.#doubt + ROUNDING_MS;
    if (hasSlept) this.#doubt = Infinity;
    if (this.#doubt === Infinity) this.#offset = offset;
  }

  /**
   * Take a reading that was asked for at `sentAt`. The quickest round trip is the best one,
   * unless a new one contradicts it: then the device has slept, or the server's clock was set.
   * @param {number} serverTime
   * @param {number} sentAt
   * @param {number} [receivedAt]
   */
  measure(serverTime, sentAt, receivedAt = performance.now()) {
    const doubt = (receivedAt - sentAt) / 2;
    const offset = serverTime - (sentAt + doubt);
    const contradicts = Math.abs(offset - this.#offset) > doubt + this.#doubt + ROUNDING_MS;
    if (doubt <= this.#doubt || contradicts) {
      this.#offset = offset;
      this.#doubt = doubt;
    }
  }
}
