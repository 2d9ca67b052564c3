/** @import { Child } from "../ui/dom.js" */
/** @typedef {[label: string, value: Child]} Fact */

import { dateText } from "../text/describe.js";
import { h } from "../ui/dom.js";

/** A fact with no value is left out. @param {Fact[]} facts */
export function factList(facts) {
  const known = facts.filter(([, value]) => value || value === 0);
  return h(
    "dl.facts",
    {},
    known.map(([label, value]) => [h("dt", {}, label), h("dd.written", {}, value)]),
  );
}

/** @param {number | null | undefined} time */
export const when = (time) => (time ? dateText(time, { withZone: true }) : "");

/** @param {{ko: string, en: string} | null | undefined} text */
export const bothLanguages = (text) => text && `${text.ko}\n${text.en}`;

/** An address within the console. @param {string[]} parts */
export const address = (...parts) => parts.map(encodeURIComponent).join("/");
