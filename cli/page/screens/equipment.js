// What a villager wears, and what of the bag they could.

/** @import { Villager } from "maeul-api" */

import { find } from "../game.js";
import { send } from "../session.js";
import { effectText, iconOf, nameOf } from "../text/describe.js";
import { t } from "../text/language.js";
import { button, chip, chips, list, row, section } from "../ui/parts.js";
import { announce } from "../ui/reward.js";

const SLOTS = /** @type {const} */ (["tool", "armor", "accessory"]);

/** @param {Villager} villager */
export function equipmentSection({ id: villagerId, equipment: worn, equippable }) {
  const slots = SLOTS.map((slot) =>
    chip(`${t.slots[slot]}: ${nameOf("items", worn[slot]) || t.none}`, worn[slot] ? "good" : ""),
  );
  const wornRows = SLOTS.map((slot) => {
    const takeOff = () => announce(send("unequip", { villagerId, slot }), t.unequipped);
    return worn[slot] && gearRow(slot, worn[slot], button(t.unequip, takeOff));
  });
  const spareRows = equippable.map((item) => {
    const putOn = () => announce(send("equip", { villagerId, item }), t.equipped);
    return gearRow(item, item, button(t.equip, putOn, { class: "primary" }));
  });
  return section(t.equipment, chips(slots), list(wornRows, spareRows));
}

/** @param {string} key @param {string} item @param {import("../ui/dom.js").Child} action */
function gearRow(key, item, action) {
  const details = effectText(find("items", item));
  return row({ key, picture: iconOf(item), title: nameOf("items", item), details, action });
}
