// The view of scores: the metrics, and key and response side by side with the errors marked.
"use strict";

const ERRORS = {
  wrong: ["✗", "linked to the wrong chain"],
  unlinked: ["?", "not linked to its antecedent"],
  undetected: ["−", "missing from the response"],
  spurious: ["+", "only in the response"],
};
const ROW_LENGTH = 350;

function scoresView({ tables, remarks, documents, notes }) {
  const table = ([headings, ...rows]) => el("div.card.scrolls", { tabindex: 0 }, el("table.numbers", {},
    el("thead", {}, el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", {}, rows.map(([name, ...cells]) =>
      el(name === "CoNLL" ? "tr.total" : "tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell)))))));
  const names = documents.map(({ id, errors }, position) => `${id || position + 1} (${counted(errors.length, "error")})`);
  return el("div.stack", {}, notes.map(note), el("div.tables", {}, tables.map(table)), remarks.map((text) => el("p.soft", {}, text)),
    documentPicker(names, (position) => comparisonView(documents[position])));
}

function comparisonView({ text, key, response, links, errors }) {
  const passage = new Passage(text);
  const errorOf = new Map(errors.map((error) => [keyOf(error.mention), error]));
  const sides = Object.entries({ Key: key, Response: response }).map(([name, clusters]) =>
    ({ name, spans: clusters.flat(), chainOf: chainsAfter({ clusters }, null) }));
  const panel = detailsPanel("Choose a mention to compare its two chains.", () => choose(null));
  const holder = mentionHolder("stack", choose);
  const sign = (outcome) => [el("span.sign", {}, ERRORS[outcome][0]), ` ${ERRORS[outcome][1]}`];

  const row = (range) => el("div.sides", {}, sides.map(({ name, spans, chainOf }) =>
    el("div", { "data-side": name }, passage.render(range, spans, (node, span) => {
      markChain(node, chainOf.get(keyOf(span)).name);
      const outcome = errorOf.get(keyOf(span))?.outcome;
      if (outcome && (name === "Key") === (outcome === "undetected")) node.dataset.error = ERRORS[outcome][0];
    }))));

  function choose(span) {
    const chains = sides.map(({ chainOf }) => span && chainOf.get(keyOf(span)));
    for (const [side, { name }] of sides.entries()) {
      lightUp(holder.querySelectorAll(`[data-side=${name}] .mention`), chains[side]?.spans ?? [], span);
    }
    if (!span) return;
    const error = errorOf.get(keyOf(span));
    const entry = (mention) => el("li", { "aria-current": keyOf(mention) === keyOf(span) && "true" }, own(passage.textOf(mention)));
    panel.open(el("h2", {}, own(passage.textOf(span))), el("p", {}, error ? sign(error.outcome) : "No error."),
      error?.expected && el("p.soft", {}, "In the key it follows ", own(passage.textOf(error.expected)), "."),
      links.filter((link) => keyOf(link.mention) === keyOf(span)).map((link) => linkFacts(link, passage)),
      chains.map((chain, side) => [el("h3", {}, chain && badge(chain.name), sides[side].name),
        chain ? paged(el("ul.list"), chain.spans, entry, 50, 6) : soft("Not a mention.")]));
  }

  paged(holder, passage.pieces(sides.flatMap(({ spans }) => spans), ROW_LENGTH), row, 40, 40, Infinity);
  const tally = Map.groupBy(errors, (error) => error.outcome);
  const legend = Object.keys(ERRORS).map((outcome) => soft(sign(outcome), `: ${number(tally.get(outcome)?.length ?? 0)}`));
  return [el("div.legend", {}, legend), el("div.with-panel", {}, holder, el("div.side", {}, panel.node))];
}
