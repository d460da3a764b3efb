// What a player with a time to beat sees around the solo board.

import { make } from "../dom.js";
import { showPace } from "./pace-bar.js";
import { showPanel } from "./panel.js";

/** @import { ModeRecord } from "../net/protocol.js" */
/** @import { Session } from "../play/session.js" */

const href = new URL("../../css/speed.css", import.meta.url).href;
const styles = Object.assign(make("link", ""), { rel: "stylesheet", href });
/** Unstyled, these parts would push the board about. */
let isStyled = false;
let draw = () => {};

styles.addEventListener("load", () => {
  isStyled = true;
  draw();
});
document.head.append(styles);

/**
 * @param {Session} session
 * @param {ModeRecord | null} record
 */
export function show(session, record) {
  draw = () => {
    showPanel(record);
    showPace(session, record);
  };
  if (isStyled) draw();
}
