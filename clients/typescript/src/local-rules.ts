// The client's only access to the predictor, and the tables that it runs on.
//
// Any failure stops it for this launch. Requests then ask for whole players again, and the client
// works as it does with no predictor.

import type { QueuedCommand } from "./queue.js";
import type { Player, Problem } from "./schema.js";
import type { Store } from "./store.js";

/** What `loadPredictor` gives. */
export interface Predictor {
  /** Makes an instance, which answers a request in JSON with a reply in JSON. */
  start(): Promise<(request: string) => string>;
}

export type Verdict =
  { is: "applied"; canWait: boolean } | { is: "refused"; problem: Problem } | { is: "undecided" };

export interface Predicted {
  /** One for each command. */
  verdicts: Verdict[];
  player: Player;
}

interface StateReply {
  now?: number;
  player?: Player;
  state?: string;
  tables?: string;
}

export class LocalRules {
  #instance: ((request: string) => string) | undefined;
  #version = "";
  /** The catalog version of the tables that are loaded. */
  tablesVersion: string | undefined;

  constructor(
    private readonly store: Store,
    private readonly onStopped: (reason: Error) => void,
  ) {}

  get isRunning(): boolean {
    return this.#instance !== undefined;
  }

  /** For the `Prefer` header. A server with other rules ignores it. */
  get preference(): string | undefined {
    if (!this.isRunning) return undefined;
    return `return=state; rules=${this.#version}; tables=${this.tablesVersion ?? "none"}`;
  }

  async start(predictor: Predictor): Promise<void> {
    const kept = await this.store.readCache<{ tables?: string } | null>("maeul.tables");
    try {
      this.#instance = await predictor.start();
      this.#version = this.#call<{ rules: string }>({ version: {} }).rules;
      // Tables that are damaged, or were saved by an older app, are just downloaded again.
      this.tablesVersion = this.#try<{ catalogVersion?: string }>({ load: kept }).catalogVersion;
    } catch (error) {
      this.#instance = undefined;
      this.onStopped(stopped(error));
    }
  }

  /** Whether a state from an earlier launch is one that this predictor can read. */
  canRead(state: string): boolean {
    const request = { predict: { state, commands: [], now: 0 } };
    return this.#guarded(() => "player" in this.#try<object>(request)) ?? false;
  }

  /** Gives a reply to `preference` its `player`. False if it cannot: ask again, for a whole one. */
  render(reply: StateReply): boolean {
    const { now = 0, state, tables } = reply;
    if (reply.player && state === undefined) this.#stop("the server has other rules");
    if (state === undefined) return true;
    if (tables !== undefined) this.#guarded(() => this.#load(tables));
    delete reply.tables;
    reply.player = this.predict(state, [], now)?.player;
    return reply.player !== undefined;
  }

  predict(state: string, commands: QueuedCommand[], now: number): Predicted | undefined {
    return this.#guarded(() => this.#call<Predicted>({ predict: { state, commands, now } }));
  }

  /** Whether the server did with these commands, in one write, what the predictor does. */
  agrees(before: string, commands: QueuedCommand[], after: string): boolean {
    const check = () => this.#call<{ agrees: boolean }>({ check: { before, commands, after } });
    if (this.#guarded(check)?.agrees) return true;
    this.#stop("it disagrees with a reply of the server");
    // They may be the cause.
    void this.store.writeCache("maeul.tables", undefined);
    return false;
  }

  #load(tables: string): void {
    const loaded = this.#call<{ catalogVersion: string }>({ load: { tables } });
    this.tablesVersion = loaded.catalogVersion;
    void this.store.writeCache("maeul.tables", { tables });
  }

  #guarded<T>(work: () => T): T | undefined {
    try {
      return this.isRunning ? work() : undefined;
    } catch (error) {
      this.#stop(error);
      return undefined;
    }
  }

  #call<T>(request: object): T {
    const reply = this.#try<T & { error?: string }>(request);
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply;
  }

  /** It throws only if the predictor itself has failed, as by a trap. */
  #try<T>(request: object): T {
    return JSON.parse(this.#instance?.(JSON.stringify(request)) ?? "") as T;
  }

  #stop(cause: unknown): void {
    if (!this.isRunning) return;
    this.#instance = this.tablesVersion = undefined;
    this.onStopped(stopped(cause));
  }
}

function stopped(cause: unknown): Error {
  const why = cause instanceof Error ? cause.message : String(cause);
  return new Error(`the predictor has stopped: ${why}`, { cause });
}
