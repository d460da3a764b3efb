// The map beside a board, both following the shortest solution.

import { byId } from "../dom.js";
import { Diagram } from "./diagram.js";
import { PositionMap } from "./map.js";
import { towerAfter } from "./trace.js";
import { moveCount, Transport } from "../board/transport.js";

export function setUpMapTour() {
  const form = byId("map-settings", HTMLFormElement);
  const map = new PositionMap(byId("map"));
  const diagram = new Diagram(byId("map-board"));
  /** @type {string[]} */
  let path = [];
  const transport = new Transport(byId("map-transport"), (moves) => {
    map.mark(moves);
    diagram.show(path[moves]);
    return moveCount(moves, path.length - 1);
  });

  function begin() {
    const disks = Number(new FormData(form).get("disks"));
    path = Array.from(
      { length: 2 ** disks },
      (_, move) => towerAfter(disks, BigInt(move)).position,
    );
    map.draw(path);
    diagram.setTower(disks);
    transport.load(path.length - 1);
  }

  form.addEventListener("input", begin);
  begin();
}
