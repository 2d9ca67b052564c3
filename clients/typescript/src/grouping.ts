// How waiting commands become one request, and its reply one outcome for each. It does no I/O.

import type { Request } from "./connection.js";
import { Refusal } from "./errors.js";
import { COUPON, type Entry, type Outcome, type QueuedCommand } from "./queue.js";
import type { Problem, Snapshot } from "./schema.js";

export const BATCH = "/v1/batch";
/** The server's limits on a batch, less room for the text around the commands. */
export const MAX_COMMANDS = 100;
const MAX_BYTES = 16_000;

export type GroupReply = Snapshot & {
  results?: { result?: unknown; problem?: Problem }[];
};

/** The oldest commands, for as long as they can share a request. */
export function nextGroup(entries: Entry[]): Entry[] {
  const catalogVersion = entries[0]?.command.catalogVersion;
  let bytes = 0;
  const fits = ({ command, alone }: Entry) => {
    bytes += utf8Length(stepOf(command)) + 1;
    const samePrices = catalogVersion !== undefined && command.catalogVersion === catalogVersion;
    const isStep = command.path !== BATCH && command.path !== COUPON;
    return !alone && isStep && samePrices && bytes <= MAX_BYTES;
  };
  const candidates = entries.slice(0, MAX_COMMANDS);
  const end = candidates.findIndex((entry) => !fits(entry));
  return end < 0 ? candidates : candidates.slice(0, Math.max(end, 1));
}

/**
 * A group has the key of its first command. So if the saved group is ever cut short, the server
 * still knows the key, and applies nothing twice.
 */
export function requestOf(group: Entry[]): Request {
  const { key, requestKey = key, path, body, since, catalogVersion } = (group[0] as Entry).command;
  const headers = {
    "Idempotency-Key": requestKey,
    "Idempotency-Since": `${since}`,
    ...(catalogVersion && { "Maeul-Catalog": catalogVersion }),
  };
  if (group.length === 1) return { method: "POST", path, body, headers };
  const steps = group.map(({ command }) => stepOf(command)).join(",");
  return { method: "POST", path: BATCH, body: `{"atomic":false,"commands":[${steps}]}`, headers };
}

/** What each command's own route would have given. Undefined if the reply does not say. */
export function outcomesOf(group: Entry[], reply: GroupReply): Outcome[] | undefined {
  if (group.length === 1) return [reply];
  if (reply.results?.length !== group.length) return undefined;
  const { now, version, catalogVersion, player } = reply;
  return reply.results.map(({ result, problem }) =>
    problem ? new Refusal(problem) : { now, version, catalogVersion, player, result },
  );
}

function stepOf({ path, body }: QueuedCommand): string {
  return JSON.stringify({ ...(JSON.parse(body) as object), command: path.slice("/v1/".length) });
}

function utf8Length(json: string): number {
  return encodeURIComponent(json).replace(/%../g, "x").length;
}
