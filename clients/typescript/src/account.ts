// The calls that are not game commands, and above all those that give or end a token.

import type { Answer } from "./answer.js";
import { type Connection, DEFAULT_ATTEMPTS, randomKey, type Request } from "./connection.js";
import { type Credentials, villageOf } from "./credentials.js";
import type { Delivery } from "./delivery.js";
import { ownRefusal, Refusal } from "./errors.js";
import type { CallOptions, Line } from "./line.js";
import type { IdentityRequest, Snapshot } from "./schema.js";
import { READ_PLAYER, type Session } from "./session.js";

/** So that all tokens fit the 2 KB that some keystores allow. */
export const MAX_OTHER_VILLAGES = 20;

const SIGN_UP: Request = { method: "POST", path: "/v1/players", body: "{}" };
const REDEEM = "/v1/account/redeem";
const SIGN_IN = "/v1/account/sign-in";

type WithToken = Snapshot & { token: string };
type Ask = (request: Request) => Promise<Answer>;

export class Account {
  constructor(
    private readonly connection: Connection,
    private readonly credentials: Credentials,
    private readonly session: Session,
    private readonly delivery: Delivery,
    private readonly line: Line,
  ) {}

  start(): Promise<Snapshot> {
    this.session.showSaved();
    return this.line.call(async () => {
      if (this.session.usesOidc) return this.#ask(SIGN_UP);
      if (!this.credentials.token) await this.credentials.load();
      if (this.session.hasLostToken) throw this.session.reportLostToken();
      return this.credentials.token ? this.#ask(READ_PLAYER) : this.#signUp();
    });
  }

  startOver(): Promise<Snapshot> {
    if (!this.session.hasLostToken) return this.call(SIGN_UP);
    return this.line.call(() => this.#signUp(), { changesVillage: true });
  }

  call<T>(request: Request, attempts = DEFAULT_ATTEMPTS): Promise<T> {
    const givesToken = [SIGN_UP.path, REDEEM, SIGN_IN].includes(request.path);
    if (givesToken && !this.session.usesOidc) return this.#signIn(request);
    if (request.method === "GET" || givesToken) {
      return this.line.call(() => this.#ask<T>(request, attempts), { attempts });
    }
    return this.#inThisVillage(async (ask) => this.session.accept<T>(await ask(request)));
  }

  /** Moves an identity here from the village that has it. Repeating it finishes it. */
  keepVillage<T>(identity: IdentityRequest): Promise<T> {
    return this.#inThisVillage(async (ask) => {
      const link = () => ask(post("/v1/account/link", identity));
      const first = await link();
      if (first.problem?.code !== "identity_taken") return this.session.accept<T>(first);

      await this.#makeRoom();
      const signedIn = await this.connection.exchange(post(SIGN_IN, identity));
      const { token } = signedIn.expect<WithToken>();
      // Once it is unlinked, this token may be the only way into the other village.
      await this.credentials.keep(token);
      const unlink = post("/v1/account/unlink", { provider: identity.provider });
      (await this.connection.exchange(unlink, () => token)).expect();
      try {
        return this.session.accept<T>(await link());
      } catch (error) {
        // The other village has lost the identity, so this is an interruption and no refusal.
        throw error instanceof Refusal ? this.connection.unreachable("the link", error) : error;
      }
    });
  }

  switchVillage(village: string): Promise<Snapshot> {
    const move = async () => {
      const token = this.#tokenOf(village);
      return this.#adopt<Snapshot>(token, await this.connection.exchange(READ_PLAYER, () => token));
    };
    return this.line.call(move, { changesVillage: true });
  }

  forgetVillage(village: string): Promise<void> {
    return this.line.call(() => this.credentials.forget(this.#tokenOf(village)), { attempts: 1 });
  }

  /** For a request that ends this device's token, so that its repeat gets 401. */
  leave(request: Request, options: CallOptions): Promise<void> {
    return this.#inThisVillage(async (ask) => {
      // A later 401 can mean "done" only if the token worked just before.
      const check = await ask(READ_PLAYER);
      const isDone =
        check.problem?.code === "unauthorized" && this.session.leaving === request.path;
      if (!isDone) {
        if (check.problem?.code !== "banned") this.session.accept(check);
        await this.session.setLeaving(request.path);
        const answer = await ask(request);
        if (answer.status >= 400 && answer.problem?.code !== "unauthorized") {
          await this.session.setLeaving(undefined);
          answer.expect();
        }
      }

      // The player goes first, as a player with no token would mean that the token was lost.
      await this.session.leave();
      const { token } = this.credentials;
      // If a dead token stays saved, the next launch is merely told that it is signed out.
      if (token) await this.credentials.forget(token).catch(() => {});
      // Under OIDC the next village has the same id, so the id alone would not keep them from it.
      await this.delivery.refuseAll();
    }, options);
  }

  /** Clients that share their tokens, and sign up at once, end in the same village. */
  async #signUp(): Promise<Snapshot> {
    const answer = await this.connection.exchange(SIGN_UP);
    const { token } = answer.expect<WithToken>();
    await this.credentials.useUnlessTaken(token);
    const isOurs = this.session.followToken() === token;
    return isOurs ? this.session.accept<Snapshot>(answer) : this.#ask(READ_PLAYER);
  }

  #signIn<T>(request: Request): Promise<T> {
    const signIn = async () => {
      await this.#makeRoom();
      const key = request.path === REDEEM ? await this.credentials.redeemKey() : randomKey();
      const keyed = { ...request, headers: { "Idempotency-Key": key } };
      const answer = await this.connection.exchange(keyed);
      return this.#adopt<T>(answer.expect<WithToken>().token, answer);
    };
    return this.line.call(signIn, { changesVillage: true });
  }

  /** The village is shown only when its token is safe. */
  async #adopt<T>(token: string, answer: Answer): Promise<T> {
    answer.expect();
    await this.credentials.use(token);
    this.session.followToken();
    return this.session.accept<T>(answer);
  }

  /** At the limit, the tokens that are dead, or whose village was never written to, can go. */
  async #makeRoom(): Promise<void> {
    if (this.credentials.others.length < MAX_OTHER_VILLAGES) return;
    for (const token of this.credentials.others) {
      const read = await this.connection.exchange(READ_PLAYER, () => token);
      const isUntouched = (read.json as Snapshot | undefined)?.version === 1;
      if (isUntouched || read.problem?.code === "unauthorized")
        await this.credentials.forget(token);
    }
    if (this.credentials.others.length < MAX_OTHER_VILLAGES) return;
    const detail = `this device keeps ${MAX_OTHER_VILLAGES} other villages; forget one first`;
    throw new Refusal({ status: 0, code: "too_many_villages", title: detail, detail });
  }

  #tokenOf(village: string): string {
    const token = this.credentials.others.find((token) => villageOf(token) === village);
    if (!token) throw new RangeError(`${village} is not one of otherVillages`);
    return token;
  }

  async #ask<T>(request: Request, attempts = DEFAULT_ATTEMPTS): Promise<T> {
    const bearer = () => this.session.bearer();
    return this.session.accept<T>(await this.connection.exchange(request, bearer, attempts));
  }

  /** A change is for the village that was shown when it was asked for, as a command is. */
  #inThisVillage<T>(work: (ask: Ask) => Promise<T>, options?: CallOptions): Promise<T> {
    let village = this.session.village;
    const bearer = async () => {
      const token = await this.session.bearer();
      village ??= this.session.village;
      if (village !== this.session.village) throw ownRefusal("village_changed");
      return token;
    };
    return this.line.call(
      () => work((request) => this.connection.exchange(request, bearer)),
      options,
    );
  }
}

export function post(path: string, body: object): Request {
  const headers = { "Idempotency-Key": randomKey() };
  return { method: "POST", path, body: JSON.stringify(body), headers };
}
