// A place in a replay, which can run at the speed the moves were made.

export class Playhead {
  /** How many moves have been made. */
  seq = 0;
  time = 0;
  /** @type {number | null} when `time` was 0, on the page's clock, while playing */
  #origin = null;
  #frame = 0;
  #times;
  #onChange;

  /**
   * @param {number[]} times of each move
   * @param {() => void} onChange
   */
  constructor(times, onChange) {
    this.#times = times;
    this.#onChange = onChange;
  }

  get playing() {
    return this.#origin !== null;
  }

  /** @param {number} seq */
  pauseAt(seq) {
    cancelAnimationFrame(this.#frame);
    this.#origin = null;
    this.seq = Math.min(Math.max(seq, 0), this.#times.length);
    this.time = this.#times[this.seq - 1] ?? 0;
    this.#onChange();
  }

  toggle() {
    if (this.playing) return this.pauseAt(this.seq);
    if (this.seq === this.#times.length) this.pauseAt(0);
    this.#origin = performance.now() - this.time;
    this.#advance();
  }

  #advance() {
    this.time = performance.now() - (this.#origin ?? 0);
    while (this.#times[this.seq] <= this.time) this.seq++;
    if (this.seq === this.#times.length) return this.pauseAt(this.seq);
    this.#frame = requestAnimationFrame(() => this.#advance());
    this.#onChange();
  }
}
