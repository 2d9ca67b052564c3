// The kitchen and the forge: each crafter with their own recipes.

/** @import { Villager } from "maeul-api" */

import { catalog, find, MAX_COUNT, player, villagerOf } from "../game.js";
import { send } from "../session.js";
import { effectText, gatesText, iconOf, nameOf } from "../text/describe.js";
import { number, say, t } from "../text/language.js";
import { Amount, askAmount } from "../ui/amount.js";
import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { button, chip, empty, heading, icon, list, row, switcher } from "../ui/parts.js";
import { openReward } from "../ui/reward.js";
import { route } from "../ui/route.js";
import { appraisalView } from "./appraisal.js";
import { ordersView } from "./orders.js";
import { openCandidates } from "./recruit.js";
import { costChips } from "./sources.js";
import { openVillager } from "./villager.js";

export function workshopScreen() {
  const rooms = catalog.jobs
    .filter(({ kind }) => kind === "crafter")
    .map(({ id, icon: emoji, name }) => {
      return { id, emoji, name: t.stations[id] ?? say(name), view: () => station(id, emoji) };
    });
  if (catalog.relics.length > 0)
    rooms.push({ id: "appraisal", emoji: "🔍", name: t.appraisal, view: appraisalView });
  if (catalog.orders.length > 0)
    rooms.push({ id: "orders", emoji: "🎯", name: t.orders, view: ordersView });

  const shown = rooms.find(({ id }) => id === route().part) ?? rooms[0];
  const tabs = rooms.map((room) => {
    return { ...room, address: `workshop/${room.id}`, current: room === shown };
  });
  return [heading(t.screens.workshop), switcher(tabs), shown?.view()];
}

/** @param {string} job @param {string} emoji @returns {import("../ui/dom.js").Child} */
function station(job, emoji) {
  const crafters = player.villagers.filter((villager) => villager.job === job);
  const recruit = button(t.recruit, () => openCandidates(job), { class: "primary" });
  if (crafters.length === 0) return empty(emoji, t.nobodyHere, recruit);

  const sought = find("items", route().subject);
  const unknown = sought && !crafters.some((crafter) => recipesOf(crafter).includes(sought.id));
  return [
    unknown && empty(sought.icon, t.nobodyKnows(say(sought.name)), recruit),
    h("div.columns", {}, crafters.map(bench)),
  ];
}

/** The easiest first. @param {Villager} crafter */
function recipesOf({ craftable, closed }) {
  const level = (/** @type {string} */ item) => find("items", item)?.craftLevel ?? 1;
  const recipes = Object.keys({ ...craftable, ...closed.recipes });
  return recipes.sort((a, b) => level(a) - level(b) || a.localeCompare(b));
}

/** @param {Villager} crafter */
function bench(crafter) {
  const { id, level } = crafter;
  const name = nameOf("candidates", id);
  return h(
    "section.card.bench",
    { key: id, "aria-label": name },
    h(
      "button.who",
      { onclick: () => openVillager(id) },
      face(id),
      h("span.name.grow", {}, h("strong", {}, name), chip(t.level(level))),
      icon("›"),
    ),
    list(recipesOf(crafter).map((item) => recipeRow(crafter, item))),
  );
}

/** @param {Villager} crafter @param {string} id */
function recipeRow({ id: villagerId, craftable, closed }, id) {
  const item = find("items", id);
  if (!item?.recipe) return null;
  const gates = closed.recipes?.[id];
  const most = craftable[id] ?? 0;
  const buttons = [
    button(t.make, () => craft(villagerId, id, 1), { class: "primary", enabled: most > 0 }),
    most > 1 && button(t.several, () => askHowMany(villagerId, id), { class: "small" }),
  ];
  return row({
    key: id,
    class: route().subject === id ? "targeted" : gates && "locked",
    picture: iconOf(id),
    title: say(item.name),
    details: [effectText(item) || t.sellsFor(number(item.price)), ingredientsFor(id, 1)],
    action: gates ? chip(gatesText(gates), "gates") : buttons,
  });
}

/** @param {string} item @param {number} count */
function ingredientsFor(item, count) {
  const each = Object.entries(find("items", item)?.recipe?.ingredients ?? {});
  const items = Object.fromEntries(each.map(([id, need]) => [id, need * count]));
  return costChips({ gold: 0, items });
}

/** @param {string} villagerId @param {string} item */
function askHowMany(villagerId, item) {
  askAmount({
    title: nameOf("items", item),
    amount: new Amount(() => Math.min(villagerOf(villagerId)?.craftable[item] ?? 0, MAX_COUNT)),
    preview: (count) => ingredientsFor(item, count),
    verb: (count) => t.makeMany(number(count)),
    action: (count) => craft(villagerId, item, count),
  });
}

/** @param {string} villagerId @param {string} item @param {number} count */
async function craft(villagerId, item, count) {
  const result = await send("craft", { villagerId, item, count });
  if (result) openReward(t.madeBy(nameOf("candidates", villagerId)), result);
}
