// Commands and calls take turns, one request at a time, so that the latest reply is the one to show.

import { Answer } from "./answer.js";
import { backOff, type Connection, DEFAULT_ATTEMPTS } from "./connection.js";
import type { Delivery } from "./delivery.js";
import { MAX_COMMANDS } from "./grouping.js";
import type { Entry, Queue } from "./queue.js";
import type { Store } from "./store.js";

/** Predicted commands leave after one such pause with no tap, or after so many pauses. */
const HOLD_MS = 2000;
const MAX_HOLDS = 5;

export interface CallOptions {
  /** How many failed attempts at the commands before it the call waits for. */
  attempts?: number;
  /** It would leave those commands without their village, so it fails rather than pass them. */
  changesVillage?: boolean;
}

interface Call extends Required<CallOptions> {
  turn: number;
  waited: number;
  run(): Promise<void>;
  reject(error: unknown): void;
}

export class Line {
  #calls: Call[] = [];
  #turns = 0;
  #running = false;
  #endPause: (() => void) | undefined;
  #endHold: (() => void) | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly store: Store,
    private readonly queue: Queue,
    private readonly delivery: Delivery,
  ) {}

  nextTurn(): number {
    return ++this.#turns;
  }

  /** Saves a new command, and sends it in its turn. Only a saved one waits for further taps. */
  add(entry: Entry): void {
    this.queue.add(entry);
    void this.queue.save().then((isSaved) => isSaved || this.release());
    if (entry.canWait && this.queue.entries.length < MAX_COMMANDS) this.wake();
    else this.release();
  }

  /** Runs a call after the commands and calls before it. */
  call<T>(work: () => Promise<T>, options: CallOptions = {}): Promise<T> {
    const { attempts = DEFAULT_ATTEMPTS, changesVillage = false } = options;
    return new Promise((resolve, reject) => {
      const checked = async () => {
        await this.store.check();
        this.connection.requireOpen();
        return work();
      };
      const run = () => checked().then(resolve, reject);
      this.#calls.push({ turn: this.nextTurn(), waited: 0, attempts, changesVillage, run, reject });
      this.hurry();
    });
  }

  /** Tries again now, as the network may be back or the obstacle gone. */
  hurry(): void {
    this.#endPause?.();
    this.release();
  }

  /** Sends the commands that are waiting for further taps. */
  release(): void {
    for (const entry of this.queue.entries) entry.canWait = false;
    this.#endHold?.();
    this.wake();
  }

  wake(): void {
    if (this.#running) return;
    this.#running = true;
    void this.#run();
  }

  async #run(): Promise<void> {
    for (let failures = 0; ;) {
      const [call] = this.#calls;
      const entry = this.connection.closed ? undefined : this.queue.entries[0];
      if (entry?.canWait && !call) {
        await this.#hold();
      } else if (entry && !(call && call.turn < entry.turn)) {
        const stall = await this.delivery.step().catch((error: unknown) => {
          // A reply that cannot be understood is as good as lost.
          this.connection.lastError = error;
          return new Answer(0);
        });
        failures = stall ? failures + 1 : 0;
        for (const call of this.#calls) call.waited = stall ? call.waited + 1 : 0;
        if (stall) await this.#sitOut(stall, failures);
      } else if (call) {
        this.#calls.shift();
        await call.run();
      } else {
        this.#running = false;
        return;
      }
    }
  }

  async #hold(): Promise<void> {
    for (let holds = 1; this.queue.entries[0]?.canWait; holds++) {
      const turns = this.#turns;
      await this.connection.wait(HOLD_MS, (end) => (this.#endHold = end));
      if (turns === this.#turns || holds === MAX_HOLDS) this.release();
    }
  }

  /** While the commands are stuck, the calls that have waited long enough go past them. */
  async #sitOut(stall: Answer, failures: number): Promise<void> {
    const isShutOut = stall.verdict === "shut out";
    const isDue = (call: Call) => isShutOut || call.waited >= call.attempts;
    const due = this.#calls.filter(isDue);
    this.#calls = this.#calls.filter((call) => !isDue(call));

    // The pause runs meanwhile. Only a 429's is never cut short.
    const pause = this.connection.wait(backOff(failures, stall), (end) => {
      if (stall.verdict !== "throttled") this.#endPause = end;
    });
    for (const call of due) {
      if (!call.changesVillage || this.queue.entries.length === 0) await call.run();
      else if (isShutOut) call.reject(stall.refusal);
      else call.reject(this.connection.unreachable("a waiting command"));
    }
    if (this.queue.entries.length === 0) this.#endPause?.();
    await pause;
    this.#endPause = undefined;
  }
}
