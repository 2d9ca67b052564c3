// Attempts at a request, and the pauses between them.

import { Answer, callUnknown } from "./answer.js";
import { NotSent, Refusal, Unreachable } from "./errors.js";
import type { LocalRules } from "./local-rules.js";
import { raise, type Signals } from "./signals.js";

export const DEFAULT_ATTEMPTS = 8;
/** These need no token, and are served during maintenance too. */
export const PUBLIC_PATHS = ["/v1/status", "/v1/catalog"];

/** Its `state` is another thing than the predictor's. */
const EXPORT = "/v1/account/export";
const TIMEOUT_MS = 10_000;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 5000;
/** Maintenance may end before its `Retry-After`. */
const LONGEST_WAIT_MS = 60_000;
/** How Node says that it made no connection. Browsers and React Native give no cause. */
const NO_CONNECTION = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];
/** Every other success under `/v1` has the player or the catalog's version. */
const REPLY_FIELDS: Record<string, string[]> = {
  "DELETE /v1/player": ["deletedAt"],
  "GET /v1/account/devices": ["devices"],
  "GET /v1/account/purchases": ["purchases"],
  "POST /v1/coupons/form": ["result"],
};

export interface ConnectionOptions extends Signals {
  /** Such as `https://abc123.execute-api.ap-northeast-2.amazonaws.com`. */
  url: string;
  /** `platform/version`, such as `ios/1.2.0`, for the server's minimum version. */
  appVersion?: string;
  /** In place of the global `fetch`. */
  fetch?: typeof fetch;
  /** In place of a timer, between attempts. */
  wait?: (ms: number) => Promise<unknown>;
}

export interface Request {
  method: string;
  path: string;
  body?: string;
  headers?: Record<string, string>;
}

/** Gives the token for an attempt. If it fails, nothing is sent, and a `Refusal` ends the call. */
export type Bearer = () => string | null | Promise<string | null>;

export class Connection {
  /** Whether the latest attempt reached the server. */
  reachable = false;
  /** Why it did not. */
  lastError: unknown;
  #closed = false;
  #inMaintenance = false;
  readonly #options: ConnectionOptions;
  readonly #pauses = new Set<() => void>();

  constructor(
    options: ConnectionOptions,
    private readonly rules: LocalRules,
  ) {
    this.#options = options;
  }

  get closed(): boolean {
    return this.#closed;
  }

  close(): void {
    this.#closed = true;
    for (const end of this.#pauses) end();
  }

  /** Repeats a request until it is answered or shut out. */
  async exchange(request: Request, bearer?: Bearer, attempts = DEFAULT_ATTEMPTS): Promise<Answer> {
    const what = `${request.method} ${request.path}`;
    let inDoubt = false;
    for (let count = 1; ; count++) {
      const answer = await this.attempt(request, bearer).catch((error: unknown) => {
        throw inDoubt && error instanceof Refusal ? callUnknown(error) : error;
      });
      answer.inDoubt = inDoubt;
      // A refusal would say that nothing has changed.
      if (answer.verdict === "shut out" && inDoubt) throw this.unreachable(what, answer.refusal);
      if (answer.verdict === "answered" || answer.verdict === "shut out") return answer;
      inDoubt ||= answer.verdict === "lost" && request.method !== "GET";
      if (count >= attempts) throw this.unreachable(what);
      await this.wait(backOff(count, answer));
    }
  }

  /** It throws if the client is closed meanwhile, so that a late reply changes nothing. */
  async attempt(request: Request, bearer?: Bearer): Promise<Answer> {
    let answer = Answer.notSent();
    let error: unknown;
    try {
      const headers = this.#headersOf(request, await bearer?.());
      if (!this.#closed) {
        answer = new Answer(0);
        answer = await this.#fetch(request, headers);
      }
    } catch (thrown) {
      if (thrown instanceof Refusal) throw thrown;
      error = thrown;
      if (neverLeft(thrown)) answer = Answer.notSent();
    }
    this.requireOpen();
    this.#note(request, answer, error);
    return answer;
  }

  requireOpen(): void {
    if (this.#closed) throw new Unreachable("the client is closed");
  }

  unreachable(what: string, cause = this.lastError): Unreachable {
    const why = cause instanceof Error ? `: ${cause.message}` : "";
    return new Unreachable(`${what} got no answer${why}`, { cause });
  }

  /** Ends early when the client closes, or when the function given to `onStart` is called. */
  wait(ms: number, onStart?: (end: () => void) => void): Promise<void> {
    return new Promise((resolve) => {
      if (this.#closed) return resolve();
      const end = () => {
        clearTimeout(timer);
        this.#pauses.delete(end);
        resolve();
      };
      const timer = this.#options.wait ? undefined : setTimeout(end, ms);
      this.#pauses.add(end);
      onStart?.(end);
      this.#options.wait?.(ms).then(end, end);
    });
  }

  #headersOf(request: Request, token: string | null | undefined): Headers {
    const headers = new Headers(request.headers);
    if (request.body !== undefined) headers.set("Content-Type", "application/json");
    if (this.#options.appVersion) headers.set("Maeul-Client", this.#options.appVersion);
    if (token && !headers.has("Authorization")) headers.set("Authorization", `Bearer ${token}`);
    return headers;
  }

  async #fetch(request: Request, headers: Headers): Promise<Answer> {
    const { method, path, body } = request;
    const { url, fetch: send = fetch } = this.#options;
    const preference = mayBringState(request, headers) ? this.rules.preference : undefined;
    if (preference) headers.set("Prefer", preference);
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    try {
      const init = { method, headers, body, signal: timeout.signal };
      const response = await send(url.replace(/\/$/, "") + path, init);
      const json: unknown = await response.json().catch((error: unknown) => {
        // A 304 has no body, and a firewall's error may be a web page.
        if (response.status !== 304 && response.status < 400) throw error;
      });
      // The attempt then counts as unanswered, and its repeat brings the whole player.
      if (preference && response.status < 400 && !this.rules.render(json ?? {})) {
        throw new Error("the predictor cannot read the reply");
      }
      const isRevalidated = response.status === 304 && headers.has("If-None-Match");
      if (response.status < 400 && !isRevalidated && !isReplyTo(request, json)) {
        throw new Error("the reply is not the server's");
      }
      const answer = new Answer(response.status, json, response.headers);
      if (preference) answer.state = (json as { state?: string } | undefined)?.state;
      return answer;
    } finally {
      clearTimeout(timer);
    }
  }

  #note(request: Request, answer: Answer, error: unknown): void {
    const signals = this.#options;
    const { problem, verdict } = answer;
    const reachable = verdict !== "lost" && verdict !== "not sent";
    this.reachable = reachable;
    this.lastError = reachable ? undefined : (error ?? new Error(answer.refusal.message));
    raise(() => signals.onConnection?.(reachable));
    if (problem?.status === 426) raise(() => signals.onUpdateRequired?.(problem));

    const needsOpenGame = !PUBLIC_PATHS.includes(request.path);
    if (answer.isMaintenance) {
      this.#inMaintenance = true;
      raise(() => signals.onMaintenance?.(problem));
    } else if (this.#inMaintenance && verdict === "answered" && needsOpenGame) {
      this.#inMaintenance = false;
      raise(() => signals.onMaintenance?.(undefined));
    }
  }
}

function mayBringState({ method, path }: Request, headers: Headers): boolean {
  const hasNone = [...PUBLIC_PATHS, EXPORT].includes(path) || method === "DELETE";
  return path.startsWith("/v1/") && !hasNone && !headers.has("Prefer");
}

/** A captive portal may answer 200 too, even in JSON. */
function isReplyTo({ method, path }: Request, json: unknown): boolean {
  if (!path.startsWith("/v1/")) return true;
  const fields = REPLY_FIELDS[`${method} ${path.split("?")[0]}`] ?? ["player", "catalogVersion"];
  return fields.some((field) => (json as Record<string, unknown> | null)?.[field] != null);
}

function neverLeft(error: unknown): boolean {
  const cause = (error as { cause?: { code?: string; syscall?: string } } | undefined)?.cause;
  const noConnection = cause?.syscall === "connect" || NO_CONNECTION.includes(cause?.code ?? "");
  return noConnection || error instanceof NotSent;
}

/** The pause after so many failures. The jitter keeps clients from coming back together. */
export function backOff(failures: number, answer?: Answer): number {
  if (answer?.status === 426) return LONGEST_WAIT_MS;
  const asked = 1000 * Number(answer?.headers?.get("Retry-After")) || 0;
  const ceiling = Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), LONGEST_BACKOFF_MS);
  return Math.min(asked, LONGEST_WAIT_MS) + ceiling * (0.5 + Math.random() / 2);
}

/** 128 random bits. `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
