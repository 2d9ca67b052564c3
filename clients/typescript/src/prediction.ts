// What the app shows: the confirmed state, with the waiting commands replayed on it as of now.

import type { LocalRules, Verdict } from "./local-rules.js";
import { COUPON, type Queue, type QueuedCommand } from "./queue.js";
import type { Snapshot } from "./schema.js";
import type { Session } from "./session.js";

/** So that an app may read the snapshot in every frame. */
const MAX_AGE_MS = 250;

interface Shown {
  confirmed: Snapshot;
  commands: QueuedCommand[];
  snapshot: Snapshot;
}

export class Prediction {
  #shown: Shown | undefined;

  constructor(
    private readonly rules: LocalRules,
    private readonly session: Session,
    private readonly queue: Queue,
  ) {}

  get snapshot(): Snapshot | undefined {
    const { confirmed } = this.session;
    if (!confirmed || !this.#canPredict()) return confirmed;
    const commands = this.#waiting() ?? [];
    const isOfThese = (shown: Shown) =>
      shown.confirmed === confirmed &&
      shown.commands.length === commands.length &&
      shown.commands.every((command, index) => command === commands[index]);
    const known = [this.#shown, { confirmed, commands: [], snapshot: confirmed }];
    const fresh = known.find((one) => one && isOfThese(one) && this.#isFresh(one.snapshot));
    if (fresh) return fresh.snapshot;
    this.#shown = this.#replay(confirmed, commands);
    return this.#shown?.snapshot ?? confirmed;
  }

  /** What the rules say of a command that is about to join the queue. */
  judge(command: QueuedCommand): Verdict {
    const { confirmed } = this.session;
    const waiting = this.#canPredict() && command.path !== COUPON ? this.#waiting() : undefined;
    const replayed = confirmed && waiting && this.#replay(confirmed, [...waiting, command]);
    const verdict = replayed?.verdicts.at(-1) ?? { is: "undecided" };
    if (replayed && verdict.is !== "refused") this.#shown = replayed;
    return verdict;
  }

  #canPredict(): boolean {
    const { confirmed, state } = this.session;
    return state !== undefined && this.rules.tablesVersion === confirmed?.catalogVersion;
  }

  /** Undefined while the confirmed state may already hold some of them, which would show twice. */
  #waiting(): QueuedCommand[] | undefined {
    const { confirmed, village } = this.session;
    const all = this.queue.entries.map(({ command }) => command);
    const own = all.filter((command) => command.village === village && command.path !== COUPON);
    const isAfterIt = ({ since }: QueuedCommand) =>
      since === undefined || since === confirmed?.version;
    return own.every(isAfterIt) ? own : undefined;
  }

  #isFresh({ now }: Snapshot): boolean {
    const age = this.session.clock.now() - now;
    return age === 0 || (age > 0 && age < MAX_AGE_MS && !this.session.clock.frozen);
  }

  #replay(confirmed: Snapshot, commands: QueuedCommand[]) {
    const { clock, state = "" } = this.session;
    const now = Math.max(Math.floor(clock.now()), confirmed.now);
    const predicted = this.rules.predict(state, commands, now);
    if (!predicted) return undefined;
    const snapshot = { ...confirmed, now, player: predicted.player };
    return { confirmed, commands, snapshot, verdicts: predicted.verdicts };
  }
}
