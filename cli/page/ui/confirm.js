/** @import { Child } from "./dom.js" */

import { t } from "../text/language.js";
import { h } from "./dom.js";
import { button } from "./parts.js";
import { closePopup, openPopup } from "./popups.js";

/**
 * Asks before something that cannot be undone. Enter alone cancels.
 * @param {string} verb
 * @param {string} consequence
 * @param {() => unknown} action
 * @param {Child} [details] What is at stake.
 */
export function confirmThen(verb, consequence, action, details) {
  const accept = () => {
    closePopup("confirm");
    action();
  };
  const body = () => [
    h("p", {}, consequence),
    details,
    h(
      "div.buttons",
      {},
      button(t.cancel, () => closePopup("confirm"), { "data-autofocus": true }),
      button(verb, accept, { class: "danger" }),
    ),
  ];
  openPopup({ name: "confirm", title: () => verb, body });
}
