// What the server has not had yet. It is sent a run at a time, and a reload loses none of it.

/** @import { Run, SavedRun } from "./run.js" */

export class Outbox {
  /** @type {Run[]} runs that have left the board, oldest first */
  earlier = [];
  /** What has gone out on this connection. */
  #sent = new WeakSet();
  /** @type {Map<string, string>} this page's entries in storage. All tabs share that. */
  #entries = new Map();
  /** The keys of runs that another tab has delivered in this one's place. */
  #takenOver = new Set();
  /** Two tabs can play one attempt, and neither may write over what the other has yet to send. */
  #tab = crypto.getRandomValues(new Uint32Array(1))[0];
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
    /** @type {SavedRun[]} */
    let saved = [];
    withStorage((storage) => {
      const own = Object.entries(storage).filter(([name]) => name.startsWith(this.#prefix));
      this.#entries = new Map(own);
      saved = own.map(([, text]) => JSON.parse(text));
    });
    /** @param {SavedRun} run */
    const reach = ({ seq, pending, givenUp }) =>
      givenUp ? Number.MAX_VALUE : seq + (pending?.length ?? 0);
    // Of two tabs' versions of a run, the one that got further stays.
    saved.sort((a, b) => reach(a) - reach(b));
    const furthest = new Map(saved.map((run) => [run.id ?? run.key, run]));
    return [...furthest.values()].sort((a, b) => Number(a.began_at) - Number(b.began_at));
  }

  /** @param {SavedRun[]} runs */
  save(runs) {
    const own = runs.filter((run) => !this.isTakenOver(run));
    const entries = new Map(own.map((run) => [this.#nameOf(run), JSON.stringify(run)]));
    withStorage((storage) => {
      for (const name of this.#entries.keys()) if (!entries.has(name)) storage.removeItem(name);
      for (const [name, text] of entries) {
        if (text !== this.#entries.get(name)) storage.setItem(name, text);
      }
      this.#entries = entries;
    });
  }

  /**
   * Whether a tab that was opened later has started this run. Starting it again would count twice.
   * @param {Pick<SavedRun, "id" | "key">} run
   */
  isTakenOver(run) {
    if (run.id) return false;
    const name = this.#nameOf(run);
    withStorage((storage) => {
      if (this.#entries.has(name) && !storage.getItem(name)) this.#takenOver.add(run.key);
    });
    return this.#takenOver.has(run.key);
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
      // The server works out the puzzle for itself.
      const from = retry ? { ...retry, puzzle: undefined } : undefined;
      if (run.begun) this.#sendOnce(run, { type: "start", mode, key, retry: from });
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

  /** @param {Pick<SavedRun, "id" | "key">} run */
  #nameOf({ id, key }) {
    return this.#prefix + (id ? `${id}/${this.#tab}` : key);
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
    // It is full, forbidden or damaged. Play goes on, from memory.
  }
}
