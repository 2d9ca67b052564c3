// Every change takes the same three steps: a form with a reason, a confirmation that names the
// deployment, and one call that is safe to repeat.

/** @import { Child } from "../ui/dom.js" */
/** @import { Call } from "./api.js" */
/** @import { Fact } from "./parts.js" */
/**
 * @typedef {object} Plan What a filled form would do.
 * @property {string[]} path
 * @property {object} [body] All but the reason.
 * @property {Fact[]} facts The same, for the operator to check.
 */
/**
 * @typedef {object} Change
 * @property {string} title
 * @property {() => Child} [fields]
 * @property {(values: FormData) => Plan | Promise<Plan>} plan
 * @property {number} [since] The version of the player that it is for.
 * @property {(reply: any) => void} [onDone]
 */

import { randomKey } from "../client/index.js";
import { t } from "../text/language.js";
import { h, redraw } from "../ui/dom.js";
import { field, form, submit, textOf } from "../ui/forms.js";
import { button } from "../ui/parts.js";
import { closePopup, openPopup } from "../ui/popups.js";
import { toast } from "../ui/toasts.js";
import { ask, deployment, Failure } from "./api.js";
import { factList } from "./parts.js";
import { failureView, readAgain } from "./reading.js";
import { words } from "./text/words.js";

/** What is wrong with a form, in the operator's language. */
export class BadInput extends Error {}

/** The key of each call that has had no clear answer, so that sending it again is a retry. */
const unanswered = /** @type {Map<string, {key: string, since?: number}>} */ (new Map());

/** @param {Change} change */
export function openChange(change) {
  /** @type {Child} */
  let complaint;
  const review = async (/** @type {FormData} */ values) => {
    complaint = null;
    try {
      confirm(change, await change.plan(values), textOf(values, "reason"));
    } catch (error) {
      if (error instanceof Failure) complaint = failureView(error);
      else if (error instanceof BadInput)
        complaint = h("p.failure", { role: "alert" }, error.message);
      else throw error;
    }
    redraw();
  };
  const reason = { name: "reason", required: true, placeholder: words().reasonExample };
  const body = () =>
    form(
      review,
      change.fields?.(),
      field(words().reason, reason),
      complaint,
      submit(words().review),
    );
  openPopup({ name: "change", title: () => change.title, body });
}

/** @param {Change} change @param {Plan} plan @param {string} reason */
function confirm({ title, since, onDone }, { path, body, facts }, reason) {
  /** @type {Failure | undefined} */
  let failure;
  let sending = false;
  const commit = async () => {
    sending = true;
    redraw();
    try {
      const reply = await sendOnce({ path, body: { ...body, reason }, since });
      closePopup("commit");
      closePopup("change");
      toast(words().done(title));
      onDone?.(reply);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      failure = error;
    }
    sending = false;
    readAgain();
  };
  const view = () => [
    h("p.target", {}, words().thisChanges, h("br"), h("b", {}, deployment)),
    factList([...facts, [words().reason, reason]]),
    failure && failureView(failure),
    failure?.isDoubtful && h("p", {}, words().mayBeDone),
    h(
      "div.buttons",
      {},
      button(t.cancel, () => closePopup("commit"), { "data-autofocus": true, enabled: !sending }),
      button(failure?.isDoubtful ? words().tryAgain : title, commit, { class: "danger" }),
    ),
  ];
  openPopup({ name: "commit", title: () => words().confirm(title), body: view });
}

/** @param {Call} call */
async function sendOnce({ path, body, since }) {
  const name = JSON.stringify([path, body]);
  const stamp = unanswered.get(name) ?? { key: randomKey(), since };
  unanswered.set(name, stamp);
  try {
    const reply = await ask("admin", { path, body, ...stamp });
    unanswered.delete(name);
    return reply;
  } catch (error) {
    // The server has forgotten the key. The operator is told to look, and may then start afresh.
    if (error instanceof Failure && error.code === "outcome_unknown") unanswered.delete(name);
    throw error;
  }
}
