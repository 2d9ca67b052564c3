export type { AdTicket } from "./ads.js";
export { Client, type Options } from "./client.js";
export { ServerClock, unitsAt } from "./clock.js";
export { randomKey } from "./connection.js";
export {
  NotSent,
  OutcomeUnknown,
  Refusal,
  StorageError,
  Unreachable,
} from "./errors.js";
export { localize } from "./language.js";
export { MAX_QUEUED, type QueuedCommand } from "./queue.js";
export type * from "./schema.js";
export type { Signals } from "./signals.js";
export { MemoryStorage, type Storage as ClientStorage } from "./storage.js";
export type * from "./types.js";
