// Gives each open popup an entry in the browser's history, so that Back closes the top one.

let popups = 0;
/** The page itself has gone back, and the browser has not got there yet. */
let travelling = false;
/** @type {(() => void)[]} */
let waiting = [];
/** @type {(left: number) => void} */
let backListener = () => {};

/** @returns {number} */
const entries = () => history.state?.popups ?? 0;

/** @param {typeof backListener} listener Told how many popups may stay open. */
export function onBack(listener) {
  backListener = listener;
}

/** @param {number} count How many popups are open now. */
export function followPopups(count) {
  popups = count;
  // One that closes as another opens needs no step at all.
  queueMicrotask(catchUp);
}

/** Calls back once the history matches the popups. @param {() => void} callback */
export function whenSettled(callback) {
  waiting.push(callback);
  queueMicrotask(catchUp);
}

function catchUp() {
  if (travelling) return;
  if (entries() > popups) {
    travelling = true;
    history.go(popups - entries());
    return;
  }
  while (entries() < popups) history.pushState({ popups: entries() + 1 }, "");
  const callbacks = waiting;
  waiting = [];
  for (const callback of callbacks) callback();
}

addEventListener("popstate", () => {
  if (!travelling) backListener(entries());
  travelling = false;
  queueMicrotask(catchUp);
});

// A reload keeps the entry, and not its popups.
history.replaceState(null, "");
history.scrollRestoration = "manual";
