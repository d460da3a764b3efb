// The player's own board with its clock and counters, in solo play and in a race alike.

import { followPointer } from "../board/pointer.js";
import { BoardView } from "../board/view.js";
import { announce, byId, setText } from "../dom.js";
import { stopwatch } from "../format.js";
import { onKeys } from "../keys.js";
import { pegNames, topDisk, whyIllegal } from "../rules.js";

/** @import { Run } from "./run.js" */

/** @type {Record<string, string>} */
const REJECTIONS = {
  not_running: "That move came while the race was not running.",
  out_of_order: "The board had changed in another tab.",
  too_many_moves: "This run has reached the limit on moves.",
};

export class Table {
  /** @type {Run | null} */
  #run = null;
  /** @type {string | null} */
  #held = null;
  #view = new BoardView(byId("board"), true);
  #clock = byId("clock");
  #onMove;

  /** @param {() => void} onMove called once a move has been added to the run */
  constructor(onMove) {
    this.#onMove = onMove;
    const putDown = () => this.#hold(null);
    followPointer(this.#view, {
      held: () => this.#held,
      press: (peg) => this.#press(peg),
      putDown,
    });
    onKeys({
      1: () => this.#press("A"),
      2: () => this.#press("B"),
      3: () => this.#press("C"),
      u: () => this.#undo(),
      Escape: putDown,
    });
    byId("undo").addEventListener("click", () => this.#undo());
    this.#tick();
  }

  /** @param {Run | null} run */
  show(run) {
    if (run && run !== this.#run) {
      this.#view.setPuzzle(run.puzzle);
      setText(byId("optimal"), String(run.puzzle.optimal));
      this.#say("");
    }
    this.#run = run;
    if (!run) return;
    // Another tab or the server may have changed the board under the player's hand.
    this.#hold(run.playable && run.position === this.#view.position ? this.#held : null);
    setText(byId("moves"), String(run.moves));
    byId("undo").ariaDisabled = String(!run.playable || !run.undoMove);
    this.#view.root.classList.toggle("over", run.over);
  }

  focus() {
    this.#view.root.focus({ preventScroll: true });
  }

  /** @param {string} code why the server refused a move */
  explainRejection(code) {
    this.#say(REJECTIONS[code] ?? "The server refused that move.");
  }

  /** @param {string} peg */
  #press(peg) {
    const run = this.#run;
    if (!run?.playable) return;
    const from = this.#held;
    const disk = topDisk(run.position, from ?? peg);
    this.#say("");
    if (!disk) {
      this.#refuse(peg, `Peg ${peg} has no disk to pick up.`);
    } else if (!from || from === peg) {
      this.#hold(from ? null : peg);
      announce(from ? `Disk ${disk} put back.` : `Holding disk ${disk}.`);
    } else if (whyIllegal(run.puzzle, run.position, from + peg)) {
      this.#refuse(peg, `Disk ${disk} can’t go on the smaller disk ${topDisk(run.position, peg)}.`);
    } else {
      run.play(from + peg);
      this.#moved(run, peg);
    }
  }

  #undo() {
    const run = this.#run;
    const move = run?.playable && run.undoMove;
    if (!run || !move) return;
    this.#say("");
    run.undo();
    this.#moved(run, move[1]);
  }

  /**
   * @param {Run} run
   * @param {string} to
   */
  #moved(run, to) {
    this.show(run);
    announce(`Disk ${topDisk(run.position, to)} to ${to}.`);
    this.#onMove();
  }

  /**
   * @param {string} peg
   * @param {string} reason
   */
  #refuse(peg, reason) {
    this.#hold(null);
    this.#view.flashRefusal(peg);
    this.#say(reason);
  }

  /** @param {string | null} from */
  #hold(from) {
    this.#held = from;
    if (!this.#run) return;
    const { puzzle, position } = this.#run;
    const targets = pegNames(puzzle).filter(
      (to) => from && !whyIllegal(puzzle, position, from + to),
    );
    this.#view.show(position, from, targets);
  }

  /** @param {string} text */
  #say(text) {
    setText(byId("refusal"), text);
  }

  #tick() {
    const run = this.#run;
    if (run) setText(this.#clock, stopwatch(run.elapsed, run.over ? 2 : 1));
    requestAnimationFrame(() => this.#tick());
  }
}
