// Reads the OpenAPI document's schemas: their types, fields and examples.

/** @import { Child } from "../ui/dom.js" */
/** @typedef {Record<string, any>} Json */

import { h } from "../ui/dom.js";

/** @type {Json} */
export const api = await (await fetch("/openapi.json")).json();

/**
 * Follows a `$ref`.
 * @param {Json} node
 * @returns {Json}
 */
export function resolve(node) {
  /** @type {string[] | undefined} */
  const path = node.$ref?.split("/").slice(1);
  return path ? path.reduce((parent, key) => parent[key], api) : node;
}

/** The little Markdown that descriptions use: code in backticks. @param {string} [text] */
export function prose(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/** @param {Json[]} schemas @param {string} separator */
const joined = (schemas, separator) =>
  schemas.map((schema, index) => [index > 0 && separator, typeOf(schema)]);

/** @param {Json} schema @returns {Child} */
export function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    return h("a", { href: `#schema-${name}` }, name);
  }
  if (schema.oneOf) return joined(schema.oneOf, " | ");
  if (schema.allOf) return joined(schema.allOf, " & ");
  if (schema.enum) return schema.enum.join(" | ");
  if (schema["x-extensible-enum"]) return [...schema["x-extensible-enum"], "…"].join(" | ");
  if (schema.items) return [typeOf(schema.items), "[]"];
  if (schema.additionalProperties) return ["map of ", typeOf(schema.additionalProperties)];
  const { type = "any", minimum, maximum } = schema;
  return [
    [type].flat().join(" | "),
    maximum < Number.MAX_SAFE_INTEGER && ` (${minimum ?? 0} to ${maximum})`,
  ];
}

/** @param {Json} schema @returns {Json[]} */
function fieldsOf(schema) {
  const { allOf = [], properties = {}, required = [] } = resolve(schema);
  const own = Object.entries(properties).map(([name, field]) => ({
    name,
    schema: field,
    required: required.includes(name),
    description: field.description ?? resolve(field).description,
  }));
  return [...allOf.flatMap(fieldsOf), ...own];
}

/** @param {Json[]} fields Fields or parameters. */
export function table(fields) {
  return (
    fields.length > 0 &&
    h(
      "dl",
      {},
      fields.map(({ name, schema, required, description }) =>
        h(
          "div",
          {},
          h("dt", {}, h("code", {}, name), !required && h("small", {}, " optional")),
          h("dd.type", {}, typeOf(schema)),
          h("dd", {}, prose(description)),
        ),
      ),
    )
  );
}

/** @param {Json} schema */
export const fieldTable = (schema) => table(fieldsOf(schema));

/**
 * A schema's own example, or one put together from those of its parts.
 * @param {Json} schema
 * @returns {unknown}
 */
export function exampleOf(schema) {
  const { examples, allOf, properties } = resolve(schema);
  if (examples) return examples[0];
  const parts =
    allOf?.map(exampleOf) ??
    Object.entries(properties ?? {}).map(([name, field]) => {
      const example = exampleOf(field);
      return example === undefined ? undefined : { [name]: example };
    });
  return parts.some(Boolean) ? Object.assign({}, ...parts) : undefined;
}

/** Long examples start folded. @param {unknown} example */
export function exampleView(example) {
  if (example === undefined) return null;
  const text = JSON.stringify(example, null, 2);
  return h(
    "details.example",
    { open: text.length < 400 },
    h("summary", {}, "Example"),
    h("pre", { tabindex: 0 }, text),
  );
}
