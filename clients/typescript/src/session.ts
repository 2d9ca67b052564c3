// Whose village this is, and the last state of it that the server has confirmed.

import type { Answer } from "./answer.js";
import { ServerClock } from "./clock.js";
import type { Request } from "./connection.js";
import { type Credentials, villageOf } from "./credentials.js";
import { Refusal } from "./errors.js";
import type { Snapshot } from "./schema.js";
import { raise, type Signals } from "./signals.js";
import type { Store } from "./store.js";

export const READ_PLAYER: Request = { method: "GET", path: "/v1/player" };

export interface SessionOptions extends Signals {
  /** Under OIDC sign-in, gives a current JWT. It is asked before every attempt. */
  oidcToken?: () => Promise<string>;
}

interface SavedPlayer {
  village: string | null;
  snapshot: Snapshot;
  /** The same player, for the predictor. */
  state?: string;
  deviceTime: number;
  /** The route of a sign-out or a deletion that was sent after this reply, and is unanswered. */
  leaving?: string;
}

export class Session {
  readonly clock = new ServerClock();
  /** The id of the player that requests are made for. */
  village: string | null = null;
  /** From the latest reply, which may have come in an earlier launch. */
  confirmed: Snapshot | undefined;
  /** The version for a new request's `Idempotency-Since`. Undefined until it is read again. */
  version: number | undefined;
  /** What the storage knew when it was opened. */
  atLaunch: { village: string | null; version: number } | undefined;
  #saved: SavedPlayer | undefined;
  #hadVillage = false;
  #started = false;

  constructor(
    private readonly options: SessionOptions,
    private readonly store: Store,
    private readonly credentials: Credentials,
    private readonly onFirstVillage: (village: string) => void,
    private readonly onConfirmed: (snapshot: Snapshot) => void,
  ) {}

  /** `confirmed`, for the predictor. */
  get state(): string | undefined {
    return this.confirmed && this.#saved?.state;
  }

  get usesOidc(): boolean {
    return this.options.oidcToken !== undefined;
  }

  /** This device has had a village, and did not leave it, but its token is gone. */
  get hasLostToken(): boolean {
    if (this.usesOidc || this.credentials.token) return false;
    return this.credentials.isDamaged || Boolean(this.#saved?.village);
  }

  get leaving(): string | undefined {
    return this.#saved?.village === this.village ? this.#saved.leaving : undefined;
  }

  /** It is saved with the player, so the next reply that shows the token to work ends it. */
  async setLeaving(path: string | undefined): Promise<void> {
    if (this.#saved?.village !== this.village) return;
    this.#saved.leaving = path;
    await this.store.writeCache("maeul.player", this.#saved);
  }

  /** Tells the app of a lost token, as the server would of a dead one. */
  reportLostToken(): Refusal {
    raise(() => this.options.onSignedOut?.());
    const detail = `the token of village ${this.#saved?.village ?? "(unknown)"} is gone from storage`;
    return new Refusal({ status: 0, code: "unauthorized", title: detail, detail });
  }

  async load(canRead: (state: string) => boolean): Promise<void> {
    await this.credentials.load();
    const saved = await this.store.readCache<Partial<SavedPlayer> | null>("maeul.player");
    if (saved?.snapshot?.player && saved.deviceTime) {
      this.#saved = saved as SavedPlayer;
      if (saved.state !== undefined && !canRead(saved.state)) delete saved.state;
      this.atLaunch = { village: this.#saved.village, version: saved.snapshot.version };
      this.clock.set(saved.snapshot.now, saved.deviceTime);
    }
  }

  /** Finds out whose launch this is. If no JWT can be had, as when offline, it is the last user's. */
  async identify(): Promise<void> {
    try {
      await this.bearer();
    } catch {
      this.#enter(this.village ?? this.#saved?.village ?? null);
    }
  }

  /** Not while the client opens, as the app's listener may need the client. */
  showSaved(): void {
    this.#started = true;
    if (this.confirmed && this.version === undefined) this.#show(this.confirmed);
  }

  /** The token for a request, whoever it belongs to. */
  async anyBearer(): Promise<string | null> {
    return this.options.oidcToken ? this.options.oidcToken() : this.credentials.token;
  }

  /** The token for a request. The session moves to the village that it opens. */
  async bearer(): Promise<string | null> {
    if (!this.options.oidcToken) return this.followToken();
    const jwt = await this.options.oidcToken();
    this.#enter(subjectOf(jwt));
    return jwt;
  }

  /** Moves to the village of the guest's token. */
  followToken(): string | null {
    const { token } = this.credentials;
    this.#enter(token && villageOf(token));
    return token;
  }

  /** Takes the time and the player that an answer brings, or throws its refusal. */
  accept<T>(answer: Answer): T {
    if (answer.problem?.code === "unauthorized") raise(() => this.options.onSignedOut?.());
    const reply = answer.expect<Partial<Snapshot>>();
    const { now, version, catalogVersion, player } = reply;
    if (now !== undefined) this.clock.set(now);
    if (player) {
      const snapshot = { now, version, catalogVersion, player } as Snapshot;
      // An export has only the whole player.
      const isSame = version === this.version && catalogVersion === this.confirmed?.catalogVersion;
      const state = answer.state ?? (isSame ? this.state : undefined);
      this.version = version;
      this.#saved = { village: this.village, snapshot, state, deviceTime: Date.now() };
      void this.store.writeCache("maeul.player", this.#saved);
      this.#show(snapshot);
    }
    return reply as T;
  }

  /** After a sign-out or a deletion, nothing of the village stays on the device. */
  async leave(): Promise<void> {
    this.#saved = undefined;
    this.#enter(null);
    await this.store.writeCache("maeul.player", undefined);
  }

  #enter(village: string | null): void {
    if (village === this.village) return;
    this.village = village;
    this.confirmed = undefined;
    this.version = undefined;
    if (village === null) return;
    if (!this.#hadVillage) this.onFirstVillage(village);
    this.#hadVillage = true;
    if (this.#saved?.village === village) this.confirmed = this.#saved.snapshot;
    if (this.#started) this.showSaved();
  }

  #show(snapshot: Snapshot): void {
    this.confirmed = snapshot;
    this.onConfirmed(snapshot);
  }
}

/** Under OIDC, the player's id is the JWT's `sub`. */
function subjectOf(jwt: string): string {
  try {
    const bytes = atob((jwt.split(".")[1] ?? "").replace(/-/g, "+").replace(/_/g, "/"));
    const { sub } = JSON.parse(decodeURIComponent(escape(bytes))) as { sub?: unknown };
    if (typeof sub === "string") return sub;
  } catch {
    // The error below names the cause, and does not quote the token.
  }
  throw new TypeError("oidcToken must give a JWT that has a sub");
}
