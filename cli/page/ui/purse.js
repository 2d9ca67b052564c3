import { player } from "../game.js";
import { h } from "./dom.js";
import { money } from "./parts.js";

export function purse() {
  return h("div.purse", {}, money("gold", player.gold), money("seals", player.seals));
}
