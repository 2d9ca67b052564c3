// A portrait drawn from a villager's id, so that a new row in the roster needs no art.

import { find } from "../game.js";
import { h } from "./dom.js";

const SKINS = ["#ffe0c2", "#f6cba3", "#e5b083", "#c98f62"];
const HAIR = ["#4a3226", "#8a5230", "#d9a441", "#2f2f3a", "#b5533c", "#6b4a2f"];
const FRINGES = [
  "M14 34C10 6 54 6 50 34 46 30 42 26 40 21 34 27 22 28 14 34Z",
  "M14 35C9 5 55 5 50 35L47 27H17Z",
  "M14 36C9 6 55 6 50 36 44 32 35 28 32 20 29 28 20 32 14 36Z",
  "M14 33C8 22 16 12 23 14 27 7 38 8 41 14 50 13 56 23 50 33 47 25 42 23 38 26 33 21 28 23 26 26 20 23 16 27 14 33Z",
];
const MOUTHS = ["M28 42Q32 46 36 42", "M28 42Q32 49 36 42Z", "M29 43Q33 45 36 42"];

/** Drawn once each. @type {Map<string, import("./dom.js").View>} */
const portraits = new Map();

/** @param {string} id */
export function face(id) {
  if (!portraits.has(id)) portraits.set(id, portrait(id));
  return h(
    "span.face",
    { "aria-hidden": true },
    portraits.get(id),
    h("span.badge", {}, find("jobs", find("candidates", id)?.job)?.icon),
  );
}

/** @param {string} id */
function portrait(id) {
  const seed = [...id].reduce(
    (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 2654435761) >>> 3,
    7,
  );
  const pick = (/** @type {string[]} */ choices, /** @type {number} */ shift) =>
    choices[(seed >> shift) % choices.length];
  const circle = (/** @type {number[]} */ [cx, cy, r], /** @type {string | undefined} */ fill) =>
    h("circle", { cx, cy, r, fill });
  return h(
    "svg",
    { viewBox: "0 0 64 64", style: `--hue: ${seed % 360}` },
    h("path.shirt", { d: "M10 66C10 44 54 44 54 66Z" }),
    circle([32, 34, 17], pick(SKINS, 5)),
    h("path", { d: pick(FRINGES, 9), fill: pick(HAIR, 13) }),
    [25, 39].map((x) => circle([x, 36, 2], "#3b2a20")),
    [21, 43].map((x) => circle([x, 41, 3], "#f0787855")),
    h("path.mouth", { d: pick(MOUTHS, 17) }),
  );
}
