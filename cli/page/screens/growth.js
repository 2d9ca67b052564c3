// A villager's levels, facilities and enchant.

/** @import { Facility, Quote, UnmetGates, Villager } from "maeul-api" */
/** @import { Child } from "../ui/dom.js" */

import { catalog, MAX_BATCH, player, villagerOf } from "../game.js";
import { send, sendAll } from "../session.js";
import { gatesText, nameOf } from "../text/describe.js";
import { t } from "../text/language.js";
import { Amount, askAmount } from "../ui/amount.js";
import { h } from "../ui/dom.js";
import { button, chip, list, money, row, section } from "../ui/parts.js";
import { announce } from "../ui/reward.js";
import { costChips } from "./sources.js";

/** @param {Villager} villager */
export function growthSection(villager) {
  const { id: villagerId, enchant, next, pouch } = villager;
  const enchantRow = upgradeRow({
    picture: "✨",
    title: t.enchant(enchant),
    quote: next.enchant,
    buy: () => send("enchant", { villagerId }),
  });
  const ofWorkers = [
    facilityRow(villager, "structure", "🛖"),
    facilityRow(villager, "fixtures", "⚙️"),
    enchantRow,
  ];
  return section(t.growth, list(levelRow(villager), pouch && ofWorkers));
}

/**
 * @param {object} upgrade
 * @param {string} upgrade.picture
 * @param {string} upgrade.title
 * @param {Quote | null} upgrade.quote
 * @param {() => Parameters<typeof announce>[0]} upgrade.buy
 * @param {string} [upgrade.verb]
 * @param {UnmetGates} [upgrade.gates]
 * @param {Child} [upgrade.more]
 */
function upgradeRow({ picture, title, quote, buy, verb = t.improve, gates, more }) {
  const line = { key: picture, picture, title };
  if (gates) return row({ ...line, details: gatesText(gates) });
  if (!quote) return row({ ...line, action: chip(t.highest, "gilt") });
  const props = { enabled: quote.affordable, class: "primary" };
  const action = [button(verb, () => announce(buy(), t.improved), props), more];
  return row({ ...line, details: costChips(quote), action });
}

/** @param {Villager} villager @param {Facility} facility @param {string} picture */
function facilityRow({ id: villagerId, facilities, next, closed }, facility, picture) {
  return upgradeRow({
    picture,
    title: t.facilities[facility](facilities[facility]),
    quote: next[facility],
    gates: closed.facilities?.[facility],
    buy: () => send("improve", { villagerId, facility }),
  });
}

/** @param {Villager} villager */
function levelRow(villager) {
  const several = () => askLevels(villager);
  return upgradeRow({
    picture: "⭐",
    title: t.level(villager.level),
    quote: villager.next.level,
    buy: () => send("level-up", { villagerId: villager.id }),
    verb: t.levelUp,
    more: affordableLevels(villager).length > 1 && button(t.several, several, { class: "small" }),
  });
}

/**
 * What one, two, three… more levels cost together, as far as the gold reaches.
 * @param {Villager | undefined} villager
 */
function affordableLevels(villager) {
  if (!villager) return [];
  const { level, pouch, closed } = villager;
  // A crafter's levels only open recipes.
  const recipeLevels = Object.values(closed.recipes ?? {}).map((gates) => gates.level ?? 0);
  const highest = pouch ? Infinity : Math.max(level, ...recipeLevels);
  let total = 0;
  const totals = catalog.levelCosts.slice(level - 1, highest - 1).map((gold) => (total += gold));
  return totals.filter((gold) => gold <= player.gold).slice(0, MAX_BATCH);
}

/** @param {Villager} villager */
function askLevels({ id: villagerId }) {
  const totals = () => affordableLevels(villagerOf(villagerId));
  const preview = (/** @type {number} */ count) => {
    const level = villagerOf(villagerId)?.level ?? 0;
    const change = h("strong", {}, `${t.level(level)} → ${t.level(level + count)}`);
    return h("div.spread", {}, change, money("gold", totals()[count - 1] ?? 0));
  };
  const action = (/** @type {number} */ length) => {
    const sent = sendAll(Array.from({ length }, () => ({ command: "level-up", villagerId })));
    return announce(sent, t.improved);
  };
  const amount = new Amount(() => totals().length);
  askAmount({
    title: nameOf("candidates", villagerId),
    amount,
    preview,
    verb: t.buyLevels,
    action,
  });
}
