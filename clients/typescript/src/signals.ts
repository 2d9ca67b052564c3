import type { Refusal, StorageError } from "./errors.js";
import type { QueuedCommand } from "./queue.js";
import type { Problem, Snapshot } from "./schema.js";

/** What the client tells the app, whichever call brought it. */
export interface Signals {
  /** Show this player, even if its `version` is lower than the last. */
  onPlayer?(snapshot: Snapshot): void;
  /** A command from an earlier launch has ended: with this error, or applied, with this reply. */
  onResumed?(command: QueuedCommand, error?: Error, reply?: Snapshot & { result?: unknown }): void;
  /** Whether the latest attempt reached the server. */
  onConnection?(reachable: boolean): void;
  /** The game is closed for maintenance, or, with no problem, open again. */
  onMaintenance?(problem: Problem | undefined): void;
  /** This version of the app may no longer play. */
  onUpdateRequired?(problem: Problem): void;
  /** The token no longer works, or is lost. That does not mean that the village is deleted. */
  onSignedOut?(): void;
  /** Waiting commands are not being saved, or saved ones were damaged. Play goes on. */
  onStorageError?(error: StorageError): void;
  /** A newer client has opened the same storage and taken over its commands. This one is closed. */
  onReplaced?(): void;
  /** The server has refused a command that `snapshot` showed as done. It no longer does. */
  onRolledBack?(command: QueuedCommand, refusal: Refusal): void;
  /** For the rest of this launch, the client works as it does with no predictor. */
  onPredictionStopped?(reason: Error): void;
}

/** Calls a listener apart from the request, so that its exception cannot fail a command. */
export function raise(signal: () => void): void {
  queueMicrotask(signal);
}
