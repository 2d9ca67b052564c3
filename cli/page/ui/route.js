// The screen is in the address, as `#buildings/mining`, so that Back and reloading work.

import { afterRedraw } from "./dom.js";
import { whenSettled } from "./history.js";
import { closeAllPopups } from "./popups.js";

/** The screen's name, the row or tab within it, and what the visit is about. */
export function route() {
  const [screen = "", part = "", subject = ""] = location.hash.slice(1).split("/").map(decode);
  return { screen, part, subject };
}

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} address */
export function go(address) {
  closeAllPopups();
  whenSettled(() => {
    if (location.hash === `#${address}`) arrive();
    else location.hash = address;
  });
}

function arrive() {
  afterRedraw(() => {
    const target = document.querySelector(".targeted");
    if (!target) return scrollTo(0, 0);
    target.scrollIntoView({ block: "center" });
    const action = target.querySelector(".button");
    if (action instanceof HTMLElement) action.focus({ preventScroll: true });
  });
}

addEventListener("hashchange", arrive);

// A link that the browser followed itself could overtake a closed popup's step back.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(link.hash.slice(1));
});
