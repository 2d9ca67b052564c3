// Missions: those that can be claimed, then those under way, then those that have paid.

/** @import { MissionProgress, Reward, Text } from "maeul-api" */
/** @import { Step } from "../client/index.js" */

import { claimable, claimableDailies, find, MAX_BATCH, now, player } from "../game.js";
import { send, sendAll } from "../session.js";
import { nameOf, timeSpan } from "../text/describe.js";
import { number, say, t } from "../text/language.js";
import { h } from "../ui/dom.js";
import {
  button,
  chip,
  heading,
  list,
  meter,
  note,
  rewardChips,
  row,
  section,
  switcher,
} from "../ui/parts.js";
import { openReward } from "../ui/reward.js";
import { route } from "../ui/route.js";
import { festivalView } from "./festival.js";

/** @type {Record<string, string>} */
const COUNTER_ICONS = {
  resourcesGathered: "🧺",
  foodEaten: "🍲",
  itemsCrafted: "🔨",
  clears: "⚔️",
  goldEarned: "💰",
  villagers: "🏘️",
  unlocks: "🏗️",
  accountLevel: "⭐",
  stranded: "🌅",
  visit: "👋",
};

export function missionsScreen() {
  const festival = find("festivals", player.festival?.id);
  const atFestival = Boolean(festival) && route().part === "festival";
  const ready = claims();
  return [
    heading(
      t.screens.missions,
      !atFestival &&
        ready.length > 1 &&
        button(t.claimAll, () => claimAll(ready), { class: "gilt" }),
    ),
    festival &&
      switcher([
        { address: "missions", emoji: "📜", name: t.screens.missions, current: !atFestival },
        {
          address: "missions/festival",
          emoji: festival.icon,
          name: t.festival,
          current: atFestival,
        },
      ]),
    atFestival
      ? festivalView()
      : [group("claimable"), dailies(), group("in_progress"), group("claimed")],
  ];
}

/** @param {keyof typeof t.missionStates} state */
function group(state) {
  const share = (/** @type {MissionProgress} */ { progress, target }) => progress / (target || 1);
  const missions = player.missions.filter((mission) => mission.state === state);
  const rows = missions.sort((a, b) => share(b) - share(a)).map(missionRow);
  return missions.length > 0 && section(t.missionStates[state], list(rows));
}

function dailies() {
  const renewal = note(t.renewsIn(timeSpan(player.dayEndsAt - now())));
  return player.dailies.length > 0 && section(t.today, list(player.dailies.map(dailyRow)), renewal);
}

/** @param {MissionProgress} progress */
function missionRow(progress) {
  const mission = find("missions", progress.id);
  // The mission that rescues a stranded player is nothing to work towards.
  if (!mission || (mission.counter === "stranded" && progress.state !== "claimable")) return null;
  return taskRow(progress, { ...mission, reward: mission }, () => claim(mission.id));
}

/** @param {MissionProgress} progress */
function dailyRow(progress) {
  const daily = find("dailies", progress.id);
  if (!daily) return null;
  const claimDaily = async () => {
    const reward = await send("claim-daily", { dailyId: daily.id });
    if (reward) openReward(say(daily.name), reward);
  };
  return taskRow(progress, { ...daily, counter: daily.counter ?? "visit" }, claimDaily);
}

/**
 * @param {MissionProgress} progress
 * @param {{name: Text, counter: string, reward: Reward}} task
 * @param {() => unknown} onClaim
 */
function taskRow({ id, state, progress, target }, { name, counter, reward }, onClaim) {
  const counts = counter !== "stranded" && counter !== "visit";
  const count = h("b", {}, `${number(Math.min(progress, target))}/${number(target)}`);
  return row({
    key: id,
    class: route().subject === id ? "targeted" : state === "claimed" && "locked",
    picture: COUNTER_ICONS[counter] ?? "📜",
    title: say(name),
    details: [
      h("div.spread", {}, t.counters[counter], counts && count),
      state === "in_progress" && meter(say(name), progress, target),
      state !== "claimed" && rewardChips(reward),
    ],
    action: [
      state === "claimable" && button(t.claim, onClaim, { class: "gilt" }),
      state === "claimed" && chip("✓", "good"),
    ],
  });
}

/** @returns {Step[]} */
function claims() {
  // Any other reward could end the want of gold that this one asks for, so it goes first.
  const rescues = (/** @type {MissionProgress} */ { id }) =>
    Number(find("missions", id)?.counter === "stranded");
  const missions = claimable().sort((a, b) => rescues(b) - rescues(a));
  /** @type {Step[]} */
  const steps = missions.map(({ id }) => ({ command: "claim", missionId: id }));
  for (const { id } of claimableDailies()) steps.push({ command: "claim-daily", dailyId: id });
  return steps.slice(0, MAX_BATCH);
}

/** @param {Step[]} steps */
async function claimAll(steps) {
  const totals = await sendAll(steps);
  if (totals) openReward(t.rewardsClaimed(steps.length), totals.gained);
}

/** @param {string} missionId */
export async function claim(missionId) {
  const reward = await send("claim", { missionId });
  if (reward) openReward(nameOf("missions", missionId), reward);
}
