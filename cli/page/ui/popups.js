// A stack of popups. Only the top one takes input, and Esc or Back closes only that one.
// They are not <dialog>s: the browser's top layer would cover the toasts and silence them.

/** @import { Child } from "./dom.js" */
/**
 * @typedef {object} Popup
 * @property {string} name Its class, and its identity in the stack.
 * @property {() => string} title
 * @property {() => Child} body
 * @property {() => Child} [aside] What stays in sight beside the title.
 * @property {boolean} [lasting] Only the player closes it.
 */

import { t } from "../text/language.js";
import { afterRedraw, h } from "./dom.js";
import { followPopups, onBack } from "./history.js";

/** @type {(Popup & {opener: Element | null})[]} */
let stack = [];

export const anyPopup = () => stack.length > 0;

/** @param {Popup} popup */
export function openPopup(popup) {
  const opener = stack.find(({ name }) => name === popup.name)?.opener ?? document.activeElement;
  stack = [...stack.filter(({ name }) => name !== popup.name), { ...popup, opener }];
  followPopups(stack.length);
  afterRedraw(() => focus(topLayer()?.querySelector("[data-autofocus]")));
}

/** Closes the popup of this name, or else the top one. @param {string} [name] */
export function closePopup(name = stack.at(-1)?.name) {
  const closed = stack.find((popup) => popup.name === name);
  if (!closed) return;
  const above = stack[stack.indexOf(closed) + 1];
  stack = stack.filter((popup) => popup !== closed);
  followPopups(stack.length);
  if (above) above.opener = closed.opener;
  afterRedraw(() => above ?? focus(closed.opener));
}

export function closeAllPopups() {
  for (const { name, lasting } of stack.toReversed()) if (!lasting) closePopup(name);
}

const topLayer = () =>
  document.querySelector(".overlay:last-child .popup") ?? document.querySelector("main");

/**
 * Focuses `wanted` if it still can be, or else whatever is on top.
 * @param {Element | null} [wanted]
 */
function focus(wanted) {
  const target =
    wanted && topLayer()?.closest(".popup, #app")?.contains(wanted) ? wanted : topLayer();
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.repeat) closePopup();
});

onBack((left) => {
  while (stack.length > left) closePopup();
});

export function popupsView() {
  return stack.map(({ name, title, aside, body }, index) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.target === event.currentTarget) closePopup(name);
    };
    return h(
      "div.overlay",
      { key: name, inert: index < stack.length - 1, onclick },
      h(
        "section.popup",
        { class: name, role: "dialog", "aria-modal": true, "aria-label": title(), tabindex: -1 },
        h(
          "header",
          {},
          h("h2", {}, title()),
          aside?.(),
          h("button.round", { "aria-label": t.close, onclick: () => closePopup(name) }, "✕"),
        ),
        h("div.popup-body", {}, body()),
      ),
    );
  });
}
