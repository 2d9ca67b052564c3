// Sites and hunting grounds: what each gives, how hard it is, and moving there.

/** @import { Site, Villager } from "maeul-api" */

import { find } from "../game.js";
import { send } from "../session.js";
import { gatesText, nameOf, percent, siteIcon } from "../text/describe.js";
import { number, say, t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { button, chip, chips, itemChip, list, row, section } from "../ui/parts.js";
import { announce } from "../ui/reward.js";

/** @param {Villager} villager */
export function sitesSection(villager) {
  const sites = find("candidates", villager.id)?.sites.map((id) => find("sites", id));
  return section(t.site, list(sites?.map((site) => site && siteRow(villager, site))));
}

/** @param {Villager} villager @param {Site} site */
function siteRow(villager, site) {
  const gates = villager.closed.sites?.[site.id];
  return row({
    key: site.id,
    class: gates && "locked",
    picture: siteIcon(site),
    title: say(site.name),
    details: [siteFacts(site), gates && h("span", {}, gatesText(gates))],
    action: moveButton(villager, site.id),
  });
}

/** @param {Site} site */
export function siteFacts({ item, speedPermille, enemy, rareItem, rarePermille }) {
  const goods = item ? [item] : Object.keys(enemy?.drops ?? {});
  return [
    enemy && h("span", {}, `${say(enemy.name)} · ${enemyText(enemy)}`),
    speedPermille !== null && h("span", {}, `${t.speed} ${percent(speedPermille)}`),
    chips(
      goods.map((id) => itemChip(id)),
      rareItem && rarePermille > 0 && itemChip(rareItem, percent(rarePermille)),
    ),
  ];
}

/** @param {{health: number, damage: number}} enemy */
export function enemyText({ health, damage }) {
  return `${t.health} ${number(health)} · ${t.hitsFor(number(damage))}`;
}

/** @param {Villager} villager @param {string} siteId */
export function moveButton({ id: villagerId, siteId: current, assignable }, siteId) {
  if (siteId === current) return chip(t.here, "good");
  const move = () =>
    announce(send("assign", { villagerId, siteId }), t.movedTo(nameOf("sites", siteId)));
  return assignable.includes(siteId) && button(t.moveHere, move);
}
