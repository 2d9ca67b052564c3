import type { Code, Problem } from "./schema.js";

/** The server said no, and changed nothing. */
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

/** A call got no answer in all its attempts, or the client was closed. */
export class Unreachable extends Error {
  override readonly name = "Unreachable";
}
