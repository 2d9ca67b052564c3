// The second touch of a double tap would land on whatever the first one put under the finger.
// So each tap leaves an invisible shield where it fell, for as long as a double tap can take.
// A tap anywhere else counts at once.

/** As long as Android and iOS wait for a second tap. */
const DOUBLE_TAP_MS = 300;
/** Here a second tap selects text, or is meant. */
const UNSHIELDED = "input, textarea, select, code, pre, [data-repeats], .shield";

export function guardAgainstDoubleTaps() {
  addEventListener("click", raiseShield, { capture: true });
  addEventListener("keydown", ignoreHeldEnter, { capture: true });
}

/** @param {MouseEvent} click */
function raiseShield({ target, detail, clientX, clientY }) {
  const byKeyboard = detail === 0;
  if (byKeyboard || !(target instanceof Element) || target.closest(UNSHIELDED)) return;
  const shield = document.createElement("div");
  shield.className = "shield";
  shield.style.left = `${clientX}px`;
  shield.style.top = `${clientY}px`;
  // The focus stays where the first tap put it.
  shield.onmousedown = (event) => event.preventDefault();
  document.body.append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

/** @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  const typing = event.target instanceof HTMLTextAreaElement;
  if (event.key === "Enter" && event.repeat && !typing) event.preventDefault();
}
