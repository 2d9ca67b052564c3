// What an app calls. docs/client-design.md has the states and invariants of the parts behind it.

import { Account, post } from "./account.js";
import { Ads, type AdTicket } from "./ads.js";
import { CatalogCache } from "./catalog.js";
import type { ServerClock } from "./clock.js";
import { Connection, DEFAULT_ATTEMPTS, PUBLIC_PATHS, randomKey } from "./connection.js";
import type { ConnectionOptions, Request } from "./connection.js";
import { Credentials, villageOf } from "./credentials.js";
import { Delivery } from "./delivery.js";
import { ownRefusal, Refusal, Unreachable } from "./errors.js";
import { Line } from "./line.js";
import { LocalRules, type Predictor } from "./local-rules.js";
import { Prediction } from "./prediction.js";
import { COUPON, type Outcome, Queue, type QueuedCommand } from "./queue.js";
import { withUpTo } from "./ranks.js";
import type { Catalog, IdentityRequest, Snapshot } from "./schema.js";
import { READ_PLAYER, Session, type SessionOptions } from "./session.js";
import { raise } from "./signals.js";
import type { Storage } from "./storage.js";
import { Store } from "./store.js";
import type {
  Body,
  Bought,
  CallRoute,
  CommandBody,
  CommandName,
  FullReply,
  Reply,
  Step,
} from "./types.js";

const PURCHASE_POLL_MS = 2000;

export interface Options extends ConnectionOptions, SessionOptions {
  /** For the queue, the last player and the catalog. The client that opened it last has it. */
  storage: Storage;
  /** For the tokens, which belong in the Keychain or Keystore. By default it is `storage`. */
  tokenStorage?: Storage;
  /** From `loadPredictor`. With it, `snapshot` shows each tap at once. */
  predictor?: Predictor;
}

export class Client {
  readonly #options: Options;
  readonly #connection: Connection;
  readonly #store: Store;
  readonly #credentials: Credentials;
  readonly #session: Session;
  readonly #queue: Queue;
  readonly #rules: LocalRules;
  readonly #prediction: Prediction;
  readonly #catalog: CatalogCache;
  readonly #delivery: Delivery;
  readonly #line: Line;
  readonly #account: Account;
  readonly #ads: Ads;
  #closing: Promise<void> | undefined;
  #isAnnouncing = false;
  readonly #flushIfHidden = () => {
    if (document.hidden) this.flush();
  };

  private constructor(options: Options) {
    const { storage, tokenStorage = storage } = options;
    this.#options = options;
    const store = (this.#store = new Store(storage, tokenStorage, () => {
      void this.close();
      raise(() => options.onReplaced?.());
    }));
    const rules = (this.#rules = new LocalRules(store, (reason) => this.#stopPredicting(reason)));
    const connection = (this.#connection = new Connection(options, rules));
    const credentials = (this.#credentials = new Credentials(store));
    const queue = (this.#queue = new Queue(
      store,
      (error) => raise(() => options.onStorageError?.(error)),
      () => rules.isRunning && this.#announce(),
    ));
    const session = (this.#session = new Session(
      options,
      store,
      credentials,
      (village) => this.#bind(village),
      (snapshot) =>
        rules.isRunning ? this.#announce() : raise(() => options.onPlayer?.(snapshot)),
    ));
    this.#prediction = new Prediction(rules, session, queue);
    this.#catalog = new CatalogCache(connection, store);
    this.#delivery = new Delivery(connection, session, queue, rules);
    this.#line = new Line(connection, store, queue, this.#delivery);
    this.#account = new Account(connection, credentials, session, this.#delivery, this.#line);
    this.#ads = new Ads(connection, this.#catalog, () => this.refresh());
  }

  /** Loads the last player, and starts to send what an earlier launch left. It needs no network. */
  static async open(options: Options): Promise<Client> {
    const client = new Client(options);
    await client.#load();
    return client;
  }

  /**
   * Stops sending, and ignores late replies. Commands that have not ended stay saved for the next
   * launch. It resolves when the last write to storage has ended.
   */
  close(): Promise<void> {
    this.#connection.close();
    page()?.removeEventListener("visibilitychange", this.#flushIfHidden);
    return (this.#closing ??= this.#store.close().then(() => this.#delivery.abandon()));
  }

  get clock(): ServerClock {
    return this.#session.clock;
  }

  /** The player to show: `confirmed`, or with a predictor as of now and after `pending`. */
  get snapshot(): Snapshot | undefined {
    return this.#prediction.snapshot;
  }

  /** The player, as of the latest reply in this launch or an earlier one. */
  get confirmed(): Snapshot | undefined {
    return this.#session.confirmed;
  }

  /** Whether there is a predictor that has not stopped. */
  get isPredicting(): boolean {
    return this.#rules.isRunning;
  }

  get hasToken(): boolean {
    return this.#credentials.token !== null;
  }

  /** The ids of the villages that this device has left, and still has a token for. Newest first. */
  get otherVillages(): string[] {
    return this.#credentials.others.map(villageOf);
  }

  /** The commands that have not ended yet, oldest first. */
  get pending(): readonly Readonly<QueuedCommand>[] {
    return this.#queue.entries.map(({ command }) => command);
  }

  /** Why the latest attempt did not reach the server, if it did not. */
  get lastError(): unknown {
    return this.#connection.lastError;
  }

  /** Reads this device's village, or makes one if the device has had none. */
  start(): Promise<Snapshot> {
    return this.#account.start();
  }

  /** Makes a new village, as after `onSignedOut`. The old one goes to `otherVillages`. */
  startOver(): Promise<Snapshot> {
    return this.#account.startOver();
  }

  /** Reads the player. Call it when the app comes to the front. */
  refresh(attempts = DEFAULT_ATTEMPTS): Promise<Snapshot> {
    return this.#account.call(READ_PLAYER, attempts);
  }

  /** Saves a command, and sends it with whatever else is waiting, for as long as that takes. */
  send<Name extends CommandName>(name: Name, body: CommandBody<Name>): Promise<FullReply<Name>> {
    return this.#enqueue(`/v1/${name}`, body as object);
  }

  /** It is saved and sent as a command is, so it is redeemed once. Its gift arrives as mail. */
  redeemCoupon(code: string): Promise<Snapshot & Reply<"POST /v1/coupons/redeem">> {
    return this.#enqueue(COUPON, { code });
  }

  /** Sends the commands that wait for further taps. Call it as the app goes to the background. */
  flush(): void {
    this.#line.release();
  }

  /** Sends up to 100 commands as one: all are applied, or none. A refusal has the `index`. */
  batch(commands: Step[]): Promise<FullReply<"batch">> {
    return this.send("batch", { commands });
  }

  /**
   * Gives up on one of `pending`. Its call is refused as `cancelled`, unless it has been sent: then
   * it ends in its reply if that is on its way, and otherwise in `OutcomeUnknown`.
   */
  cancel({ key }: Pick<QueuedCommand, "key">): void {
    const entry = this.#queue.entries.find(({ command }) => command.key === key);
    if (!entry || this.#connection.closed) return;
    entry.cancelled = true;
    void this.#delivery.endCancelled();
    this.#line.hurry();
  }

  /** Calls a route that is not a game command. It is not saved. A token in its reply is kept. */
  async call<R extends CallRoute>(route: R, ...[body]: Body<R> extends undefined ? [] : [Body<R>]) {
    const [method = "", path = ""] = route.split(" ");
    const request = body === undefined ? { method, path } : post(path, body as object);
    if (!PUBLIC_PATHS.includes(path)) return this.#account.call<Reply<R>>(request);
    return this.#session.accept<Reply<R>>(await this.#connection.exchange(request));
  }

  /** Sends any request at once, such as to `/dev/clock`, and takes nothing from its reply. */
  async request<T>(request: Request, attempts = DEFAULT_ATTEMPTS): Promise<T> {
    const bearer = () => this.#session.anyBearer();
    return (await this.#connection.exchange(request, bearer, attempts)).expect<T>();
  }

  /** The catalog that the latest reply names. Offline, it is the last one that was fetched. */
  catalog(): Promise<Catalog> {
    return this.#catalog.get(this.confirmed?.catalogVersion);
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

  /** Call it before showing a rewarded ad. Undefined means that this placement would pay nothing. */
  prepareAd(adId: string): Promise<AdTicket | undefined> {
    return this.#ads.prepare(adId);
  }

  /**
   * Reads the player every second until the ad's reward is in `snapshot`. False means not yet: it
   * will be paid if its callback arrives.
   */
  waitForAd(ticket: AdTicket, polls = 30): Promise<boolean> {
    return this.#ads.wait(ticket, polls);
  }

  /** After `identity_taken`: links the identity here. Its old village goes to `otherVillages`. */
  keepVillage(identity: IdentityRequest): Promise<Reply<"POST /v1/account/link">> {
    return this.#account.keepVillage(identity);
  }

  /** Goes back to one of `otherVillages`. The present one takes its place there. */
  switchVillage(id: string): Promise<Snapshot> {
    return this.#account.switchVillage(id);
  }

  /** Drops the token of one of `otherVillages`, which may be the only way into it. */
  forgetVillage(id: string): Promise<void> {
    return this.#account.forgetVillage(id);
  }

  /** Signs this device out, and forgets its token. */
  signOut(): Promise<void> {
    return this.#account.leave(post("/v1/account/sign-out", {}), { changesVillage: true });
  }

  /** Erases the village. Repeating it finishes it. A signed-out device gets `unauthorized`. */
  deleteVillage(): Promise<void> {
    return this.#account.leave({ method: "DELETE", path: "/v1/player" }, {});
  }

  #enqueue<T>(path: string, body: object): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#connection.closed) throw ownRefusal("closed");
      const command = {
        key: randomKey(),
        path,
        body: JSON.stringify(this.#capped(path, { ...body })),
        village: this.#session.village,
        catalogVersion: this.#catalog.versionSeen(this.confirmed?.catalogVersion),
      };
      const verdict = this.#prediction.judge(command);
      if (verdict.is === "refused") throw new Refusal(verdict.problem);
      const isShown = verdict.is === "applied";
      const report = (outcome: Outcome) => {
        if (isShown && outcome instanceof Refusal && outcome.problem.status !== 0) {
          raise(() => this.#options.onRolledBack?.(command, outcome));
        }
        return outcome instanceof Error ? reject(outcome) : resolve(outcome as T);
      };
      const canWait = isShown && verdict.canWait;
      this.#line.add({ command, report, canWait, turn: this.#line.nextTurn() });
      if (isShown) this.#announce();
    });
  }

  #capped(path: string, body: object): object {
    const { confirmed, village } = this.#session;
    if (!confirmed) return body;
    return withUpTo(path, body, {
      confirmed: confirmed.player,
      shown: () => this.snapshot?.player,
      waiting: this.pending.filter((command) => command.village === village),
    });
  }

  async #load(): Promise<void> {
    const { predictor } = this.#options;
    if (predictor) await this.#rules.start(predictor);
    await this.#session.load((state) => this.#rules.canRead(state));
    const resume = (command: QueuedCommand) => (outcome: Outcome) => {
      if (outcome instanceof Unreachable) return;
      const [error, reply] =
        outcome instanceof Error ? [outcome] : [undefined, outcome as Snapshot];
      raise(() => this.#options.onResumed?.(command, error, reply));
    };
    const commands = await this.#queue.load();
    this.#queue.entries = commands.map((command) => ({
      command,
      turn: 0,
      report: resume(command),
    }));
    // A guest is known at once. A JWT may take the network, so it is not waited for.
    void this.#session.identify();
    // This write takes the storage over from any other client.
    await this.#queue.save();
    if (predictor) page()?.addEventListener("visibilitychange", this.#flushIfHidden);
    // No command ends before the app has its client.
    if (commands.length > 0) setTimeout(() => this.#line.wake());
  }

  /** Changes that come together reach `onPlayer` as one. */
  #announce(): void {
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    raise(() => {
      this.#isAnnouncing = false;
      const { snapshot } = this;
      if (snapshot) this.#options.onPlayer?.(snapshot);
    });
  }

  #stopPredicting(reason: Error): void {
    raise(() => this.#options.onPredictionStopped?.(reason));
    this.#announce();
    if (this.#queue.entries.length > 0) this.#line.release();
  }

  /** Commands that were made before the village was known are for the first that this launch has. */
  #bind(village: string): void {
    for (const { command, turn } of this.#queue.entries) {
      if (command.village === undefined || (command.village === null && turn > 0)) {
        command.village = village;
      }
    }
  }
}

/** Node and React Native have none. */
function page(): Document | undefined {
  return typeof document === "undefined" ? undefined : document;
}
