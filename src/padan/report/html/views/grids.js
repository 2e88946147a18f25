// The view of paradigm tables.
"use strict";

// A grid's rows that are shown at first, and with each click for more.
const FIRST_GRID_ROWS = 8;
const MORE_GRID_ROWS = 200;

// The characters that fit across a printed page, and what the padding of a column takes of them.
const PRINTED_WIDTH = 90;
const COLUMN_PADDING = 3;

function gridsView({ grids, notes }) {
  const list = el("div.stack");
  const status = el("p.soft", { role: "status" });
  const search = el("input", { type: "search", dir: "auto", oninput: update });
  const predictions = el("input", { type: "checkbox", checked: true, oninput: update });
  const allFillers = grids.map(fillersOf);

  /** What a cell shows: its own text, or else its marked filler, or nothing. */
  function textAt(position, row, column) {
    const text = grids[position].cells[row][column];
    return text ?? (predictions.checked && allFillers[position].get(`${row} ${column}`) || "");
  }

  function update() {
    const holds = matcherOf(search.value);
    const found = grids.map((grid, position) => {
      const inHeading = grid.columns.some(holds);
      const inRow = (row) => grid.columns.some((_, column) => holds(textAt(position, row, column)));
      return { position, rows: [...grid.cells.keys()].filter((row) => inHeading || inRow(row)) };
    });
    const shown = found.filter(({ rows }) => rows.length);
    status.textContent = `${number(shown.length)} of ${counted(grids.length, "grid")}. ` +
      "* marks a predicted filler, which is formal and may not exist. ( ) marks one that the corpus has.";
    paged(list, shown, card, 10);
  }

  function card({ position, rows }) {
    const grid = grids[position];
    const dir = directionOf(grid.cells[0].join(""));
    const columns = [...grid.columns.keys()];

    function table(ownColumns, firstRows) {
      const cell = (row, column) => {
        const kind = grid.cells[row][column] === null ? "td.predicted" : "td";
        const text = textAt(position, row, column);
        return el(kind, {}, text && own(text));
      };
      const line = (row) => el("tr", {}, ownColumns.map((column) => cell(row, column)));
      const headings = ownColumns.map((column) => el("th", { scope: "col" }, own(grid.columns[column])));
      const head = grid.columns.some(Boolean) && el("thead", {}, el("tr", {}, headings));
      return el("table.grid", { dir }, head, paged(el("tbody"), rows, line, MORE_GRID_ROWS, firstRows));
    }

    function printedTables() {
      const rowsOnScreen = scroller.querySelectorAll("tbody tr:not(.more)").length;
      const printedRows = rows.slice(0, Math.max(rowsOnScreen, MORE_GRID_ROWS));
      const widths = columns.map((column) => {
        const texts = [grid.columns[column], ...printedRows.map((row) => textAt(position, row, column))];
        return COLUMN_PADDING + Math.max(...texts.map((text) => text.length));
      });
      const blocks = columnsByPage(widths);
      return blocks.map((block) => {
        const heading = blocks.length > 1 && el("h3", {}, `Columns ${block.map((column) => column + 1).join(", ")}`);
        return [heading, el("div", { dir }, table(block, printedRows.length))];
      });
    }

    // The scroller has the table's direction, so that it opens at the first column.
    const scroller = el("div.scrolls.on-screen", { tabindex: 0, dir }, table(columns, FIRST_GRID_ROWS));
    const facts = [
      counted(grid.cells.length, "row"),
      counted(columns.length, "column"),
      `saturation ${Math.round(100 * grid.saturation)}%`,
    ];
    const header = el("header", {}, el("h2", {}, `Grid ${position + 1}`), soft(facts.join(" · ")));
    return el("article.card", {}, header, scroller, inPrint(printedTables));
  }

  update();
  const fields = [field("Search", search, "grows"), field("Show predictions", predictions)];
  return el("div.stack", {}, notes.map(note), el("div.controls", { role: "search" }, fields), status, list);
}

/** The marked filler of each empty cell that has one, by `"row column"`. */
function fillersOf({ predicted, attested }) {
  return new Map([
    ...predicted.map(([row, column, filler]) => [`${row} ${column}`, `*${filler}`]),
    ...attested.map(([row, column, filler]) => [`${row} ${column}`, `(${filler})`]),
  ]);
}

/** The columns in blocks that fit across a page. Each block repeats the first, which names its rows. */
function columnsByPage(widths) {
  const blocks = [[0]];
  for (let column = 1; column < widths.length; column++) {
    const block = blocks.at(-1);
    const used = block.reduce((sum, each) => sum + widths[each], 0);
    if (block.length > 1 && used + widths[column] > PRINTED_WIDTH) blocks.push([0, column]);
    else block.push(column);
  }
  return blocks;
}
