// Taps, drags and button presses on a board, reported as presses on pegs.

/** @import { BoardView } from "./view.js" */

// A thumb rolls a little in a fast tap, which must not make it a drag.
const DRAG_THRESHOLD_PX = 16;

/**
 * A press acts as the pointer goes down, so that fast taps with two thumbs all count. But a drag
 * has the board to itself.
 * @param {BoardView} view
 * @param {{ held(): string | null, press(peg: string): void, putDown(): void }} hand
 */
export function followPointer(view, hand) {
  const { root } = view;
  /** @type {{ down: PointerEvent, peg: string, wasHeld: boolean, dragged: boolean } | null} */
  let gesture = null;

  /** @param {PointerEvent} event */
  const gestureOf = (event) =>
    gesture?.down.pointerId === event.pointerId && gesture.peg === hand.held() ? gesture : null;

  root.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || gesture?.dragged) return;
    const peg = view.pegAt(down);
    const wasHeld = hand.held() === peg;
    if (!wasHeld) hand.press(peg);
    gesture = hand.held() === peg ? { down, peg, wasHeld, dragged: false } : null;
    root.setPointerCapture(down.pointerId);
  });

  root.addEventListener("pointermove", (event) => {
    const current = gestureOf(event);
    if (!current) return;
    const { clientX, clientY } = current.down;
    const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    current.dragged ||= distance > DRAG_THRESHOLD_PX;
    if (current.dragged) view.drag(event);
  });

  root.addEventListener("pointerup", (event) => {
    const current = gestureOf(event);
    if (!current) return;
    const peg = view.pegAt(event);
    if (current.wasHeld || (current.dragged && peg !== current.peg)) {
      hand.press(peg);
    } else if (current.dragged) {
      // A tap that slid a little is still a tap, so the disk stays in hand.
      view.endDrag();
    }
  });

  root.addEventListener("pointercancel", (event) => {
    if (gestureOf(event)) hand.putDown();
  });

  // However the gesture ended, even if a key took the disk out of its hand.
  root.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (gesture?.down.pointerId === pointerId) gesture = null;
  });

  // A click with no pointer behind it comes from the keyboard or a screen reader.
  let pointerUsedAt = -Infinity;
  root.addEventListener("pointerup", (event) => (pointerUsedAt = event.timeStamp));
  root.addEventListener("click", (event) => {
    const peg = event.target instanceof HTMLElement && event.target.closest("button")?.dataset.peg;
    const byPointer = event.detail > 0 && event.timeStamp - pointerUsedAt < 500;
    if (peg && !byPointer) hand.press(peg);
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());
}
