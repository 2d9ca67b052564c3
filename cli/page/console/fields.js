// The parts of forms that several changes share, each with the way to read it.

/** @import { Fact } from "./parts.js" */

import { catalog } from "../game.js";
import { say, t } from "../text/language.js";
import { h, redraw } from "../ui/dom.js";
import { field, textOf } from "../ui/forms.js";
import { button, rewardChips } from "../ui/parts.js";
import { BadInput } from "./change.js";
import { bothLanguages, when } from "./parts.js";
import { words } from "./text/words.js";

/** Gold, seals, and as many items as the operator adds. */
export function goodsFields() {
  let itemRows = 1;
  const count = (/** @type {string} */ label, /** @type {string} */ name) =>
    field(label, { type: "number", name, min: 0, placeholder: 0 });
  const itemRow = () => {
    const options = (catalog?.items ?? []).map(({ id, icon, name }) =>
      h("option", { value: id }, `${say(name)} ${icon}`),
    );
    const item = field(
      t.item,
      { name: "item" },
      "select",
      h("option", { value: "" }, "–"),
      options,
    );
    return h("div.pair", {}, item, count(t.howMany, "count"));
  };
  const addRow = () => {
    itemRows++;
    redraw();
  };
  return () => [
    h("div.pair", {}, count(t.gold, "gold"), count(t.seals, "seals")),
    h("div.form", {}, Array.from({ length: itemRows }, itemRow)),
    h("div", {}, button(words().anotherItem, addRow, { class: "small" })),
  ];
}

/** @param {FormData} values */
export function goodsOf(values) {
  const counts = values.getAll("count").map(Number);
  /** @type {Record<string, number>} */
  const items = {};
  values.getAll("item").forEach((item, index) => {
    const count = counts[index] ?? 0;
    if (Boolean(item) !== count > 0) throw new BadInput(words().itemNeedsCount);
    if (item) items[`${item}`] = (items[`${item}`] ?? 0) + count;
  });
  const gold = Number(values.get("gold")) || undefined;
  const seals = Number(values.get("seals")) || undefined;
  return { gold, seals, items };
}

/** @param {ReturnType<typeof goodsOf>} goods */
export const isAnything = ({ gold, seals, items }) =>
  Boolean(gold || seals || Object.keys(items).length);

/**
 * A text for players, who read one language or the other.
 * @param {string} label
 * @param {string} name
 * @param {{required?: boolean, long?: boolean}} [options]
 */
export function textFields(label, name, { required = false, long = false } = {}) {
  const one = (/** @type {"ko" | "en"} */ lang) => {
    const props = { name: `${name}.${lang}`, lang, required, rows: long && 3 };
    return field(`${label} (${words().languages[lang]})`, props, long ? "textarea" : "input");
  };
  return h("div.pair.texts", {}, one("ko"), one("en"));
}

/** @param {FormData} values @param {string} name */
export function textsOf(values, name) {
  const text = { ko: textOf(values, `${name}.ko`), en: textOf(values, `${name}.en`) };
  if (!text.ko && !text.en) return undefined;
  if (!text.ko || !text.en) throw new BadInput(words().needsBothLanguages);
  return text;
}

/** In the operator's time zone. @param {string} label */
export const timeField = (label) => field(label, { type: "datetime-local", name: "time" });

/** @param {FormData} values */
export const timeOf = (values) => Date.parse(textOf(values, "time")) || undefined;

/** @param {string} label @param {string} name */
export function checkbox(label, name) {
  return h("label.check", { key: name }, h("input", { type: "checkbox", name }), label);
}

export function letterFields() {
  const goods = goodsFields();
  return () => [
    textFields(words().title, "title", { required: true }),
    textFields(words().body, "body", { long: true }),
    goods(),
    timeField(words().expiresOr30Days),
  ];
}

/** @param {FormData} values */
export function letterOf(values) {
  const goods = goodsOf(values);
  const body = {
    title: textsOf(values, "title"),
    body: textsOf(values, "body"),
    ...goods,
    expiresAt: timeOf(values),
  };
  /** @type {Fact[]} */
  const facts = [
    [words().title, bothLanguages(body.title)],
    [words().body, bothLanguages(body.body)],
    [words().gift, isAnything(goods) && rewardChips(goods)],
    [words().expires, when(body.expiresAt)],
  ];
  return { body, facts };
}
