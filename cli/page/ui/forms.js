// Forms, which Enter submits.

/** @import { Child, Children, Props } from "./dom.js" */

import { h } from "./dom.js";
import { whileBusy } from "./parts.js";

/**
 * @param {(values: FormData) => unknown} action
 * @param {Children} content Its fields, and one `submit`.
 */
export function form(action, ...content) {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    const control = event.target.querySelector("[type=submit]");
    if (control?.ariaDisabled === "true") return;
    void whileBusy(control, () => action(new FormData(event.target)));
  };
  return h("form.form", { onsubmit }, content);
}

/** @param {Child} label @param {boolean} [enabled] */
export function submit(label, enabled = true) {
  return h("button.button.primary", { type: "submit", "aria-disabled": !enabled }, label);
}

/**
 * @param {string} label
 * @param {Props & {name: string}} props
 * @param {string} [tag]
 * @param {Children} options
 */
export function field(label, props, tag = "input", ...options) {
  const control = h(tag, { autocomplete: "off", "aria-label": label, ...props }, options);
  return h("label.field", { key: props.name }, h("span", {}, label), control);
}

/** @param {FormData} values @param {string} name */
export const textOf = (values, name) => `${values.get(name) ?? ""}`.trim();
