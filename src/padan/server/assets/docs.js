// The page `/docs`: the server's OpenAPI description, with one folded card for each route.
"use strict";

// The schemas that occur only inside others, so that no route's card shows their fields.
const INNER_SCHEMAS = ["Upload", "Evidence"];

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

function routeCard(method, path, { description, requestBody, responses }, schemas) {
  const name = el("strong", {}, el("code", {}, `${method.toUpperCase()} ${path}`));
  const summary = el("summary", {}, name, " ", withCode(description));
  // The lowest status comes first, and that is the one of success.
  const [[status, reply]] = Object.entries(responses);
  const replyTitle = `Reply ${status}`;
  const requestPart = bodyTable("Request", requestBody, schemas);
  const replyPart = bodyTable(replyTitle, reply, schemas) ?? el("h3", {}, replyTitle);
  return el("details.card", {}, summary, requestPart, replyPart);
}

function apiPage({ info, paths, components: { schemas } }) {
  const cards = [];
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, route] of Object.entries(methods)) {
      cards.push(routeCard(method, path, route, schemas));
    }
  }
  const parts = INNER_SCHEMAS.map((name) => schemaTable(name, schemas[name]));
  cards.push(el("details.card", {}, el("summary", {}, "Parts of requests and replies"), parts));
  return [el("p", {}, withCode(info.description)), cards];
}

fetch("openapi.json")
  .then((reply) => reply.json())
  .then((description) => fill(document.getElementById("view"), apiPage(description)));
