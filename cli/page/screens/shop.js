// The shop. A real client buys through the app store, then reads the player as this does.

/** @import { ExchangeStock, PackageStock, Product, Reward, Text } from "maeul-api" */

import { client } from "../api/connection.js";
import { simulatePurchase } from "../api/local.js";
import { catalog, find, now, player, villagerOf } from "../game.js";
import { accept, attempt, send } from "../session.js";
import { dollars, timeSpan } from "../text/describe.js";
import { say, t } from "../text/language.js";
import { confirmThen } from "../ui/confirm.js";
import { h } from "../ui/dom.js";
import { face } from "../ui/face.js";
import {
  button,
  heading,
  icon,
  list,
  money,
  note,
  rewardChips,
  row,
  section,
} from "../ui/parts.js";
import { openReward } from "../ui/reward.js";
import { route } from "../ui/route.js";
import { toast } from "../ui/toasts.js";
import { price } from "./candidate.js";
import { openCandidates } from "./recruit.js";

/** `#shop/seals_27/farmer-5` points at a product, and keeps the way back to a candidate. */
export function shopScreen() {
  const restocking = note(t.renewsIn(timeSpan(player.weekEndsAt - now())));
  return [
    heading(t.sealShop, h("a.button.small", { href: "#odds" }, t.odds)),
    h("aside.hint", {}, icon("🧪"), h("p.grow", {}, t.simulatedNote)),
    note(t.sealsNote),
    wayBack(),
    h(
      "div.columns",
      {},
      section(t.seals, list(catalog.products.map(productRow))),
      player.packages.length > 0 && section(t.packages, list(player.packages.map(packageRow))),
      player.exchange.length > 0 &&
        section(t.exchange, list(player.exchange.map(exchangeRow)), restocking),
    ),
  ];
}

function wayBack() {
  const candidate = find("candidates", route().subject);
  if (!candidate || villagerOf(candidate.id)) return null;
  const back = () => openCandidates(candidate.job);
  return h(
    "div.card.wanted",
    {},
    face(candidate.id),
    h("div.grow", {}, price(candidate)),
    button(t.backTo(say(candidate.name)), back, { class: "primary" }),
  );
}

/** @param {string} id */
const targeted = (id) => route().part === id && "targeted";

/** @param {Product} product */
function productRow(product) {
  const { id, name, seals } = product;
  return row({
    key: id,
    class: targeted(id),
    picture: "👑",
    title: say(name),
    details: money("seals", seals),
    action: buyButton(product, { seals }),
  });
}

/** @param {PackageStock} stock */
function packageRow({ id, left }) {
  const offer = find("packages", id);
  if (!offer) return null;
  return row({
    key: id,
    class: targeted(id),
    picture: "🎁",
    title: say(offer.name),
    details: [rewardChips(offer.reward), left !== null && t.timesLeft(left)],
    action: buyButton(offer, offer.reward),
  });
}

/** @param {{id: string, name: Text, priceCents: number}} product @param {Partial<Reward>} reward */
function buyButton({ id, name, priceCents }, reward) {
  const buy = async () => {
    const { purchase } = await simulatePurchase(player.id, id);
    await accept(await client.refresh());
    if (purchase?.state === "credited") openReward(`${say(name)} · ${t.simulated}`, reward);
    else toast(t.notCredited, "bad");
  };
  const label = [dollars(priceCents), h("small", {}, t.simulated)];
  return button(label, () => attempt(`buy ${id}`, buy), { class: "gilt" });
}

/** @param {ExchangeStock} stock */
function exchangeRow({ id, left }) {
  const offer = find("exchange", id);
  if (!offer) return null;
  const { name, seals, reward, weeklyLimit } = offer;
  const trade = async () => {
    const result = await send("exchange", { offerId: id });
    if (result) openReward(say(name), result);
  };
  const ask = () => confirmThen(t.trade, t.tradeWarning(seals), trade, rewardChips(reward));
  const enabled = left > 0 && player.seals >= seals;
  return row({
    key: id,
    class: targeted(id) || (left === 0 && "locked"),
    picture: "⚖️",
    title: say(name),
    details: [rewardChips(reward), t.leftThisWeek(left, weeklyLimit)],
    action: button([money("seals", seals), h("small", {}, t.trade)], ask, {
      class: "gilt",
      enabled,
    }),
  });
}
