// A shared room as this page knows it, kept current from the socket.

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
    this.run?.hear(message, this.socket);
    this.run?.deliver(this.socket);
  }

  /** @param {State} state */
  #takeState(state) {
    this.state = state;
    this.#watching = state.you === null;
    const { race } = state;
    const mine = race?.attempts.find(({ player }) => player.id === state.you);
    if (!race || !mine) {
      this.run = null;
    } else if (mine.id !== this.run?.id) {
      this.run = new Run(race.puzzle, this.clock, race.starts_at);
      this.run.id = mine.id;
    }
  }

  /** @param {Progress} progress */
  #takeProgress(progress) {
    const attempt = this.state?.race?.attempts.find(({ id }) => id === progress.id);
    if (attempt && progress.seq > attempt.seq) Object.assign(attempt, progress);
  }
}
