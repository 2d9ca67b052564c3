// How the page reports what came into the bag.

import { find } from "../game.js";
import { iconOf, itemsText, nameOf } from "../text/describe.js";
import { number, t } from "../text/language.js";
import { h } from "./dom.js";
import { button, icon, money, note } from "./parts.js";
import { closePopup, openPopup } from "./popups.js";
import { clearToast, toast } from "./toasts.js";

/**
 * The reward popup: icons, counts, and where they came from.
 * @param {string} source
 * @param {{items?: Record<string, number>, gold?: number, seals?: number, artifacts?: string[]}} reward
 */
export function openReward(source, { items = {}, gold = 0, seals = 0, artifacts = [] }) {
  clearToast();
  const body = () => [
    note(source),
    h(
      "ul.loot",
      {},
      artifacts.map((id) =>
        h(
          "li.artifact",
          {},
          icon(find("artifacts", id)?.icon ?? "❔"),
          h("b", {}, t.newArtifact),
          nameOf("artifacts", id),
        ),
      ),
      Object.entries(items).map(([id, count]) =>
        h("li", {}, icon(iconOf(id)), h("b", {}, `×${number(count)}`), nameOf("items", id)),
      ),
      gold > 0 && h("li", {}, money("gold", gold), t.gold),
      seals > 0 && h("li", {}, money("seals", seals), t.seals),
    ),
    button(t.ok, () => closePopup("reward"), { class: "primary", "data-autofocus": true }),
  ];
  openPopup({ name: "reward", title: () => t.received, body });
}

/**
 * Tells of a change, and of any pouch that the server collected before it.
 * @param {Promise<{collected: Record<string, number>} | undefined>} sent
 * @param {string} message
 */
export async function announce(sent, message) {
  const result = await sent;
  if (!result) return;
  const collected = itemsText(result.collected);
  toast(collected ? `${message} · ${t.alsoCollected(collected)}` : message);
}
