// The page `/docs`: the server's OpenAPI description, with one folded card for each route.
// `api_examples.json` has a request and its reply for each, which the tests send and compare.
"use strict";

// The schemas that occur only inside others, so that no route's card shows their fields.
const INNER_SCHEMAS = ["Upload", "Evidence", "Column", "LeftOut"];

// The longest line of an example, without its indentation.
const JSON_WIDTH = 72;

/** A description as nodes, with what stands in backticks set as code. */
function withCode(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

/** The name that a reference such as `#/components/schemas/Upload` ends in. */
function schemaName(schema) {
  return schema.$ref.split("/").at(-1);
}

function typeInWords(schema) {
  if (schema.$ref) return schemaName(schema);
  if (schema.anyOf) return schema.anyOf.map(typeInWords).join(" or ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(", ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeInWords).join(", ")}]`;
  if (schema.items) return `list of ${typeInWords(schema.items)}`;
  return schema.type;
}

function schemaRow(name, schema, isRequired) {
  const { minimum, maximum } = schema;
  const bounds = maximum == null ? "" : `, ${minimum} to ${number(maximum)}`;
  const usual = isRequired ? "required" : `= ${JSON.stringify(schema.default ?? null)}`;
  const cells = [
    el("td", {}, el("code", {}, name)),
    el("td.soft", {}, typeInWords(schema), bounds),
    el("td.soft", {}, usual),
    el("td", {}, withCode(schema.description)),
  ];
  return el("tr", {}, cells);
}

/** A heading, and a table of the schema's fields. */
function schemaTable(title, { properties, required = [] }) {
  const rows = Object.entries(properties).map(([name, schema]) =>
    schemaRow(name, schema, required.includes(name)),
  );
  const table = el("table.fields", {}, rows);
  return [el("h3", {}, title), el("div.scrolls", { tabindex: 0 }, table)];
}

/** The table of a request or a reply, or null if it has no named schema. */
function bodyTable(title, body, schemas) {
  const schema = body?.content?.["application/json"]?.schema;
  return schema?.$ref ? schemaTable(title, schemas[schemaName(schema)]) : null;
}

/** JSON that is indented only where it would not fit on a line. */
function compactJson(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).map(([key, item]) => (isList ? "" : `"${key}": `) + compactJson(item, inner));
  const [open, close] = isList ? "[]" : "{}";
  const oneLine = open + items.join(", ") + close;
  if (oneLine.length <= JSON_WIDTH) return oneLine;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** An example's request as a line for the shell. */
function curlOf({ method, path, request }) {
  const line = `curl ${method === "DELETE" ? "-X DELETE " : ""}'${new URL(`.${path}`, location.href)}'`;
  return request ? `${line} --json '${compactJson(request)}'` : line;
}

function exampleOf(example) {
  const { status, reply } = example;
  const shown = typeof reply === "string" ? reply : compactJson(reply);
  return [el("pre", {}, curlOf(example)), soft(`It replies with ${status}.`), reply !== null && el("pre", {}, shown)];
}

function routeCard(name, { description, requestBody, responses }, schemas, example) {
  const summary = el("summary", {}, el("strong", {}, el("code", {}, name)), " ", withCode(description));
  // The lowest status comes first, and that is the one of success.
  const [[status, reply]] = Object.entries(responses);
  const examplePart = [el("h3", {}, "Example"), exampleOf(example)];
  const tables = [bodyTable("Request", requestBody, schemas), bodyTable(`Reply ${status}`, reply, schemas)];
  return el("details.card", {}, summary, examplePart, tables);
}

function apiPage({ paths, components: { schemas } }, examples) {
  const cards = [];
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, route] of Object.entries(methods)) {
      const name = `${method.toUpperCase()} ${path}`;
      cards.push(routeCard(name, route, schemas, examples[name]));
    }
  }
  const parts = INNER_SCHEMAS.map((name) => schemaTable(name, schemas[name]));
  cards.push(el("details.card", {}, el("summary", {}, "Parts of requests and replies"), parts));
  fill(document.getElementById("routes"), cards);

  for (const holder of document.querySelectorAll("[data-example]")) {
    fill(holder, exampleOf(examples[holder.dataset.example]));
  }
}

const fetchJson = (name) => fetch(name).then((reply) => reply.json());
Promise.all(["openapi.json", "api_examples.json"].map(fetchJson)).then((files) => apiPage(...files));
