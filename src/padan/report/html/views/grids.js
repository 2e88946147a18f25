// The view of paradigm tables.
"use strict";

function gridsView({ grids, notes }) {
  const list = el("div.stack");
  const status = el("p.soft", { role: "status" });
  const search = el("input", { type: "search", dir: "auto", oninput: update });
  const predictions = el("input", { type: "checkbox", checked: true, oninput: update });

  function update() {
    const holds = (text) => folded(text ?? "").includes(folded(search.value));
    const found = grids.map((grid, position) => {
      const all = grid.columns.some(holds);
      return { grid, position, rows: [...grid.cells.keys()].filter((row) => all || grid.cells[row].some(holds)) };
    }).filter(({ rows }) => rows.length);
    status.textContent = `${number(found.length)} of ${counted(grids.length, "grid")}. ` +
      "* marks a predicted filler, which is formal and may not exist. ( ) marks one that the corpus has.";
    paged(list, found, card, 10);
  }

  function card({ grid, position, rows }) {
    const predicted = new Map([
      ...grid.predicted.map(([row, column, filler]) => [`${row} ${column}`, `*${filler}`]),
      ...grid.attested.map(([row, column, filler]) => [`${row} ${column}`, `(${filler})`]),
    ]);
    const cell = (text, filler) =>
      text === null ? el("td.predicted", {}, predictions.checked && filler && own(filler)) : el("td", {}, own(text));
    const line = (row) => el("tr", {}, grid.cells[row].map((text, column) => cell(text, predicted.get(`${row} ${column}`))));
    const headings = grid.columns.some(Boolean) &&
      el("thead", {}, el("tr", {}, grid.columns.map((heading) => el("th", { scope: "col" }, own(heading)))));
    const facts = [counted(grid.cells.length, "row"), counted(grid.columns.length, "column"), `saturation ${Math.round(100 * grid.saturation)}%`];
    const table = el("table.grid", { dir: directionOf(grid.cells[0].join("")) }, headings, paged(el("tbody"), rows, line, 200, 8));
    return el("article.card", {}, el("header", {}, el("h2", {}, `Grid ${position + 1}`), soft(facts.join(" · "))),
      el("div.scrolls", { tabindex: 0 }, table));
  }

  update();
  const controls = el("div.controls", { role: "search" }, field("Search", search, "grows"), field("Show predictions", predictions));
  return el("div.stack", {}, notes.map(note), controls, status, list);
}
