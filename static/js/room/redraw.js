// Drawing a room's lists and sentences again, as each state asks.

import { playerName } from "./standings.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { Sentence } from "./news.js" */

/**
 * Children that are already right are left alone, so that an open menu stays open, a link keeps
 * the focus, and a screen reader does not say the same again.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function showChildren(parent, children) {
  const shown = [...parent.childNodes];
  for (const spare of shown.slice(children.length)) spare.remove();
  children.forEach((child, index) => {
    if (!shown[index]) parent.append(child);
    else if (!shown[index].isEqualNode(child)) shown[index].replaceWith(child);
  });
}

/**
 * @param {Sentence} sentence
 * @param {(player: Player) => string} tagOf
 */
export const wordsOf = (sentence, tagOf) =>
  sentence.map((part) =>
    typeof part === "string" ? new Text(part) : playerName(part, tagOf(part)),
  );
