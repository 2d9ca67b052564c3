// The API reference, drawn from the server's own OpenAPI document.

/** @import { Json } from "./schemas.js" */

import { h, patch } from "../ui/dom.js";
import {
  api,
  exampleOf,
  exampleView,
  fieldTable,
  prose,
  resolve,
  table,
  typeOf,
} from "./schemas.js";

/** @type {Json[]} */
const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

/** @param {Json} operation */
function operationView({
  operationId,
  method,
  path,
  summary,
  description,
  security = [],
  parameters = [],
  requestBody,
  responses,
}) {
  const schemes = security.flatMap(Object.keys);
  const optional = security.some((/** @type {Json} */ choice) => Object.keys(choice).length === 0);
  const replies = Object.entries(responses);
  return h(
    "details.entry",
    { id: operationId },
    h(
      "summary",
      {},
      h("span.method", { class: method }, method),
      h("code", {}, path),
      h("span.note", {}, prose(summary)),
    ),
    description && h("p", {}, prose(description)),
    h("h3", {}, "Authorization"),
    h("p", {}, (optional || schemes.length === 0) && "None needed. ", schemes.map(schemeView)),
    parametersView("In the path", parameters, "path"),
    parametersView("Headers", parameters, "header"),
    requestBody && [h("h3", {}, "Request"), bodyView(requestBody)],
    replies
      .filter(([status]) => status < "400")
      .map(([status, reply]) => [
        h("h3", {}, `Reply ${status}`),
        h("p", {}, prose(reply.description)),
        bodyView(reply),
      ]),
    h("h3", {}, "Errors, each a ", typeOf({ $ref: "Problem" })),
    h(
      "dl.errors",
      {},
      replies
        .filter(([status]) => status >= "400")
        .map(([status, reply]) =>
          h(
            "div",
            {},
            h("dt", {}, status),
            h(
              "dd",
              {},
              `${reply.description}`
                .split("\n")
                .map((line) => h("p", {}, prose(line.replace(/^- /, "")))),
            ),
          ),
        ),
    ),
  );
}

/** @param {string} name */
function schemeView(name) {
  const { scheme, description } = api.components.securitySchemes[name];
  const header = scheme === "bearer" ? "Authorization: Bearer <token>" : "Authorization";
  return ["Send the header ", h("code", {}, header), ". ", prose(description)];
}

/** @param {string} title @param {Json[]} parameters @param {string} place */
function parametersView(title, parameters, place) {
  const here = parameters.map(resolve).filter((parameter) => parameter.in === place);
  return here.length > 0 && [h("h3", {}, title), table(here)];
}

/** @param {Json} body A request's or a reply's. */
function bodyView({ content = {} }) {
  return Object.values(content).map(({ schema, example }) => [
    fieldTable(schema),
    exampleView(example ?? exampleOf(schema)),
  ]);
}

/** @param {[string, Json]} entry */
function schemaView([name, schema]) {
  return h(
    "details.entry",
    { id: `schema-${name}` },
    h("summary", {}, h("code", {}, name), h("span.note", {}, prose(schema.description))),
    fieldTable(schema) || h("p.type", {}, typeOf(schema)),
    exampleView(schema.examples?.[0]),
  );
}

/** @type {{name: string, description: string}[]} */
const tags = api.tags;
const link = (/** @type {string} */ href, /** @type {string} */ text) => h("a", { href }, text);

patch(
  document.body,
  h(
    "nav",
    {},
    link("/", "← Play"),
    [...tags.map(({ name }) => name), "Schemas"].map((name) => link(`#${name}`, name)),
    link("/openapi.json", "openapi.json"),
  ),
  h(
    "main",
    {},
    h("h1", {}, `${api.info.title} API`),
    `${api.info.description}`.split("\n\n").map((paragraph) => h("p", {}, prose(paragraph))),
    tags.map(({ name, description }) =>
      h(
        "section",
        { id: name },
        h("h2", {}, name),
        h("p.note", {}, description),
        operations.filter((operation) => operation.tags.includes(name)).map(operationView),
      ),
    ),
    h(
      "section",
      { id: "Schemas" },
      h("h2", {}, "Schemas"),
      Object.entries(api.components.schemas).map(schemaView),
    ),
  ),
);

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

addEventListener("hashchange", revealTarget);
revealTarget();
