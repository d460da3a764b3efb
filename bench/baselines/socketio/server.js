// What a developer might pick instead: Socket.IO, checking each move and committing in batches.

import { createServer } from "node:http";
import Database from "better-sqlite3";
import { Server } from "socket.io";

/** @typedef {{ attempt: number, seq: number, move: string, t: number }} Move */
/** @typedef {{ move: Move, position: string, announce: () => void }} Entry */

const START = "A".repeat(10);
// As long as our own journal lets a batch gather when it is busy.
const BATCH_MS = 40;

const database = new Database("socketio.sqlite3");
database.pragma("journal_mode = WAL");
database.pragma("synchronous = FULL");
database.exec("CREATE TABLE move (attempt, seq, move, t, position, PRIMARY KEY (attempt, seq))");
const insert = database.prepare("INSERT INTO move VALUES (?, ?, ?, ?, ?)");

/** @type {Entry[]} */
const waiting = [];

const commit = database.transaction(() => {
  for (const { move, position } of waiting) {
    insert.run(move.attempt, move.seq, move.move, move.t, position);
  }
});

function flush() {
  commit();
  for (const entry of waiting.splice(0)) entry.announce();
}

/**
 * The position after a move, or null if it is illegal.
 * @param {string} position
 * @param {string} move
 */
function play(position, move) {
  if (!/^[ABC]{2}$/.test(move)) return null;
  const disk = position.indexOf(move[0]);
  if (disk < 0 || position.slice(0, disk + 1).includes(move[1])) return null;
  return position.slice(0, disk) + move[1] + position.slice(disk + 1);
}

const http = createServer();
new Server(http, { transports: ["websocket"] }).on("connection", (socket) => {
  const room = String(socket.handshake.query.room);
  let position = START;
  let seq = 0;
  socket.join(room);
  socket.send({ type: "state" });

  socket.on("message", (/** @type {Move} */ move) => {
    const after = move.seq === seq + 1 && play(position, move.move);
    if (!after) {
      socket.send({ type: "reject", attempt: move.attempt, seq: move.seq });
      return;
    }
    position = after;
    seq = move.seq;
    const announce = () => {
      socket.send({ type: "ack", attempt: move.attempt, seq: move.seq });
      const board = { id: move.attempt, seq: move.seq, position: after };
      socket.to(room).emit("message", { type: "progress", attempts: [board] });
    };
    if (waiting.push({ move, position, announce }) === 1) setTimeout(flush, BATCH_MS);
  });
});
http.listen(Number(process.argv[2]), "127.0.0.1", 1024);
