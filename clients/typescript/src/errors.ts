import type { Code, Problem } from "./schema.js";

/** The server or the client said no. Nothing has changed, and nothing will. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: Code;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.code = problem.code;
  }
}

/** The command was applied once or not at all, and nobody can say which. Do not send it again. */
export class OutcomeUnknown extends Error {
  override readonly name = "OutcomeUnknown";
}

/** A call got no answer, or the client was closed. `cause` is the last network error. */
export class Unreachable extends Error {
  override readonly name = "Unreachable";
}

/** Something could not be saved, or what was saved is damaged. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}

/** For a `fetch` of your own to throw when it is certain that the request never left. */
export class NotSent extends Error {
  override readonly name = "NotSent";
}

const OWN_REFUSALS = {
  cancelled: "the command was cancelled",
  closed: "the client was closed before it had saved the command",
  village_changed: "it was meant for another village than the one that is signed in",
};

/** A refusal that the client makes by itself. Its `status` is 0. */
export function ownRefusal(code: keyof typeof OWN_REFUSALS): Refusal {
  return new Refusal({ status: 0, code, title: code, detail: OWN_REFUSALS[code] });
}
