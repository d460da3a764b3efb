// Keyboard shortcuts that work on any layout and stay out of the way of typing.

/** @type {Record<string, string>} */
const HOME_ROW = { KeyJ: "1", KeyK: "2", KeyL: "3", Semicolon: "4" };

/**
 * Pegs' keys go by physical position, as AZERTY needs Shift for digits. Other letters go by what
 * is printed on the key, or by position where that is not a Latin letter.
 * @param {KeyboardEvent} event
 */
function keyName({ code, key }) {
  if (key === "?") return key;
  if (code in HOME_ROW) return HOME_ROW[code];
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
  if (digit) return digit[1];
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return /^Key([A-Z])$/.exec(code)?.[1].toLowerCase() ?? key;
}

const TAKES_TYPING =
  "dialog, textarea, input:not([type=radio], [type=checkbox], [type=range], [readonly])";

/**
 * Whether the control that has the focus has a use of its own for the key.
 * @param {KeyboardEvent} event
 */
const isTaken = ({ target, key }) =>
  target instanceof Element &&
  target.closest(key.startsWith("Arrow") ? `${TAKES_TYPING}, [type=range]` : TAKES_TYPING) !== null;

/** @param {Record<string, () => void>} actions by "1", "r", "Escape" and so on */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    const name = keyName(event);
    if (!Object.hasOwn(actions, name)) return;
    event.preventDefault();
    if (!event.repeat) actions[name]();
  });
}
