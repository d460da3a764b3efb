// What a step of the function does, in words.

import { counted } from "../format.js";

/** @import { Step } from "./trace.js" */

/** @param {Step} step */
export function narrate({ line, call: { n, source, spare, target }, moves }) {
  const smaller = n === 2 ? "disk 1" : `the ${n - 1} smaller disks`;
  switch (line) {
    case "test":
      return `A call begins: move ${counted(n, "disk")} from ${source} to ${target}, with ${spare} spare.`;
    case "return":
      return "The base case: there are no disks to move, so this call returns at once.";
    case "clear":
      return n === 1
        ? "Nothing is on top of disk 1, so the first call is for 0 disks."
        : `To free disk ${n}, first move ${smaller} from ${source} to the spare peg, ${spare}.`;
    case "move":
      return `Disk ${n} is free, and moves from ${source} to ${target}.`;
    case "rebuild":
      return n === 1
        ? "Nothing belongs on top of disk 1, so the second call is for 0 disks too."
        : `Now move ${smaller} from ${spare} onto disk ${n}, on ${target}.`;
    case "done":
      return `Every call has returned. The tower is on ${target} after ${counted(moves, "move")}.`;
  }
}
