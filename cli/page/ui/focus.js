/**
 * Runs `change`. If that takes the focused control away, the focus goes to what held it, so that
 * Tab carries on from there. It never goes to another control, which a second Enter would press.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const holders = [];
  for (let element = document.activeElement; element; element = element.parentElement) {
    holders.push(element);
  }
  change();
  if (document.activeElement !== document.body) return;

  const heir = holders.find((element) => element.isConnected);
  if (!(heir instanceof HTMLElement) || !heir.closest("main, .popup")) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}
