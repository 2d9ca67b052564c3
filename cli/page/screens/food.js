// Feeding. A dish is given where the villagers are, and never from the bag.

/** @import { Villager } from "maeul-api" */

import { catalog, find, MAX_BATCH, now, player } from "../game.js";
import { send, sendAll } from "../session.js";
import { effectText, iconOf, nameOf, timeLeft } from "../text/describe.js";
import { number, t } from "../text/language.js";
import { confirmThen } from "../ui/confirm.js";
import { button, list, note, row, section } from "../ui/parts.js";
import { openPopup } from "../ui/popups.js";
import { openReward } from "../ui/reward.js";
import { toast } from "../ui/toasts.js";

/** Serving this many dishes at once is asked about first. */
const BANQUET = 10;

/** @param {Villager} villager */
export function foodSection({ id, edible }) {
  const dishes = edible.map((food) =>
    row({
      key: food,
      picture: iconOf(food),
      title: `${nameOf("items", food)} ×${number(player.bag[food] ?? 0)}`,
      details: effectText(find("items", food)),
      action: button(t.feed, () => feed(id, food), { class: "primary" }),
    }),
  );
  return section(t.food, dishes.length > 0 ? list(dishes) : note(t.noFood));
}

/**
 * A harvest fills the bag, so it gets the popup. Every other effect gets one toast.
 * @param {string} villagerId
 * @param {string} food
 */
async function feed(villagerId, food) {
  const eaten = await send("eat", { villagerId, food });
  if (!eaten) return;
  const { effect, items, buff, damage, healed, gold } = eaten;
  const meal = `${nameOf("candidates", villagerId)} · ${nameOf("items", food)}`;
  if (effect === "harvest") openReward(meal, { items });
  else if (gold) openReward(meal, { gold });
  else if (buff) toast(`${meal}: ${buff.label}, ${t.left(timeLeft(buff.until - now()))}`);
  else if (effect === "heal") toast(`${meal}: ${t.healed(number(healed ?? 0))}`);
  else toast(`${meal}: ${t.dealt(number(damage ?? 0))}`);
}

/** @param {string} title @param {() => Villager[]} group */
export function openGroupMeal(title, group) {
  const body = () => {
    const dishes = catalog.items.map(({ id }) => groupDish(id, group())).filter(Boolean);
    return dishes.length > 0 ? list(dishes) : note(t.noFood);
  };
  openPopup({ name: "meal", title: () => title, body });
}

/** @param {string} food @param {Villager[]} group */
function groupDish(food, group) {
  const held = player.bag[food] ?? 0;
  const willing = group.filter(({ edible }) => edible.includes(food));
  if (willing.length === 0) return null;

  // When there is too little for all, those whom it is not already helping come first.
  const helped = (/** @type {Villager} */ { buffs }) => buffs.some(({ source }) => source === food);
  const queue = willing.toSorted((a, b) => Number(helped(a)) - Number(helped(b)));
  const eaters = queue.slice(0, Math.min(held, MAX_BATCH)).map(({ id }) => id);
  const serve = () => feedAll(eaters, food);
  const verb = t.feedMany(eaters.length);
  const ask = () =>
    confirmThen(verb, t.banquetWarning(nameOf("items", food), eaters.length), serve);
  return row({
    key: food,
    picture: iconOf(food),
    title: `${nameOf("items", food)} ×${number(held)}`,
    details: effectText(find("items", food)),
    action: button(verb, eaters.length >= BANQUET ? ask : serve, { class: "primary" }),
  });
}

/** @param {string[]} eaters @param {string} food */
async function feedAll(eaters, food) {
  const totals = await sendAll(eaters.map((villagerId) => ({ command: "eat", villagerId, food })));
  if (!totals) return;
  const meal = t.fedMany(nameOf("items", food), eaters.length);
  const { gold, items } = totals.gained;
  if (gold > 0 || Object.keys(items).length > 0) openReward(meal, totals.gained);
  else toast(meal);
}
