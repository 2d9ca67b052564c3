// What one attempt at a request brought, and what that proves.

import { OutcomeUnknown, Refusal } from "./errors.js";
import type { Problem } from "./schema.js";

/**
 * Only after `lost` may the server have applied a request without saying so. `shut out` is by
 * maintenance, a required update, or something that stands before the server.
 */
export type Verdict = "answered" | "throttled" | "shut out" | "not sent" | "lost";

export class Answer {
  readonly verdict: Verdict;
  /** The server's own error. A gateway's or a proxy's has no `code`. */
  readonly problem: Problem | undefined;
  /** An earlier attempt at this call may have been applied. */
  inDoubt = false;
  /** The predictor's state, from which its `player` was rendered. */
  state: string | undefined;

  /** `status` is 0 when no whole reply came. */
  constructor(
    readonly status: number,
    readonly json?: unknown,
    readonly headers?: Headers,
    wasSent = true,
  ) {
    const problem = json as Problem | undefined;
    const isProblem = typeof problem?.code === "string" && problem.status === status;
    this.problem = status >= 400 && isProblem ? problem : undefined;
    this.verdict = wasSent ? this.#judge() : "not sent";
  }

  static notSent(): Answer {
    return new Answer(0, undefined, undefined, false);
  }

  get isMaintenance(): boolean {
    return this.problem !== undefined && "maintenance" in this.problem;
  }

  get refusal(): Refusal {
    const { status, json } = this;
    const detail = (json as { message?: string } | undefined)?.message ?? `status ${status}`;
    return new Refusal(this.problem ?? { status, code: "gateway", title: detail, detail });
  }

  /** The body of a success. Anything else is thrown. */
  expect<T>(): T {
    if (this.status < 400) return this.json as T;
    // The server gives these before it looks for the earlier attempt's receipt.
    const isLockedOut = ["unauthorized", "banned"].includes(this.problem?.code ?? "");
    throw this.inDoubt && isLockedOut ? callUnknown(this.refusal) : this.refusal;
  }

  #judge(): Verdict {
    const { status } = this;
    if (status === 426 || this.isMaintenance) return "shut out";
    if (status === 0 || status >= 500) return "lost";
    if (status === 429) return "throttled";
    return status < 400 || this.problem ? "answered" : "shut out";
  }
}

export function callUnknown(cause: Refusal): OutcomeUnknown {
  return new OutcomeUnknown(`it may have been applied before this: ${cause.message}`, { cause });
}
