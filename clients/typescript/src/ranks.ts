// The price of a level or a rank rises with the one before it, which another device may buy
// meanwhile. So each such command says how far the player has agreed to go, as `upTo`.

import { BATCH } from "./grouping.js";
import type { QueuedCommand } from "./queue.js";
import type { BatchCommand, Player } from "./schema.js";

type Step = Partial<BatchCommand>;

const RANKED = ["level-up", "enchant", "improve", "reset-traits"];

export interface Seen {
  confirmed: Player;
  /** With a predictor, it also has the villagers who are still being recruited. */
  shown: () => Player | undefined;
  waiting: QueuedCommand[];
}

export function withUpTo(path: string, body: object, seen: Seen): object {
  const steps = stepsOf(path, body);
  if (!steps.some(needsUpTo)) return body;
  const before = seen.waiting.flatMap((one) => stepsOf(one.path, JSON.parse(one.body) as object));
  const capped = steps.map((step, index) =>
    needsUpTo(step) ? { ...step, upTo: upTo(step, seen, before, steps.slice(0, index)) } : step,
  );
  return path === BATCH ? { ...body, commands: capped } : { ...body, upTo: capped[0]?.upTo };
}

/** Whatever is malformed is left for the server to refuse. */
function stepsOf(path: string, body: object): Step[] {
  if (path !== BATCH) return [{ ...body, command: path.slice("/v1/".length) } as Step];
  const { commands } = body as { commands?: unknown };
  const isWellFormed = Array.isArray(commands) && commands.every((one) => one instanceof Object);
  return isWellFormed ? (commands as Step[]) : [];
}

function needsUpTo({ command, upTo }: Step): boolean {
  return RANKED.includes(command ?? "") && (upTo === undefined || upTo === null);
}

/** Undefined if no price was shown. */
function upTo(step: Step, seen: Seen, waiting: Step[], inBatch: Step[]): number | undefined {
  const count = (steps: Step[]) => steps.filter((other) => addsTo(step, other)).length;
  const own = count(inBatch) + (step.command === "reset-traits" ? 0 : 1);
  const confirmed = rankOf(step, seen.confirmed);
  const isDismissal = ({ command, villagerId }: Step) =>
    command === "dismiss" && villagerId === step.villagerId;
  if (confirmed !== undefined && !waiting.some(isDismissal))
    return confirmed + count(waiting) + own;
  const shown = rankOf(step, seen.shown());
  return shown === undefined ? undefined : shown + own;
}

/** Whether `other` raises the rank that `step` is priced by. */
function addsTo({ command, villagerId, facility }: Step, other: Step): boolean {
  if (command === "reset-traits") return other.command === "train";
  const isSameFacility = command !== "improve" || other.facility === facility;
  return other.command === command && other.villagerId === villagerId && isSameFacility;
}

function rankOf({ command, villagerId, facility }: Step, player?: Player): number | undefined {
  if (command === "reset-traits") {
    return player && Object.values(player.traits).reduce((sum, rank) => sum + rank, 0);
  }
  const villager = player?.villagers.find(({ id }) => id === villagerId);
  if (command === "level-up") return villager?.level;
  if (command === "enchant") return villager?.enchant;
  return villager?.facilities[facility === "fixtures" ? "fixtures" : "structure"];
}
