// A real session and socket, with the test in the place of the page and the server.

import { Session } from "../../static/js/play/session.js";

export const NOW = 1_000_000;
export const TOWER = { pegs: 3, rule: "classic", start: "AA", goal: "CC", optimal: 3 };
export const SOLUTION = ["AB", "AC", "BC"];
export const SCRAMBLE = { ...TOWER, start: "BA", optimal: 2 };
const MODES = {
  tower: { puzzle: TOWER },
  scramble: { puzzle: { ...SCRAMBLE, start: "", goal: "" } },
};

globalThis.location = { origin: "http://hanoi.test" };
globalThis.addEventListener = () => {};
globalThis.document = {
  addEventListener() {},
  getElementById: () => ({ textContent: JSON.stringify(MODES) }),
};

/** A race in which the player has one attempt. */
export function race({ key = "", mode = "tower", puzzle = TOWER, starts_at = NOW, ...rest } = {}) {
  const board = { seq: 0, position: puzzle?.start ?? null, t: 0, began_at: starts_at };
  const attempt = { id: 1, player: { id: "me" }, status: "playing", result: null, ...board };
  const puzzles = puzzle ? { [mode]: puzzle } : {};
  return { key, mode, puzzle, puzzles, starts_at, attempts: [{ ...attempt, mode, ...rest }] };
}

/** Lets every promise that can settle do so. */
export const settled = () => new Promise(setImmediate);

class FakeStorage {
  setItem(name, text) {
    this[name] = text;
  }
  getItem(name) {
    return this[name] ?? null;
  }
  removeItem(name) {
    delete this[name];
  }
}

export function openPage(context, options) {
  Object.defineProperty(globalThis, "localStorage", {
    value: new FakeStorage(),
    configurable: true,
  });
  return loadPage(context, options);
}

function loadPage(context, options) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const page = { now: NOW, roomsFound: 0, sockets: [], stages: [], errors: [], losses: [] };
  context.mock.method(performance, "now", () => page.now);
  const socket = () => page.sockets.at(-1);

  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    sent = [];
    constructor(url) {
      this.room = url.split("/").at(-1);
      page.sockets.push(this);
    }
    send(text) {
      const message = JSON.parse(text);
      if (message.type !== "ping") this.sent.push(message);
    }
    close() {
      this.readyState = 3;
    }
  };

  const session = new Session({
    findRoom: async () => `ROOM${++page.roomsFound}`,
    place: "here",
    onMessage({ type, message, moves, finish, cause }) {
      if (type === "error") page.errors.push(message);
      if (type === "loss") page.losses.push([finish ? "finish" : moves, cause]);
    },
    onChange: (previous) => session.stage !== previous && page.stages.push(session.stage),
    ...options,
  });

  return Object.assign(page, {
    session,
    /** This page stays usable as another tab, but its timers stop. */
    reload() {
      context.mock.timers.reset();
      return loadPage(context, options);
    },
    rooms: () => page.sockets.map(({ room }) => room),
    /** What the latest socket has sent since this was last asked. */
    sent: () => socket().sent.splice(0),
    /** The same, as each move's seq and each command's type. */
    sentInShort: () => page.sent().map(({ seq, type }) => seq ?? type),
    hear: (message) => socket().onmessage({ data: JSON.stringify(message) }),
    hearState(race, fields) {
      const playing = race?.attempts.some(({ status }) => status === "playing");
      const phase = race ? (playing ? "running" : "finished") : "lobby";
      page.hear({ type: "state", now: page.now, you: "me", phase, race, ...fields });
    },
    cut: (code = 1006) => socket().onclose({ code }),
    redial: () => context.mock.timers.tick(4000),
    play(...moves) {
      for (const move of moves) {
        session.run.play(move);
        session.deliver();
      }
    },
  });
}
