// Racers' live boards: a few beside the player's own, or all of them for a watcher.

import { BoardView } from "../board/view.js";
import { make, setText } from "../dom.js";
import { duration } from "../format.js";
import { MOST_CARDS, playerName } from "./standings.js";

/** @import { Attempt, Player, Puzzle, State } from "../net/protocol.js" */

class Card {
  attemptId = 0;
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
    if (this.attemptId !== attempt.id || this.#label !== player.name + tag) {
      this.attemptId = attempt.id;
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
  return away && status === "playing" ? "Away" : `${remaining} to go`;
}

export class RacerList {
  /** @type {Card[]} */
  #cards = [];
  #madeFor = "";
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {number} attemptId */
  flash(attemptId) {
    const boxShadow = ["0 0 0 6px var(--accent-glow)", "0 0 0 0 transparent"];
    this.#cards.find((card) => card.attemptId === attemptId)?.element.animate({ boxShadow }, 900);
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
    // The start is part of it, because a card made in a scramble's countdown has no disks.
    const madeFor = `${race.id} ${race.puzzle.start} ${shown.length}`;
    if (this.#madeFor !== madeFor) {
      this.#madeFor = madeFor;
      this.#cards = shown.map(() => new Card(race.puzzle, crowded));
      this.#root.replaceChildren(...this.#cards.map((card) => card.element));
    }
    // Racers change cards as they overtake. Moving the cards would lay out every one again.
    shown.forEach(({ attempt, place }, index) => {
      const { player } = attempt;
      const [mine, away] = [player.id === you, !connected.has(player.id)];
      this.#cards[index].show(attempt, { place, mine, away, tag: tagOf(player) });
    });
  }
}
