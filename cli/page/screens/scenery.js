// The island, which gains each building and villager. Its sign and postbox lead further.

import { catalog, player } from "../game.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";
import { dot, icon } from "../ui/parts.js";

/** More than these would crowd the green. */
const STROLLERS = 10;

export function scenery() {
  const built = catalog.buildings.filter(({ industry }) => player.buildings[industry]);
  const name = h("bdi", {}, player.profile.name ?? t.myVillage);
  return h(
    "div.scenery",
    {},
    h("a.sign", { href: "#account", title: t.account }, name, icon("⚙️")),
    h(
      "a.postbox",
      { href: "#mail", "aria-label": t.mail },
      icon("📬"),
      player.mail.length > 0 && dot(),
    ),
    h(
      "div.skyline",
      { "aria-hidden": true },
      icon("🌲"),
      icon("🌳"),
      icon("🏠"),
      built.map(({ icon: emoji, industry }) => h("span.built", { key: industry }, emoji)),
      icon("🌳"),
      icon("🌲"),
    ),
    h(
      "div.green",
      {},
      player.villagers.slice(0, STROLLERS).map(({ id }) => face(id)),
    ),
  );
}
