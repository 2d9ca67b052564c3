// The small pieces that the game's screens and the console share.

/** @import { Child, Children, Props } from "./dom.js" */

import { iconOf, nameOf } from "../text/describe.js";
import { language, number, switchLanguage, t } from "../text/language.js";
import { h, redraw } from "./dom.js";

/**
 * A button. It waits for an `action` that takes time. One that is not `enabled` keeps its place in the tab order, and the focus.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Props & {enabled?: boolean}} [props]
 */
export function button(label, action, { enabled = true, ...props } = {}) {
  const onclick = (/** @type {Event} */ event) => enabled && whileBusy(event.currentTarget, action);
  return h(
    "button.button",
    { type: "button", "aria-disabled": !enabled, onclick, ...props },
    label,
  );
}

/**
 * Runs `action`. Until it ends, its control shows that it is waiting, and does nothing more.
 * @param {EventTarget | null} control
 * @param {() => unknown} action
 */
export async function whileBusy(control, action) {
  if (!(control instanceof Element) || control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await action();
  } finally {
    control.ariaBusy = null;
  }
}

/** A picture beside words that say the same. @param {string} emoji */
export const icon = (emoji) => h("span.icon", { "aria-hidden": true }, emoji);

/** @param {Child} content @param {string} [tone] */
export const chip = (content, tone) => h("span.chip", { class: tone }, content);

/** @param {Children} content */
export const chips = (...content) => h("div.chips", {}, content);

/** @param {Child} text */
export const note = (text) => h("p.note", {}, text);

/** @param {string} title @param {Children} content */
export const section = (title, ...content) =>
  h("section.section", { key: title, "aria-label": title }, h("h3", {}, title), content);

/**
 * A screen's title, and what goes beside it.
 * @param {Child} title
 * @param {Children} aside
 */
export const heading = (title, ...aside) => h("div.heading", {}, h("h1", {}, title), aside);

/**
 * A line of a list: a picture, a title with details under it, and an action.
 * @param {Props & {key: string | number, picture: string, title: Child, details?: Child, action?: Child}} parts
 */
export function row({ picture, title, details, action, ...props }) {
  return h(
    "li.row",
    props,
    icon(picture),
    h("div.grow", {}, h("strong", {}, title), h("div.details", {}, details)),
    h("div.actions", {}, action),
  );
}

/** @param {Children} rows */
export const list = (...rows) => h("ul.list", {}, rows);

/** @param {string} label @param {number} value @param {number} max @param {string} [tone] */
export function meter(label, value, max, tone) {
  const aria = {
    role: "progressbar",
    "aria-label": label,
    "aria-valuenow": Math.floor(value),
    "aria-valuemax": max,
  };
  const share = Math.min(1, value / (max || 1));
  return h(
    "div.meter",
    { ...aria, class: tone },
    h("div", { style: `translate: ${(100 * share - 100).toFixed(1)}%` }),
  );
}

/** @param {"gold" | "seals"} currency @param {number} amount @param {boolean} [short] */
export function money(currency, amount, short = false) {
  const coin = h("span.coin", { role: "img", "aria-label": t[currency] });
  return h("span.money", { class: `${currency} ${short ? "short" : ""}` }, coin, number(amount));
}

/** @param {string} id @param {string} [suffix] */
export const itemChip = (id, suffix = "") =>
  chip([icon(iconOf(id)), `${nameOf("items", id)} ${suffix}`]);

/** @param {string} emoji @param {string} text @param {Child} [action] */
export const empty = (emoji, text, action) =>
  h("div.empty", {}, icon(emoji), h("p", {}, text), action);

/** @param {{gold?: number, seals?: number, items?: Record<string, number>}} reward */
export function rewardChips({ gold = 0, seals = 0, items = {} }) {
  return chips(
    gold > 0 && chip(money("gold", gold)),
    seals > 0 && chip(money("seals", seals)),
    Object.entries(items).map(([id, count]) => itemChip(id, `×${number(count)}`)),
  );
}

export const dot = () => h("span.dot", { role: "img", "aria-label": t.somethingWaits });

/**
 * A row of tiles that lead to the parts of a screen.
 * @param {{address: string, emoji: string, name: string, current: boolean, details?: string, waiting?: boolean}[]} tabs
 */
export function switcher(tabs) {
  const tiles = tabs.map(({ address, emoji, name, current, details, waiting }) =>
    h(
      "a.tile",
      { key: address, href: `#${address}`, "aria-current": current },
      icon(emoji),
      h("strong", {}, name),
      details && h("span.details", {}, details),
      waiting && dot(),
    ),
  );
  return h("div.switcher", {}, tiles);
}

export function languageButton() {
  const other = language === "en" ? "ko" : "en";
  const onSwitch = () => {
    switchLanguage();
    redraw();
  };
  return button({ en: "English", ko: "한국어" }[other], onSwitch, { class: "small", lang: other });
}
