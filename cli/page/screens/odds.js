// The chances of every random draw, from the figures that the draws themselves use.

/** @import { Chance, Odds } from "maeul-api" */

import { catalog, find } from "../game.js";
import { iconOf, nameOf, unlockName } from "../text/describe.js";
import { number, t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { heading, icon, note, section } from "../ui/parts.js";
import { openPopup } from "../ui/popups.js";

const chance = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 4 });

export function oddsScreen() {
  const group = (/** @type {string} */ title, /** @type {Odds[]} */ draws) =>
    draws.length > 0 && section(title, h("div.columns", {}, draws.map(table)));
  return [
    heading(t.odds),
    note(t.oddsNote),
    group(
      t.appraisal,
      catalog.odds.filter(({ relic }) => relic),
    ),
    group(
      t.site,
      catalog.odds.filter(({ site }) => site),
    ),
  ];
}

/** @param {string} item */
export function openRelicOdds(item) {
  const body = () => catalog.odds.filter(({ relic }) => relic === item).map(table);
  openPopup({ name: "odds", title: () => t.odds, body });
}

/** @param {Odds} odds */
function table({ site, relic, unlockTids, outOf, outcomes }) {
  const title = relic ? nameOf("items", relic) : nameOf("sites", site);
  const condition = unlockTids.length > 0 && t.withOpen(unlockTids.map(unlockName).join(", "));
  const rows = outcomes.map((outcome) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, prize(outcome)),
      h("td", {}, chance.format(outcome.chance / outOf)),
    ),
  );
  return h(
    "div.card.draw",
    {},
    h("div.name", {}, h("b", {}, title), condition && h("span.details", {}, condition)),
    h("table.figures", { "aria-label": title }, h("tbody", {}, rows)),
  );
}

/** @param {Chance} outcome */
function prize({ item, artifact, count }) {
  if (artifact)
    return [icon(find("artifacts", artifact)?.icon ?? "❔"), nameOf("artifacts", artifact)];
  return [icon(iconOf(item)), nameOf("items", item), count > 1 && ` ×${number(count)}`];
}
