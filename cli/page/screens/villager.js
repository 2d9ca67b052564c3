// A villager's detail: food, level, equipment, site, facilities and dismissal.

/** @import { Item, Villager } from "maeul-api" */

import { catalog, fetchable, find, player, villagerOf } from "../game.js";
import { send } from "../session.js";
import { effectText, nameOf, percent } from "../text/describe.js";
import { number, say, t } from "../text/language.js";
import { confirmThen } from "../ui/confirm.js";
import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { button, chip, chips, list, money, note, row, section } from "../ui/parts.js";
import { closePopup, openPopup } from "../ui/popups.js";
import { purse } from "../ui/purse.js";
import { openReward } from "../ui/reward.js";
import { toast } from "../ui/toasts.js";
import { equipmentSection } from "./equipment.js";
import { foodSection } from "./food.js";
import { growthSection } from "./growth.js";
import { buffChips, pouchView, workLine } from "./pouch.js";
import { sitesSection } from "./sites.js";

/** @param {string} id */
export function openVillager(id) {
  const body = () => {
    const villager = villagerOf(id);
    if (!villager) return note(t.refusals.not_recruited);
    const works = villager.pouch !== null;
    return [
      profile(villager),
      buffChips(villager),
      pouchView(villager),
      works && [foodSection(villager), warehouseSection(villager)],
      growthSection(villager),
      works && [equipmentSection(villager), sitesSection(villager)],
      dismissal(villager),
    ];
  };
  openPopup({ name: "villager", title: () => nameOf("candidates", id), aside: purse, body });
}

/** @param {Villager} villager */
function profile(villager) {
  const { id, level, msPerUnit, atk, rarePermille } = villager;
  return h(
    "div.profile",
    {},
    face(id),
    h(
      "div.grow",
      {},
      workLine(villager),
      chips(
        chip(t.level(level)),
        chip(say(find("candidates", id)?.personality), "personality"),
        msPerUnit !== null && chip(t.secondsEach(number(Math.round(msPerUnit / 100) / 10))),
        atk !== undefined && chip(`${t.attack} ${atk}`),
        villager.yield && chip(`${t.yield} ${percent(villager.yield.total)}`),
        rarePermille ? chip(`${t.rare} ${percent(rarePermille)}`) : null,
      ),
    ),
  );
}

/** Dishes and equipment are used from the bag alone. @param {Villager} villager */
function warehouseSection({ job }) {
  const stored = catalog.items.filter(({ id, dish, equipment }) => {
    const jobs = dish?.roles ?? equipment?.jobs;
    const suits = jobs && (jobs.length === 0 || jobs.includes(job));
    return suits && player.warehouse[id] && !player.bag[id];
  });
  return stored.length > 0 && section(t.places.warehouse, list(stored.map(storedRow)));
}

/** @param {Item} item */
function storedRow(item) {
  const fetch = async () => {
    const moved = await send("move", { item: item.id, count: fetchable(item.id), to: "bag" });
    if (moved) toast(t.moved.bag);
  };
  return row({
    key: item.id,
    picture: item.icon,
    title: `${say(item.name)} ×${number(player.warehouse[item.id] ?? 0)}`,
    details: effectText(item),
    action: button(t.moveTo.bag, fetch),
  });
}

/** @param {Villager} villager */
function dismissal({ id: villagerId, refund }) {
  if (refund === null) return note(t.refusals.seal_villager);
  const name = nameOf("candidates", villagerId);
  const dismiss = async () => {
    const result = await send("dismiss", { villagerId });
    if (!result) return;
    const items = { ...result.collected };
    for (const [id, count] of Object.entries(result.returned)) items[id] = (items[id] ?? 0) + count;
    closePopup("villager");
    openReward(t.dismissed(name), { gold: result.refund, items });
  };
  const ask = () => confirmThen(t.dismiss, t.dismissWarning(name, refund), dismiss);
  return h(
    "div.spread.farewell",
    {},
    h("span.name", {}, t.refund, money("gold", refund)),
    button(t.dismiss, ask, { class: "danger" }),
  );
}
