// Racers' live boards: a few beside the player's own, or all of them for a watcher.

import { BoardView } from "../board/view.js";
import { make, setText } from "../dom.js";
import { duration } from "../format.js";
import { playerName } from "./player-name.js";
import { MOST_CARDS } from "./standings.js";

/** @import { Attempt, Player, Puzzle, State } from "../net/protocol.js" */

class Card {
  #place = make("span", "place");
  #name = make("span", "name");
  #view = new BoardView(make("div", "mini"), false);
  #bar = make("span", "");
  #status = make("span", "status");
  #label = "";

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} crowded
   */
  constructor(puzzle, crowded) {
    this.#view.still = crowded;
    this.puzzle = puzzle;
    this.#view.setPuzzle(puzzle);
    const bar = make("span", "bar", this.#bar);
    this.element = make("li", "racer", this.#place, this.#name, this.#view.root, bar, this.#status);
  }

  /**
   * @param {Attempt} attempt
   * @param {{ place: number, tag: string, mine: boolean, away: boolean }} details
   */
  show(attempt, { place, tag, mine, away }) {
    const player = mine ? { ...attempt.player, name: "You" } : attempt.player;
    if (this.#label !== player.name + tag) {
      this.#label = player.name + tag;
      this.#name.replaceChildren(playerName(player, mine ? "" : tag));
    }
    setText(this.#place, String(place));
    setText(this.#status, statusOf(attempt, away));
    this.#view.show(attempt.position);
    this.#bar.style.scale = `${Math.max(0, 1 - attempt.remaining / this.puzzle.optimal)} 1`;
    this.element.classList.toggle("mine", mine);
    this.element.classList.toggle("solved", attempt.result !== null);
    this.element.classList.toggle("out", !attempt.result && (away || attempt.status !== "playing"));
  }
}

/**
 * @param {Attempt} attempt
 * @param {boolean} away
 */
export function statusOf({ result, status, remaining }, away) {
  if (result) return duration(result.time_ms);
  if (status === "resigned") return "Gave up";
  return away && status === "playing" ? "Disconnected" : `${remaining} to go`;
}

export class RacerList {
  /** @type {Map<number, Card>} */
  #cards = new Map();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {number} attemptId */
  flash(attemptId) {
    const boxShadow = ["0 0 0 6px var(--accent-glow)", "0 0 0 0 transparent"];
    this.#cards.get(attemptId)?.element.animate({ boxShadow }, 900);
  }

  /**
   * @param {State} state
   * @param {{ attempt: Attempt, place: number }[]} shown
   * @param {(player: Player) => string} tagOf
   */
  show({ race, you, players }, shown, tagOf) {
    if (!race) return;
    const connected = new Set(players.filter((each) => each.connected).map((each) => each.id));
    const crowded = race.attempts.length > MOST_CARDS;
    this.#root.classList.toggle("still", crowded);
    const previous = this.#cards;
    this.#cards = new Map();
    for (const { attempt, place } of shown) {
      const { player } = attempt;
      const kept = previous.get(attempt.id);
      // A card made in a scramble's countdown has no disks.
      const card = kept?.puzzle.start === race.puzzle.start ? kept : new Card(race.puzzle, crowded);
      const away = !connected.has(player.id);
      card.show(attempt, { place, away, tag: tagOf(player), mine: player.id === you });
      this.#cards.set(attempt.id, card);
    }
    const elements = [...this.#cards.values()].map((card) => card.element);
    const { children } = this.#root;
    if (elements.length !== children.length || elements.some((each, at) => each !== children[at])) {
      this.#root.replaceChildren(...elements);
    }
  }
}
