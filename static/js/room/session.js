// A shared room as this page knows it, kept current from the socket.

import { modes } from "../modes.js";
import { ServerClock } from "../net/clock.js";
import { RoomSocket } from "../net/socket.js";
import { Run } from "../play/run.js";

/** @import { Progress, RoomMessage, State } from "../net/protocol.js" */

export class RoomSession {
  /** @type {State | null} */
  state = null;
  /** @type {Run | null} the player's attempt in the room's race */
  run = null;
  clock = new ServerClock();
  /** Whether the next connection only watches, so that reconnecting never undoes leaving. */
  #watching;

  /**
   * @param {string} code
   * @param {boolean} watching
   * @param {{ onMessage(message: RoomMessage): void, onStatus(): void }} handlers
   */
  constructor(code, watching, { onMessage, onStatus }) {
    this.#watching = watching;
    this.socket = new RoomSocket(code, this.clock, {
      onMessage: (message) => {
        this.#hear(message);
        onMessage(message);
      },
      onStatus,
      watching: () => this.#watching,
    });
  }

  /** @param {RoomMessage} message */
  #hear(message) {
    if (message.type === "state") this.#takeState(message);
    if (message.type === "progress") message.attempts.forEach((each) => this.#takeProgress(each));
    if (message.type === "ack") {
      const { attempt: id, seq, position, remaining = 0 } = message;
      if (position) this.#takeProgress({ id, seq, position, remaining });
    }
    this.run?.hear(message, this.socket);
    this.run?.deliver(this.socket);
  }

  /** @param {State} state */
  #takeState(state) {
    // The daily puzzle has no countdown: it is revealed as it starts.
    const justDrawn = state.solo && this.state?.race === null;
    this.state = state;
    this.#watching = state.you === null;
    const { race } = state;
    if (race && !race.puzzle) {
      race.puzzle = modes()[race.mode].puzzle;
      for (const each of race.attempts)
        Object.assign(each, { position: "", remaining: race.puzzle.optimal });
    }
    const mine = race?.attempts.find(({ player }) => player.id === state.you);
    if (!race || !mine) {
      this.run = null;
      return;
    }
    if (mine.id !== this.run?.id) {
      this.run = new Run(
        justDrawn ? modes()[race.mode].puzzle : race.puzzle,
        this.clock,
        race.starts_at,
      );
      this.run.id = mine.id;
    }
    if (this.run.hidden && race.puzzle.start) {
      this.run.reveal(race.puzzle, this.clock.now() - race.starts_at);
    }
  }

  /** @param {Progress} progress */
  #takeProgress(progress) {
    const attempt = this.state?.race?.attempts.find(({ id }) => id === progress.id);
    if (attempt && progress.seq > attempt.seq) Object.assign(attempt, progress);
  }
}
