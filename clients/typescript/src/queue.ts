// The commands that have not been answered yet, saved so that they outlast the app.

import type { Storage } from "./storage.js";

const KEY = "maeul.queue";
export const MAX_QUEUED = 1000;

export interface QueuedCommand {
  readonly key: string;
  readonly path: string;
  /** As JSON, so that a retry is the same request whatever becomes of the caller's object. */
  readonly body: string;
  /** The version held when it was first sent. Until then it has none. */
  since?: number;
}

export class SavedQueue {
  readonly #storage: Storage;
  #commands: QueuedCommand[];
  #saving = Promise.resolve();

  private constructor(storage: Storage, commands: QueuedCommand[]) {
    this.#storage = storage;
    this.#commands = commands;
  }

  static async load(storage: Storage): Promise<SavedQueue> {
    const saved = (await storage.getItem(KEY)) ?? "[]";
    try {
      return new SavedQueue(storage, [...(JSON.parse(saved) as QueuedCommand[])]);
    } catch (cause) {
      throw new Error(`the saved commands are damaged; remove ${KEY} to go on`, { cause });
    }
  }

  get commands(): readonly QueuedCommand[] {
    return this.#commands;
  }

  /** It throws at once when the queue is full. */
  add(command: QueuedCommand): Promise<void> {
    if (this.#commands.length >= MAX_QUEUED) {
      throw new RangeError(`${MAX_QUEUED} commands are already waiting`);
    }
    this.#commands.push(command);
    return this.#save();
  }

  async stamp(command: QueuedCommand, since: number): Promise<void> {
    command.since = since;
    await this.#save();
  }

  /** It never fails: one that stays saved is sent again with its key, which is safe. */
  async remove(command: QueuedCommand): Promise<void> {
    this.#commands = this.#commands.filter((other) => other !== command);
    await this.#save().catch(() => {});
  }

  /** One at a time, so that an older list never overwrites a newer. */
  #save(): Promise<void> {
    const write = () => this.#storage.setItem(KEY, JSON.stringify(this.#commands));
    this.#saving = this.#saving.then(write, write);
    return this.#saving;
  }
}
