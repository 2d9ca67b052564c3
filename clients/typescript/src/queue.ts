// The commands that have not ended yet, and their saved copy.

import { StorageError } from "./errors.js";
import type { Store } from "./store.js";

export const MAX_QUEUED = 1000;
/** It is queued as a command is, but neither a batch nor the predictor knows it. */
export const COUPON = "/v1/coupons/redeem";

export interface QueuedCommand {
  readonly key: string;
  readonly path: string;
  /** As JSON, so that a retry is the same request whatever becomes of the caller's object. */
  readonly body: string;
  /** The player that it was made for. Null if there was none yet; absent in a format 2 queue. */
  village?: string | null;
  /** The prices that the player saw. */
  readonly catalogVersion?: string;
  /** Its request's `Idempotency-Since`. It has one exactly while the server may have applied it. */
  since?: number;
  /** The key of a cancelled command whose place it took. A backup may still have that one first. */
  requestKey?: string;
}

/** Its reply, or its error. */
export type Outcome = object;

export interface Entry {
  readonly command: QueuedCommand;
  /** Its place among all commands and calls. Those of an earlier launch have 0. */
  readonly turn: number;
  readonly report: (outcome: Outcome) => void;
  cancelled?: boolean;
  /** The app already shows what it does, so it may wait for further taps. */
  canWait?: boolean;
  /** A request that held it was rejected whole, so it gets one of its own. */
  alone?: boolean;
  /** How often a gateway has rejected it while letting reads through. */
  blocked?: number;
  /** The version with which a first attempt at it got 412. */
  staleAt?: number;
}

export class Queue {
  /** Oldest first. Those with a `since` come first, and make up one request. */
  entries: Entry[] = [];
  #failing = false;

  constructor(
    private readonly store: Store,
    private readonly onError: (error: StorageError) => void,
    private readonly onRemoved: () => void,
  ) {}

  /** Gives what an earlier launch left. */
  async load(): Promise<QueuedCommand[]> {
    const { commands, damaged } = await this.store.readQueue(parse);
    if (damaged) {
      const kept = `the first ${commands.length} are kept, and the rest may not have been applied`;
      this.onError(new StorageError(`the saved commands are damaged: ${kept}`));
    }
    return commands;
  }

  add(entry: Entry): void {
    if (this.entries.length >= MAX_QUEUED) {
      throw new RangeError(`${MAX_QUEUED} commands are already waiting`);
    }
    this.entries.push(entry);
  }

  remove(ended: Entry[]): void {
    this.entries = this.entries.filter((entry) => !ended.includes(entry));
    if (ended.length > 0) this.onRemoved();
  }

  isSaved(entry: Entry): boolean {
    return this.store.holds(entry.command);
  }

  /** Whether the saved copy is now up to date. */
  async save(): Promise<boolean> {
    try {
      await this.store.writeQueue(() => {
        const commands = this.entries.map(({ command }) => command);
        const text = JSON.stringify({ writer: this.store.writer, commands });
        return { text, keys: commands.map(({ key }) => key) };
      });
      this.#failing = false;
      return true;
    } catch (error) {
      if (error instanceof StorageError && !this.#failing) this.onError(error);
      this.#failing = true;
      return false;
    }
  }

  /** Removes the saved copy, which even a full storage allows. */
  discard(): Promise<boolean> {
    return this.store
      .writeQueue(() => ({ text: null, keys: [] }))
      .then(
        () => true,
        () => false,
      );
  }
}

function parse(text: string | null): { commands: QueuedCommand[]; damaged: boolean } {
  if (text === null) return { commands: [], damaged: false };
  const whole = commandsIn(text);
  if (whole) return { commands: whole, damaged: false };
  // A text that was cut short still has every command before its last.
  const start = text.slice(0, Math.max(0, text.lastIndexOf(',{"key":')));
  return { commands: commandsIn(`${start}]}`) ?? commandsIn(`${start}]`) ?? [], damaged: true };
}

function commandsIn(text: string): QueuedCommand[] | undefined {
  try {
    const saved = JSON.parse(text) as QueuedCommand[] | { commands: QueuedCommand[] };
    const commands = Array.isArray(saved) ? saved.map(fromFormat2) : saved.commands;
    const isWhole = ({ key, path, body, since = 0 }: QueuedCommand) =>
      typeof key === "string" &&
      typeof since === "number" &&
      path.startsWith("/v1/") &&
      JSON.parse(body) instanceof Object;
    return commands.every(isWhole) ? commands : undefined;
  } catch {
    return undefined;
  }
}

/** Format 2 is a bare list. It was sent one at a time, so only the first can have left. */
function fromFormat2({ key, path, body, since }: QueuedCommand, index: number): QueuedCommand {
  return { key, path, body, since: index === 0 ? (since ?? undefined) : undefined };
}
