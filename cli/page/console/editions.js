// The editions of the tables: who published what, what each changed, and the way back.

/** @import { Edition, History } from "maeul-api" */

import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { button, chip, heading, list, note, row } from "../ui/parts.js";
import { openPopup } from "../ui/popups.js";
import { ask, read } from "./api.js";
import { openChange } from "./change.js";
import { when } from "./parts.js";
import { reading } from "./reading.js";
import { words } from "./text/words.js";

export function editionsScreen() {
  const view = (/** @type {History} */ { editions }) => {
    const standing = editions.filter(({ state }) => state !== "withdrawn");
    return list(editions.map((edition) => editionRow(edition, standing)));
  };
  return [
    heading(words().editions),
    note(words().editionsNote),
    reading("editions", () => read("editions"), view),
  ];
}

/** @param {Edition} edition @param {Edition[]} standing Those that were not withdrawn, newest first. */
function editionRow(edition, standing) {
  const text = words();
  const { number, version, state, startsAt, publishedBy, reason } = edition;
  const newest = standing[0];
  const previous = standing.find((other) => other.number < number);
  const showChanges = () => {
    const body = () => previous && diffView(previous, edition);
    openPopup({ name: "report", title: () => text.edition(number), body });
  };
  const small = { class: "small" };
  const tone = { live: "good", scheduled: "gilt" }[state];
  return row({
    key: number,
    class: state === "withdrawn" && "locked",
    picture: "📚",
    title: [text.edition(number), " ", chip(text.editionStates[state] ?? state, tone)],
    details: [
      h("code", {}, version),
      number === 0
        ? text.builtIn
        : [h("span", {}, reason), h("span", {}, `${when(startsAt)} · ${publishedBy}`)],
    ],
    action: [
      previous && button(text.changes, showChanges, small),
      state === "scheduled" && button(text.withdraw, () => withdraw(edition), small),
      state !== "scheduled" &&
        state !== "withdrawn" &&
        newest &&
        newest.version !== version &&
        button(text.rollBack, () => rollBack(edition, newest), { class: "small danger" }),
    ],
  });
}

/** As `maeul data diff` prints it. @param {Edition} from @param {Edition} to */
function diffView(from, to) {
  const name = `diff/${from.number}/${to.number}`;
  const view = (/** @type {{text: string}} */ { text }) => h("pre", { lang: "en" }, text);
  return h(
    "div",
    {},
    reading(name, () => ask(name), view),
  );
}

/** @param {Edition} edition */
function withdraw({ number, version }) {
  const text = words();
  const path = ["editions", `${number}`, "withdraw"];
  openChange({
    title: text.withdraw,
    plan: () => ({ path, facts: [[text.edition(number), version]] }),
  });
}

/** Publishes its tables anew. @param {Edition} edition @param {Edition} newest */
function rollBack(edition, newest) {
  const text = words();
  openChange({
    title: text.rollBack,
    fields: () => [note(text.rollBackNote(edition.number)), diffView(newest, edition)],
    async plan() {
      const { files } = await read("editions", `${edition.number}`);
      return {
        path: ["editions"],
        body: { files, basedOn: newest.number },
        facts: [[t.tables, `${text.edition(newest.number)} → ${text.edition(edition.number)}`]],
      };
    },
  });
}
