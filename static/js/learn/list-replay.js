// Replays a checked list beside its own text, up to the first illegal move.

import { byId, make } from "../dom.js";
import { after } from "../rules.js";
import { Diagram } from "./diagram.js";
import { moveCount, Transport } from "../board/transport.js";

/**
 * @typedef {{ start: string, peg_names: string[], moves: string[], lines: number[] }} Replay
 *
 * @typedef {object} Report
 * @property {"optimal" | "solved" | "wrong_peg" | "unfinished" | "illegal" | "unreadable"} verdict
 * @property {string} message
 * @property {number | null} moves
 * @property {number | null} move_number
 * @property {number | null} line
 * @property {number | null} disks
 * @property {string[]} reading
 * @property {{ line: number, text: string }[]} skipped
 * @property {number} skipped_count
 * @property {Replay | null} replay
 */

const LINES_SHOWN = 5;
const LONGEST_REPLAY_S = 5;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class ListReplay {
  #diagram = new Diagram(byId("replay-board"));
  /** @type {(step: number) => string} */
  #show = () => "";
  #transport = new Transport(byId("replay-transport"), (step) => this.#show(step));

  /**
   * @param {Report} report
   * @param {Replay} replay
   * @param {string} text
   */
  play(report, { start, peg_names, moves, lines }, text) {
    const textLines = text.split("\n");
    const positions = [start.repeat(report.disks ?? 0)];
    // The illegal move is a step too, one that leaves the board as it was.
    moves.forEach((move, index) => {
      const position = positions[index];
      positions.push(index + 1 === report.move_number ? position : after(position, move));
    });
    this.#show = (step) => {
      const isFault = step === report.move_number;
      const [from, to] = isFault ? moves[step - 1] : "";
      this.#diagram.show(positions[step]);
      this.#diagram.setRoles(isFault ? { [to]: "to", [from]: "from" } : {});
      byId("replay").classList.toggle("at-fault", isFault);
      showLines(textLines, lines[step - 1] ?? 0, lines[0] ?? 1);
      return moveCount(step, report.moves ?? 0);
    };
    this.#diagram.setTower(report.disks ?? 0, peg_names);
    this.#transport.waitMs = () => 1000 / Math.max(3, moves.length / LONGEST_REPLAY_S);
    this.#transport.load(moves.length, calm.matches ? moves.length : 0);
    if (!calm.matches) this.#transport.play();
  }

  stop() {
    this.#transport.pause();
  }
}

/**
 * @param {string[]} lines
 * @param {number} current from 1, or 0 before the first move
 * @param {number} first the line of the first move
 */
function showLines(lines, current, first) {
  const top = Math.max(0, Math.min((current || first) - 3, lines.length - LINES_SHOWN));
  const rows = lines.slice(top, top + LINES_SHOWN).map((text, index) => {
    const row = makeLineRow(top + index + 1, text);
    if (top + index + 1 === current) row.ariaCurrent = "step";
    return row;
  });
  byId("listing").replaceChildren(...rows);
}

/**
 * @param {number} line
 * @param {string} text
 */
export const makeLineRow = (line, text) =>
  make("li", "", make("span", "muted", String(line)), make("bdi", "", text.slice(0, 200)));
