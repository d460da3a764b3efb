// The moment for a win or a personal best.

import { make } from "../dom.js";
import { prefersStillness } from "./preferences.js";
import { playSound } from "./sound.js";

const PIECES = 36;

/** @param {Element} source what the confetti bursts from */
export function celebrate(source) {
  playSound("triumph");
  if (prefersStillness()) return;
  const { left, top, width } = source.getBoundingClientRect();
  const shower = make("div", "confetti");
  document.body.append(shower);
  const flights = Array.from({ length: PIECES }, (_, index) => {
    const piece = shower.appendChild(make("i", ""));
    piece.style.background = `var(--disk-${(index % 5) + 1})`;
    const [x, y] = [left + width / 2, top];
    const [across, up] = [(Math.random() - 0.5) * 440, 40 + Math.random() * 130];
    const keyframes = [
      { translate: `${x}px ${y}px`, rotate: "0turn", easing: "ease-out" },
      {
        translate: `${x + across * 0.7}px ${y - up}px`,
        opacity: 1,
        offset: 0.35,
        easing: "ease-in",
      },
      { translate: `${x + across}px ${y + 220}px`, rotate: `${across / 110}turn`, opacity: 0 },
    ];
    const timing = { duration: 1100 + Math.random() * 500, fill: /** @type {const} */ ("both") };
    return piece.animate(keyframes, timing).finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}
