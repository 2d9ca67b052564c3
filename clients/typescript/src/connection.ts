// One request, repeated until the server answers it.

import { Refusal, Unreachable } from "./errors.js";
import type { Problem } from "./schema.js";
import { raise, type Signals } from "./signals.js";

/** Waits through outages, maintenance, a required update and an expired OIDC token. */
export const UNTIL_ANSWERED = Infinity;
export const DEFAULT_ATTEMPTS = 8;

const TIMEOUT_MS = 10_000;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 5000;
/** Maintenance may end before its `Retry-After`. */
const LONGEST_WAIT_MS = 60_000;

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

interface Attempt {
  /** 0 when no whole reply came. */
  status: number;
  json?: unknown;
  headers?: Headers;
}

export class Answer {
  constructor(
    readonly attempt: Attempt,
    /** An earlier attempt went unanswered, so the server may have applied it. */
    readonly mayHaveLanded: boolean,
  ) {}

  get problem(): Problem | undefined {
    return problemOf(this.attempt);
  }

  /** The body of a success. Anything else is thrown. */
  expect<T>(): T {
    const { status, json } = this.attempt;
    if (status < 400) return json as T;
    const detail = (json as { message?: string } | undefined)?.message ?? `status ${status}`;
    throw new Refusal(this.problem ?? { status, code: "gateway", title: detail, detail });
  }
}

export class Connection {
  closed = false;
  #inMaintenance = false;
  readonly #options: ConnectionOptions;
  readonly #token: () => Promise<string | null>;

  constructor(options: ConnectionOptions, token: () => Promise<string | null>) {
    this.#options = options;
    this.#token = token;
  }

  async exchange(request: Request, attempts: number): Promise<Answer> {
    let mayHaveLanded = false;
    for (let count = 1; !this.closed; count++) {
      const attempt = await this.#attempt(request);
      this.#signal(request, attempt);
      const verdict = judge(attempt);
      if (verdict === "answered" || (verdict === "shut out" && attempts !== UNTIL_ANSWERED)) {
        return new Answer(attempt, mayHaveLanded);
      }
      mayHaveLanded ||= verdict === "lost";
      if (count >= attempts) break;
      await this.wait(pause(attempt, count));
    }
    throw new Unreachable(`${request.method} ${request.path} got no answer`);
  }

  wait(ms: number): Promise<unknown> {
    return this.#options.wait?.(ms) ?? new Promise((resolve) => setTimeout(resolve, ms));
  }

  async #attempt({ method, path, body, ...request }: Request): Promise<Attempt> {
    const { url, appVersion, fetch: send = fetch } = this.#options;
    const headers = new Headers(request.headers);
    if (body !== undefined) headers.set("Content-Type", "application/json");
    if (appVersion) headers.set("Maeul-Client", appVersion);

    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    try {
      const token = await this.#token();
      if (token && !headers.has("Authorization")) headers.set("Authorization", `Bearer ${token}`);
      const init = { method, headers, body, signal: timeout.signal };
      const response = await send(url.replace(/\/$/, "") + path, init);
      const json: unknown = response.status === 304 ? undefined : await response.json();
      return { status: response.status, json, headers: response.headers };
    } catch {
      return { status: 0 };
    } finally {
      clearTimeout(timer);
    }
  }

  #signal(request: Request, attempt: Attempt): void {
    const signals = this.#options;
    const problem = problemOf(attempt);
    const verdict = judge(attempt);
    raise(() => signals.onConnection?.(verdict !== "lost"));
    if (problem?.status === 426) raise(() => signals.onUpdateRequired?.(problem));

    // These two are served during maintenance too.
    const alwaysOpen = request.path === "/v1/status" || request.path === "/v1/catalog";
    if (problem && "maintenance" in problem) {
      this.#inMaintenance = true;
      raise(() => signals.onMaintenance?.(problem));
    } else if (this.#inMaintenance && verdict === "answered" && !alwaysOpen) {
      this.#inMaintenance = false;
      raise(() => signals.onMaintenance?.(undefined));
    }
  }
}

/** A gateway's or a proxy's own error has no `code`. */
function problemOf({ status, json }: Attempt): Problem | undefined {
  const problem = json as Problem | undefined;
  return status >= 400 && typeof problem?.code === "string" ? problem : undefined;
}

function judge(attempt: Attempt): "answered" | "throttled" | "shut out" | "lost" {
  const { status } = attempt;
  const problem = problemOf(attempt);
  if (status === 426 || (problem && "maintenance" in problem)) return "shut out";
  if (status === 0 || status >= 500) return "lost";
  if (status === 429) return "throttled";
  return status < 400 || problem ? "answered" : "shut out";
}

/** The jitter keeps clients that failed together from coming back together. */
function pause(attempt: Attempt, count: number): number {
  if (attempt.status === 426) return LONGEST_WAIT_MS;
  const asked = 1000 * Number(attempt.headers?.get("Retry-After")) || 0;
  const ceiling = Math.min(FIRST_BACKOFF_MS * 2 ** (count - 1), LONGEST_BACKOFF_MS);
  return Math.min(asked, LONGEST_WAIT_MS) + ceiling * (0.5 + Math.random() / 2);
}

/** 128 random bits. `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
