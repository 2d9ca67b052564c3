// A command's way from the queue to its one outcome. Each step makes at most one attempt at it.
//
//   waiting --save `since`, send--> in doubt --answered--> ended
//      ^-------certainly not applied---'

import { Answer } from "./answer.js";
import { backOff, type Bearer, type Connection } from "./connection.js";
import { OutcomeUnknown, ownRefusal, Refusal, Unreachable } from "./errors.js";
import { type GroupReply, nextGroup, outcomesOf, requestOf } from "./grouping.js";
import type { LocalRules } from "./local-rules.js";
import type { Entry, Outcome, Queue } from "./queue.js";
import type { Devices, Snapshot } from "./schema.js";
import { READ_PLAYER, type Session } from "./session.js";

/** After so many rejections by a gateway that lets reads through, the fault is the command's. */
const MAX_BLOCKED = 3;
/** The server knows the keys of so many writes. */
const RECEIPTS = 16;
const READ_DEVICES = { method: "GET", path: "/v1/account/devices" };

/** The attempt that failed, when a step has to be tried again after a pause. */
export type Stall = Answer | undefined;

export class Delivery {
  /** The commands of the step that is running. Only that step may end them. */
  #sending: Entry[] = [];
  /** Those of them that have their `since` but have not left yet, while it is being saved. */
  #unsent: Entry[] = [];
  /** The last step did not get through, so the next begins with a harmless read. */
  #mustRead = false;
  /** Whether this launch has looked for signs that its storage came from a backup. */
  #isVetted = false;

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
    private readonly queue: Queue,
    private readonly rules: LocalRules,
  ) {}

  async step(): Promise<Stall> {
    const bearer = await this.#fixBearer();
    const { entries } = this.queue;
    const strays = entries.filter(({ command }) => command.village !== this.session.village);
    if (bearer.isKnown && strays.length > 0) {
      return this.#refuse(strays, ownRefusal("village_changed"));
    }

    // A read shows that the network is back, without putting any command in doubt.
    if (!bearer.isKnown || this.#needsRead()) {
      const read = await this.connection.attempt(READ_PLAYER, bearer.give);
      // Storage that was failing may have recovered during the outage.
      if (read.verdict !== "answered") return this.queue.save().then(() => read);
      const stall = read.problem ? undefined : await this.#vet(read.expect(), bearer.give);
      if (stall) return stall;
      const refusal = this.#accept(read);
      if (refusal) return this.#refuse(entries, refusal);
      this.#mustRead = false;
    }

    // A command that was tapped meanwhile may be for another village.
    const own = this.queue.entries.filter(
      ({ command }) => command.village === this.session.village,
    );
    const doubtful = own.filter(isInDoubt);
    this.#sending = doubtful.length > 0 ? doubtful : nextGroup(own);
    if (this.#sending.length === 0) return undefined;
    try {
      return await this.#send(this.#sending, doubtful.length > 0, bearer.give);
    } finally {
      this.#sending = [];
      await Promise.all([this.queue.save(), this.endCancelled()]);
    }
  }

  async refuseAll(): Promise<void> {
    const { entries } = this.queue;
    if (entries.length > 0) await this.#refuse(entries, ownRefusal("village_changed"));
  }

  /** A command in doubt shares its request's outcome, so cancelling it gives up on them all. */
  async endCancelled(): Promise<void> {
    const idle = this.queue.entries.filter((entry) => !this.#sending.includes(entry));
    const givenUp = idle.some((entry) => entry.cancelled && isInDoubt(entry));
    const ended = idle.filter((entry) => entry.cancelled || (givenUp && isInDoubt(entry)));
    idle.forEach((entry, index) => {
      const [{ key, requestKey = key }, next] = [entry.command, idle[index + 1]];
      if (entry.cancelled && !isInDoubt(entry) && next) next.command.requestKey = requestKey;
    });
    if (ended.length > 0) await this.#refuse(ended, ownRefusal("cancelled"));
  }

  /** Tells every caller that is still waiting, once the client has closed. */
  abandon(): void {
    stamp(this.#unsent, undefined);
    const { entries } = this.queue;
    for (const entry of entries) {
      if (this.queue.isSaved(entry)) entry.report(leftSaved());
      else entry.report(isInDoubt(entry) ? unknown(entry) : ownRefusal("closed"));
    }
    this.queue.remove(entries.filter((entry) => !this.queue.isSaved(entry)));
  }

  /** One token for the whole step, so that the village that is checked is the one that is reached. */
  #fixBearer(): Promise<{ isKnown: boolean; give: Bearer }> {
    const token = this.session.bearer();
    const fixed = (isKnown: boolean) => ({ isKnown, give: () => token });
    return token.then(
      () => fixed(true),
      () => fixed(false),
    );
  }

  /**
   * A backup may hold commands as unsent that were sent after it was made. If the server has since
   * forgotten their keys, and this device has made a write that the storage does not know of, they
   * are given up.
   */
  async #vet({ version }: Snapshot, bearer: Bearer): Promise<Stall> {
    const { atLaunch, village } = this.session;
    // A format 2 storage has no player, but its first command may have a version.
    const saved =
      atLaunch?.village === village ? atLaunch.version : this.queue.entries[0]?.command.since;
    if (saved !== undefined && version - saved > RECEIPTS && this.#unvetted().length > 0) {
      const listed = await this.connection.attempt(READ_DEVICES, bearer);
      if (listed.verdict !== "answered" && !isBlocked(listed)) return listed;
      const devices = listed.status < 400 ? listed.expect<Devices>().devices : [];
      const lastWrite = devices.find(({ current }) => current)?.lastWrite ?? 0;
      const suspects = this.#unvetted();
      if (lastWrite > saved) await this.#end(suspects, suspects.map(unknown));
    }
    this.#isVetted = true;
    return undefined;
  }

  #unvetted(): Entry[] {
    if (this.#isVetted) return [];
    return this.queue.entries.filter((entry) => entry.turn === 0 && !isInDoubt(entry));
  }

  #needsRead(): boolean {
    if (this.#mustRead || this.#unvetted().length > 0) return true;
    if (this.queue.entries.some(isInDoubt)) return false;
    const isOffline = typeof navigator !== "undefined" && navigator.onLine === false;
    return this.session.version === undefined || !this.connection.reachable || isOffline;
  }

  async #send(group: Entry[], wasInDoubt: boolean, bearer: Bearer): Promise<Stall> {
    this.#unsent = wasInDoubt ? [] : group;
    stamp(this.#unsent, this.session.version);
    const mayLeave = await this.#updateSaved(group);
    this.connection.requireOpen();
    this.#unsent = [];
    const answer = mayLeave
      ? await this.connection.attempt(requestOf(group), bearer)
      : Answer.notSent();

    if (answer.verdict === "answered" && !answer.problem) return this.#takeReply(group, answer);
    if (answer.verdict === "lost") return answer;
    // This attempt changed nothing. Unless an earlier one may have, the commands are waiting again.
    if (!wasInDoubt) stamp(group, undefined);
    if (answer.verdict === "answered") return this.#takeRefusal(group, answer, bearer);

    this.#mustRead = answer.verdict !== "throttled";
    return isBlocked(answer) ? this.#takeBlock(group, answer) : answer;
  }

  async #takeReply(group: Entry[], answer: Answer): Promise<Stall> {
    const reply = answer.expect<GroupReply>();
    const outcomes = outcomesOf(group, reply);
    const applied = group.filter((_, index) => !(outcomes?.[index] instanceof Refusal));
    // The commands stay in doubt, and their repeat brings the whole player.
    if (!this.#isAsPredicted(applied, reply, answer.state)) return new Answer(0);
    this.session.accept(answer);
    return this.#end(group, outcomes ?? group.map(unknown));
  }

  /** It can be checked only if this request's write is all that has happened. */
  #isAsPredicted(applied: Entry[], { version }: Snapshot, after: string | undefined): boolean {
    const { confirmed, state: before } = this.session;
    const commands = applied.map(({ command }) => command);
    const isOnlyWrite = commands[0]?.since === version - 1 && confirmed?.version === version - 1;
    return !isOnlyWrite || !before || !after || this.rules.agrees(before, commands, after);
  }

  async #takeRefusal(group: Entry[], answer: Answer, bearer: Bearer): Promise<Stall> {
    const { status, refusal } = answer;
    const isForgotten = status === 412 || refusal.code === "idempotency_key_reused";
    const isLockedOut = status === 401 || status === 403;
    this.#accept(answer);

    const first = group[0] as Entry;
    if (status === 412 && !isInDoubt(first) && first.staleAt !== this.session.version) {
      // Only our version was out of date. If a read gives the same one, the server has had this key.
      first.staleAt = this.session.version;
      this.session.version = undefined;
      return undefined;
    }
    // The predictor let it through, so the confirmed state may be out of date.
    const isUnforeseen = this.rules.isRunning && !isLockedOut;
    if (isForgotten || isUnforeseen || refusal.code === "price_changed") {
      // The caller will want to show how things stand now.
      await this.connection.exchange(READ_PLAYER, bearer).then(
        (read) => this.#accept(read),
        () => {},
      );
    }
    // These answers do not say whether an earlier attempt was applied. Any other does.
    if (isForgotten) return this.#end(group, group.map(unknown));
    if (isLockedOut) return this.#refuse(group, refusal);
    stamp(group, undefined);
    return group.length > 1 ? this.#split(group) : this.#refuse(group, refusal);
  }

  async #takeBlock(group: Entry[], answer: Answer): Promise<Stall> {
    const first = group[0] as Entry;
    first.blocked = (first.blocked ?? 0) + 1;
    if (first.blocked < MAX_BLOCKED) return answer;
    if (group.length > 1 && !isInDoubt(first)) return this.#split(group);
    return this.#refuse(group, answer.refusal);
  }

  #split(group: Entry[]): Stall {
    for (const entry of group) Object.assign(entry, { alone: true, blocked: 0 });
    return undefined;
  }

  #accept(answer: Answer): Refusal | undefined {
    try {
      this.session.accept(answer);
      return undefined;
    } catch (error) {
      return error as Refusal;
    }
  }

  #refuse(entries: Entry[], refusal: Refusal): Promise<Stall> {
    const waiting = entries.filter((entry) => this.queue.entries.includes(entry));
    const outcomes = waiting.map((entry) => (isInDoubt(entry) ? unknown(entry) : refusal));
    return this.#end(waiting, outcomes);
  }

  async #end(entries: Entry[], outcomes: Outcome[]): Promise<Stall> {
    this.connection.requireOpen();
    this.queue.remove(entries);
    await this.#updateSaved(entries);
    const held = new Map<Entry, Outcome>();
    entries.forEach((entry, index) => {
      const outcome = outcomes[index] as Outcome;
      if (outcome instanceof Refusal && this.queue.isSaved(entry)) held.set(entry, outcome);
      else entry.report(outcome);
    });
    if (held.size > 0) void this.#reportOnceRemoved(held);
    return undefined;
  }

  /** The next launch would send a command that is still saved, so it does not count as refused. */
  async #reportOnceRemoved(refusals: Map<Entry, Outcome>): Promise<void> {
    for (let failures = 1; !this.connection.closed; failures++) {
      await this.connection.wait(backOff(failures));
      if (await this.#updateSaved([...refusals.keys()])) break;
    }
    for (const [entry, refusal] of refusals) {
      entry.report(this.queue.isSaved(entry) ? leftSaved() : refusal);
    }
  }

  /** Whether storage now holds these commands as they are, or not at all. */
  async #updateSaved(entries: Entry[]): Promise<boolean> {
    if (await this.queue.save()) return true;
    if (!entries.some((entry) => this.queue.isSaved(entry))) return true;
    // Going on without a saved copy risks the commands in it, so they must be about to be sent.
    const othersAreSaved = this.queue.entries.some((entry) => this.queue.isSaved(entry));
    const canSend = this.connection.reachable && !this.#mustRead;
    return (canSend || !othersAreSaved) && this.queue.discard();
  }
}

function isInDoubt({ command }: Entry): boolean {
  return typeof command.since === "number";
}

function stamp(group: Entry[], since: number | undefined): void {
  for (const { command } of group) command.since = since;
}

/** A gateway's 401 is for an expired JWT and its 408 for a slow network. Neither is for a command. */
function isBlocked(answer: Answer): boolean {
  return answer.verdict === "shut out" && !answer.problem && ![401, 408].includes(answer.status);
}

function unknown({ command }: Entry): OutcomeUnknown {
  return new OutcomeUnknown(`${command.path} may have been applied`);
}

function leftSaved(): Unreachable {
  return new Unreachable("the client is closed, and the command stays saved for the next launch");
}
