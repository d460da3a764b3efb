// What the server has not had yet. It is sent a run at a time, and a reload loses none of it.

/** @import { Run, SavedRun } from "./run.js" */

export class Outbox {
  /** @type {Run[]} runs that have left the board, oldest first */
  earlier = [];
  /** What has gone out on this connection. */
  #sent = new WeakSet();
  /** @type {Map<string, string>} this page's entries in storage. Each run has its own, as tabs share it. */
  #entries = new Map();
  #prefix;
  #send;

  /**
   * @param {string} place which page's runs these are
   * @param {(message: object) => boolean} send
   */
  constructor(place, send) {
    this.#prefix = `run/${place}/`;
    this.#send = send;
  }

  /** @returns {SavedRun[]} oldest first */
  load() {
    withStorage((storage) => {
      const own = Object.entries(storage).filter(([name]) => name.startsWith(this.#prefix));
      this.#entries = new Map(own);
    });
    const saved = [...this.#entries.values()].map((text) => JSON.parse(text));
    return saved.sort((a, b) => a.began_at - b.began_at);
  }

  /** @param {SavedRun[]} runs */
  save(runs) {
    const entries = new Map(
      runs.map((run) => [`${this.#prefix}${run.id ?? run.key}`, JSON.stringify(run)]),
    );
    withStorage((storage) => {
      for (const name of this.#entries.keys()) if (!entries.has(name)) storage.removeItem(name);
      for (const [name, text] of entries) {
        if (text !== this.#entries.get(name)) storage.setItem(name, text);
      }
    });
    this.#entries = entries;
  }

  /**
   * Send what the earlier runs owe.
   * @returns {boolean} whether a later run may follow: its start would end the one before
   */
  sendEarlier() {
    return this.earlier.every((run) => {
      this.send(run);
      return !run.pending.length;
    });
  }

  /** @param {Run} run */
  send(run) {
    const { id: attempt, mode, key, retry, resignation } = run;
    if (attempt === null) {
      const from = retry && { attempt: retry.attempt, seq: retry.seq };
      if (run.begun) this.#sendOnce(run, { type: "start", mode, key, retry: from ?? undefined });
      return;
    }
    for (const claim of run.pending) {
      const { seq, move, t, before } = claim;
      this.#sendOnce(claim, { type: "move", attempt, seq, move, t, before });
    }
    for (const type of run.commands) if (this.#send({ type, attempt })) run.commands.delete(type);
    if (resignation) this.#sendOnce(resignation, resignation);
  }

  /** @param {Run} run */
  repeatStart(run) {
    this.#sent.delete(run);
  }

  /** For a new connection. */
  repeatAll() {
    this.#sent = new WeakSet();
  }

  /**
   * @param {object} subject
   * @param {object} message
   */
  #sendOnce(subject, message) {
    if (!this.#sent.has(subject) && this.#send(message)) this.#sent.add(subject);
  }
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // It is full or forbidden. Play goes on, from memory.
  }
}
