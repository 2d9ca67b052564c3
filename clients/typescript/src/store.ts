// The client's only access to storage. A storage has one writer: the client that opened it last.
//
// The saved queue names its writer, so it doubles as the lock. A client that finds other text there
// than it last saw has been replaced, and writes nothing more.

import { randomKey } from "./connection.js";
import { StorageError, Unreachable } from "./errors.js";
import type { Storage } from "./storage.js";

const QUEUE = "maeul.queue";
const WRITER = "maeul.writer";
const TOKEN = "maeul.token";
const CACHES = ["maeul.player", "maeul.catalog", "maeul.tables"] as const;
type Cache = (typeof CACHES)[number];

/** The latest access to each storage, so that the clients of one program take turns. */
const lastAccess = new WeakMap<Storage, Promise<unknown>>();

export class Store {
  readonly writer = randomKey();
  #hasClaimed = false;
  /** Why the saved queue could not be read. It is then left as it is, for the next launch. */
  #unread: StorageError | undefined;
  #closed = false;
  #replaced = false;
  #queueText: string | null = null;
  #queueKeys = new Set<string>();

  constructor(
    private readonly storage: Storage,
    private readonly tokenStorage: Storage,
    private readonly onReplaced: () => void,
  ) {}

  /** Resolves when the writes that were already asked for have ended. There are no others. */
  close(): Promise<void> {
    this.#closed = true;
    return this.#inTurn(() => Promise.resolve());
  }

  /** Whether the next launch would find this command. */
  holds(command: { key: string }): boolean {
    return this.#queueKeys.has(command.key);
  }

  readQueue<T extends { commands: { key: string }[] }>(parse: (text: string | null) => T) {
    return this.#inTurn(async () => {
      try {
        this.#queueText = (await this.storage.getItem(QUEUE)) ?? null;
      } catch (cause) {
        this.#unread = unreadable(QUEUE, cause);
      }
      const queue = parse(this.#queueText);
      this.#queueKeys = new Set(queue.commands.map(({ key }) => key));
      return queue;
    });
  }

  /** `contents` is called when the write begins. A null text removes the queue. */
  writeQueue(contents: () => { text: string | null; keys: string[] }): Promise<void> {
    return this.#asWriter("the waiting commands", async () => {
      if (this.#unread) throw this.#unread;
      const { text, keys } = contents();
      if (text === this.#queueText) return;
      if (!this.#hasClaimed) await this.#claim();
      if (text === null) await this.storage.removeItem(QUEUE);
      else if (keys.length === 0) await this.storage.setItem(QUEUE, text);
      else await this.#writeOverCaches(this.storage, QUEUE, text);
      this.#queueText = text;
      this.#queueKeys = new Set(keys);
    });
  }

  readTokens(): Promise<string> {
    const read = async () => (await this.tokenStorage.getItem(TOKEN)) ?? "";
    return this.#inTurn(read).catch((cause) => Promise.reject(unreadable(TOKEN, cause)));
  }

  /** It reads first, because clients with separate queues may share their tokens. */
  changeTokens(change: (text: string) => string): Promise<void> {
    return this.#asWriter("the token", async () => {
      const before = (await this.tokenStorage.getItem(TOKEN)) ?? "";
      const after = change(before);
      if (after === before) return;
      if (after === "") await this.tokenStorage.removeItem(TOKEN);
      else await this.#writeOverCaches(this.tokenStorage, TOKEN, after);
    });
  }

  /** A cache that is missing, damaged or cannot be saved costs only a download. */
  readCache<T>(key: Cache): Promise<T | undefined> {
    const read = async () => JSON.parse((await this.storage.getItem(key)) ?? "") as T;
    return this.#inTurn(read).catch(() => undefined);
  }

  writeCache(key: Cache, value: object | undefined): Promise<void> {
    const text = JSON.stringify(value) as string | undefined;
    const write = async () =>
      text ? this.storage.setItem(key, text) : this.storage.removeItem(key);
    return this.#asWriter(key, write).catch(() => {});
  }

  /** Notices whether this client has been replaced. */
  check(): Promise<void> {
    return this.#asWriter(QUEUE, () => Promise.resolve()).catch(() => {});
  }

  /** Before its first change of the queue, a client replaces the last one's name, or removes it. */
  async #claim(): Promise<void> {
    try {
      await this.storage.setItem(WRITER, this.writer);
    } catch {
      await this.storage.removeItem(WRITER);
    }
    this.#hasClaimed = true;
  }

  /** On a full storage, the caches make room for what cannot be downloaded again. */
  async #writeOverCaches(storage: Storage, key: string, text: string): Promise<void> {
    try {
      await storage.setItem(key, text);
    } catch {
      for (const cache of CACHES) await this.storage.removeItem(cache);
      await storage.setItem(key, text);
    }
  }

  #asWriter(what: string, write: () => Promise<void>): Promise<void> {
    if (this.#closed) return Promise.reject(new Unreachable("the client is closed"));
    return this.#inTurn(async () => {
      try {
        if (await this.#isStillWriter()) return await write();
      } catch (cause) {
        throw new StorageError(`${what} could not be saved: ${String(cause)}`, { cause });
      }
      throw new Unreachable("another client has opened this storage");
    });
  }

  async #isStillWriter(): Promise<boolean> {
    if (this.#replaced) return false;
    if (this.#unread) return true;
    const text = (await this.storage.getItem(QUEUE)) ?? null;
    // The app may remove the queue. So may a newer client, which then sends the commands itself.
    if (text === null) {
      const isOurs =
        this.#queueKeys.size === 0 || (await this.storage.getItem(WRITER)) === this.writer;
      if (isOurs) [this.#queueText, this.#queueKeys] = [null, new Set()];
    }
    if (text === this.#queueText) return true;
    this.#replaced = true;
    if (!this.#closed) this.onReplaced();
    return false;
  }

  #inTurn<T>(access: () => Promise<T>): Promise<T> {
    const turn = (lastAccess.get(this.storage) ?? Promise.resolve()).then(access);
    lastAccess.set(
      this.storage,
      turn.catch(() => {}),
    );
    return turn;
  }
}

function unreadable(key: string, cause: unknown): StorageError {
  return new StorageError(`${key} could not be read: ${String(cause)}`, { cause });
}
