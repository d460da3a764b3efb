// The server's clock, as well as this browser can know it.

/**
 * Built on Date.now(), because performance.now() can stand still while a phone sleeps.
 */
export class ServerClock {
  #offset = 0;
  // How far the offset can be from the truth.
  #doubt = Infinity;

  now() {
    return Date.now() + this.#offset;
  }

  /**
   * Take a reading that is late by an unknown delay, until there is a better one.
   * @param {number} serverTime
   * @param {number} [receivedAt]
   */
  guess(serverTime, receivedAt = Date.now()) {
    if (this.#doubt === Infinity) this.#offset = serverTime - receivedAt;
  }

  /**
   * Take a reading that was asked for at `sentAt`. The quickest round trip is the best one,
   * unless a new one contradicts it: then one of the two clocks has been set.
   * @param {number} serverTime
   * @param {number} sentAt
   * @param {number} [receivedAt]
   */
  measure(serverTime, sentAt, receivedAt = Date.now()) {
    const doubt = (receivedAt - sentAt) / 2;
    if (doubt < 0) return;
    const offset = serverTime - (sentAt + doubt);
    if (doubt <= this.#doubt || Math.abs(offset - this.#offset) > doubt + this.#doubt + 2) {
      this.#offset = offset;
      this.#doubt = doubt;
    }
  }
}
