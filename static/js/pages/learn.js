// The lesson.

import { Diagram } from "../learn/diagram.js";
import { setUpGreatTower } from "../learn/great-tower.js";
import { setUpMapTour } from "../learn/map-tour.js";
import { Visualiser } from "../learn/visualiser.js";

for (const picture of document.querySelectorAll("[data-picture]")) {
  if (!(picture instanceof HTMLElement)) continue;
  const { picture: position = "", moved = position } = picture.dataset;
  const diagram = new Diagram(picture);
  diagram.setTower(position.length);
  diagram.show(position);
  diagram.pickOut((disk) => moved[disk - 1] !== "-");
}

new Visualiser();
setUpGreatTower();
setUpMapTour();
