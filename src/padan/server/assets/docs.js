// The OpenAPI description as a page.
"use strict";

const withCode = (text = "") => text.split("`").map((part, i) => (i % 2 ? el("code", {}, part) : part));

function apiPage({ info, paths, components }) {
  const nameOf = (schema) => schema.$ref.split("/").at(-1);
  const typeOf = (schema) => {
    if (schema.$ref) return nameOf(schema);
    if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
    if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(", ");
    return schema.items ? `list of ${typeOf(schema.items)}` : schema.type;
  };
  const bounds = ({ minimum, maximum }) => (maximum == null ? "" : `, ${minimum} to ${number(maximum)}`);
  const fields = (title, { properties, required = [] }) => [el("h3", {}, title), el("div.scrolls", { tabindex: 0 }, el("table.fields", {},
    Object.entries(properties).map(([name, schema]) => el("tr", {},
      el("td", {}, el("code", {}, name)), el("td.soft", {}, typeOf(schema), bounds(schema)),
      el("td.soft", {}, required.includes(name) ? "required" : `= ${JSON.stringify(schema.default ?? null)}`),
      el("td", {}, withCode(schema.description))))))];
  const body = (title, part) => {
    const schema = part?.content?.["application/json"]?.schema;
    return schema?.$ref && fields(title, components.schemas[nameOf(schema)]);
  };
  const operation = (path, [method, { description, requestBody, responses }]) => {
    const [status, reply] = Object.entries(responses)[0];
    return el("details.card", {},
      el("summary", {}, el("strong", {}, el("code", {}, `${method.toUpperCase()} ${path}`)), " ", withCode(description)),
      body("Request", requestBody), body(`Reply ${status}`, reply) ?? el("h3", {}, `Reply ${status}`));
  };
  const parts = ["Upload", "Evidence"].map((name) => fields(name, components.schemas[name]));
  return [
    el("p", {}, withCode(info.description)),
    Object.entries(paths).map(([path, methods]) => Object.entries(methods).map((entry) => operation(path, entry))),
    el("details.card", {}, el("summary", {}, "Parts of requests and replies"), parts),
  ];
}

fetch("openapi.json").then((reply) => reply.json()).then((api) => fill(document.getElementById("view"), apiPage(api)));
