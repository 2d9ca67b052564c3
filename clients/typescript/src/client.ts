import { CatalogCache } from "./catalog.js";
import { ServerClock } from "./clock.js";
import { Connection, DEFAULT_ATTEMPTS, randomKey, UNTIL_ANSWERED } from "./connection.js";
import type { Answer, ConnectionOptions, Request } from "./connection.js";
import { OutcomeUnknown, Refusal, Unreachable } from "./errors.js";
import { type QueuedCommand, SavedQueue } from "./queue.js";
import type { Catalog, Snapshot } from "./schema.js";
import { raise } from "./signals.js";
import type { Storage } from "./storage.js";
import type {
  Body,
  Bought,
  CommandBody,
  CommandName,
  FullReply,
  Reply,
  Route,
  Step,
} from "./types.js";

const TOKEN_KEY = "maeul.token";
const PURCHASE_POLL_MS = 2000;
const READ_PLAYER: Request = { method: "GET", path: "/v1/player" };

export interface Options extends ConnectionOptions {
  /** For the queue and the catalog. No two open clients may share one. */
  storage: Storage;
  /** For the token, which belongs in the Keychain or Keystore. By default it is `storage`. */
  tokenStorage?: Storage;
  /** Under OIDC sign-in, gives a current JWT. It is asked before every attempt. */
  oidcToken?: () => Promise<string>;
}

export class Client {
  readonly clock = new ServerClock();
  /** The player, as of the latest reply. */
  snapshot: Snapshot | undefined;

  readonly #options: Options;
  readonly #queue: SavedQueue;
  readonly #connection: Connection;
  readonly #catalog: CatalogCache;
  #token: string | null;
  #lastTurn: Promise<unknown> = Promise.resolve();

  private constructor(options: Options, queue: SavedQueue, token: string | null) {
    this.#options = options;
    this.#queue = queue;
    this.#token = token;
    const currentToken = options.oidcToken ?? (() => Promise.resolve(this.#token));
    this.#connection = new Connection(options, currentToken);
    this.#catalog = new CatalogCache(this.#connection, options.storage);
  }

  /** Loads the token, and starts to send what an earlier launch left. It waits for no network. */
  static async open(options: Options): Promise<Client> {
    const token = await (options.tokenStorage ?? options.storage).getItem(TOKEN_KEY);
    const client = new Client(options, await SavedQueue.load(options.storage), token);
    for (const command of client.#queue.commands) {
      client
        .#inTurn(() => client.#finish(command))
        .then(
          () => options.onResumed?.(command),
          (error: Error) => options.onResumed?.(command, error),
        );
    }
    return client;
  }

  /** Stops retrying. Commands that have not been answered stay saved for the next launch. */
  close(): void {
    this.#connection.closed = true;
  }

  get hasToken(): boolean {
    return this.#token !== null;
  }

  /** The commands that have not been answered yet, oldest first. */
  get pending(): readonly QueuedCommand[] {
    return this.#queue.commands;
  }

  /** Reads this device's village, or makes one if the device has no token. */
  start(): Promise<Snapshot> {
    return this.#inTurn(() => {
      const signUp = { method: "POST", path: "/v1/players", body: "{}" };
      const isGuest = this.hasToken && !this.#options.oidcToken;
      return this.#ask<Snapshot>(isGuest ? READ_PLAYER : signUp, DEFAULT_ATTEMPTS);
    });
  }

  /** Reads the player. Call it when the app comes to the front. */
  refresh(attempts = DEFAULT_ATTEMPTS): Promise<Snapshot> {
    return this.#inTurn(() => this.#ask(READ_PLAYER, attempts));
  }

  /** Saves a command, and sends it after those before it, for as long as that takes. */
  async send<Name extends CommandName>(
    name: Name,
    body: CommandBody<Name>,
  ): Promise<FullReply<Name>> {
    const command = { key: randomKey(), path: `/v1/${name}`, body: JSON.stringify(body) };
    const saved = this.#queue.add(command);
    // Its failure is reported in the command's turn.
    saved.catch(() => {});
    return this.#inTurn(() => this.#finish<FullReply<Name>>(command, saved));
  }

  /** Sends up to 100 commands as one: all are applied, or none. A refusal has the `index`. */
  batch(commands: Step[]): Promise<FullReply<"batch">> {
    return this.send("batch", { commands });
  }

  /** Calls a route that is not a game command. It is not saved. A token in its reply is kept. */
  call<R extends Route>(route: R, ...[body]: Body<R> extends undefined ? [] : [Body<R>]) {
    const [method = "", path = ""] = route.split(" ");
    const request: Request = { method, path };
    if (body !== undefined) {
      request.body = JSON.stringify(body);
      request.headers = { "Idempotency-Key": randomKey() };
    }
    return this.#inTurn(() => this.#ask<Reply<R>>(request, DEFAULT_ATTEMPTS));
  }

  /** Sends any request at once, such as to `/dev/clock`, and takes nothing from its reply. */
  async request<T>(request: Request, attempts = DEFAULT_ATTEMPTS): Promise<T> {
    return (await this.#connection.exchange(request, attempts)).expect<T>();
  }

  /** The catalog that the latest reply names. Offline, it is the last one that was fetched. */
  catalog(): Promise<Catalog> {
    return this.#catalog.get(this.snapshot?.catalogVersion);
  }

  /**
   * Asks every two seconds until the store's payment has reached the server, and then reads the
   * player. Look at its `state`. Undefined means not yet: it will be credited when it arrives.
   */
  async waitForPurchase(transactionId: string, polls = 30): Promise<Bought | undefined> {
    const request = { method: "GET", path: "/v1/account/purchases" };
    for (let poll = 1; poll <= polls; poll++) {
      const { purchases } = await this.request<Reply<"GET /v1/account/purchases">>(request);
      const bought = purchases.find((purchase) => purchase.transactionId === transactionId);
      if (bought) {
        await this.refresh();
        return bought;
      }
      if (poll < polls) await this.#connection.wait(PURCHASE_POLL_MS);
    }
    return undefined;
  }

  /** Signs this device out, and forgets its token. */
  signOut(): Promise<void> {
    const headers = { "Idempotency-Key": randomKey() };
    return this.#leave({ method: "POST", path: "/v1/account/sign-out", body: "{}", headers });
  }

  /** Erases the village. On a device that was signed out, it is refused as `unauthorized`. */
  deleteVillage(): Promise<void> {
    return this.#leave({ method: "DELETE", path: "/v1/player" });
  }

  /** One call at a time, so that the latest reply is always the one to show. */
  #inTurn<T>(call: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(call);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  async #ask<T>(request: Request, attempts: number): Promise<T> {
    return this.#accept<T>(await this.#connection.exchange(request, attempts));
  }

  /** Keeps the token and the player that an answer brings, or throws its refusal. */
  async #accept<T>(answer: Answer): Promise<T> {
    if (answer.problem?.code === "unauthorized") {
      raise(() => this.#options.onSignedOut?.());
    }
    const reply = answer.expect<Partial<Snapshot> & { token?: string }>();
    const { now, version, catalogVersion, player, token } = reply;
    if (token) {
      this.#token = token;
      await this.#tokenStorage.setItem(TOKEN_KEY, token);
    }
    if (now !== undefined) this.clock.set(now);
    if (player) {
      const snapshot = { now, version, catalogVersion, player } as Snapshot;
      this.snapshot = snapshot;
      raise(() => this.#options.onPlayer?.(snapshot));
    }
    return reply as T;
  }

  /** Delivers a command, and takes it off the queue unless the client was closed first. */
  async #finish<T>(command: QueuedCommand, saved?: Promise<void>): Promise<T> {
    try {
      await saved;
      const reply = await this.#deliver<T>(command);
      await this.#queue.remove(command);
      return reply;
    } catch (error) {
      if (!(error instanceof Unreachable)) await this.#queue.remove(command);
      throw error;
    }
  }

  async #deliver<T>(command: QueuedCommand): Promise<T> {
    const sentBefore = command.since !== undefined;
    if (!sentBefore) await this.#stamp(command);
    for (;;) {
      const headers = { "Idempotency-Key": command.key, "Idempotency-Since": `${command.since}` };
      const request = { method: "POST", path: command.path, body: command.body, headers };
      const answer = await this.#connection.exchange(request, UNTIL_ANSWERED);
      const mayHaveLanded = sentBefore || answer.mayHaveLanded;
      const { status } = answer.attempt;

      // These three are given before the server looks for the key, or after it has forgotten.
      if (mayHaveLanded && [401, 403, 412].includes(status)) {
        await this.#ask(READ_PLAYER, UNTIL_ANSWERED).catch(() => {});
        throw new OutcomeUnknown(`${command.path} may have been applied`);
      }
      if (status !== 412) return this.#accept<T>(answer);

      // No copy of it has landed: only our version was out of date.
      await this.#ask(READ_PLAYER, UNTIL_ANSWERED);
      await this.#stamp(command);
    }
  }

  /** The version is noted now, not when the player acted: the commands before it have moved it. */
  async #stamp(command: QueuedCommand): Promise<void> {
    const held = this.snapshot ?? (await this.#ask<Snapshot>(READ_PLAYER, UNTIL_ANSWERED));
    await this.#queue.stamp(command, held.version);
  }

  /** For a request that ends this device's token, so that its repeat gets 401. */
  #leave(request: Request): Promise<void> {
    return this.#inTurn(async () => {
      // A later 401 can mean "done" only if the token worked just before.
      await this.#ask(READ_PLAYER, DEFAULT_ATTEMPTS).catch((error: unknown) => {
        if (!(error instanceof Refusal && error.code === "banned")) throw error;
      });
      const answer = await this.#connection.exchange(request, DEFAULT_ATTEMPTS);
      if (answer.problem?.code !== "unauthorized") answer.expect();
      this.#token = null;
      this.snapshot = undefined;
      await this.#tokenStorage.removeItem(TOKEN_KEY);
    });
  }

  get #tokenStorage(): Storage {
    return this.#options.tokenStorage ?? this.#options.storage;
  }
}
