// The menus of a table's columns. They appear when a form's file or pasted text is a table, and they
// start afresh with the next one.
"use strict";

// The first rows of a table are in so many bytes or characters. A compressed file is sent whole.
const TABLE_OPENING = 200000;
const COMPRESSED = /\.(gz|bz2|xz)$/i;

// The controls on which the columns depend.
const DECIDING_COLUMNS = ["text", "files", "input_format", "encoding"];

/**
 * The menu `column`, and `withIds` also `id_column`. `readsInflections` is for a tool that takes
 * UniMorph's rows whole. Its `update(form, earlier)` asks the server, and chooses the columns of
 * the form's `earlier` values if it can.
 */
function columnMenus({ withIds = false, readsInflections = false } = {}) {
  const column = menu([], { name: "column" });
  const idColumn = menu([], { name: "id_column" });
  const remark = soft();
  const fields = [field("Column", column), withIds && field("Id column", idColumn), remark];
  const node = el("div.controls.table-columns", { hidden: true }, fields);
  let latest;

  function offer(control, entries, wanted) {
    fill(control, entries.map(([value, text]) => el("option", { value }, text)));
    if (entries.some(([value]) => value === wanted)) control.value = wanted;
  }

  function show(form, { input_format, columns, inflections }, earlier) {
    const isPasted = !form.elements.files.files.length;
    const offered = inflections && readsInflections ? [] : columns;
    const entries = offered.map(({ name, is_numbered, example }) => {
      const title = is_numbered ? `column ${name}, with no header` : name;
      return [name, `${title}: ${example}`];
    });
    if (isPasted && entries.length) entries.push(["", "none: the whole text"]);
    offer(column, entries, earlier.column);
    const headings = offered.filter((each) => !each.is_numbered).map(({ name }) => [name, name]);
    offer(idColumn, [["", "id, or else the line"], ...headings], earlier.id_column);
    form.dataset.pastedFormat = input_format ?? "";
    remark.textContent = isPasted && input_format === "tsv" ? "This looks like rows of a spreadsheet." : "";
    node.hidden = !entries.length;
  }

  node.update = async (form, earlier = {}) => {
    const asking = (latest = columnsOf(form));
    show(form, { columns: [] }, {});
    const found = await asking;
    if (asking === latest) show(form, found, earlier);
  };
  return node;
}

/** What the server finds in the form's first file, or in its text. Running the tool reports any fault. */
async function columnsOf({ elements: { text, files, input_format, encoding } }) {
  const none = { columns: [] };
  const request = { input_format: input_format.value || null, encoding: encoding.value || null };
  const [file] = files.files;
  try {
    if (file) request.file = await asUpload(await openingOf(file));
    else if (request.input_format || /\t|^\s*[[{]/.test(text.value)) request.text = text.value.slice(0, TABLE_OPENING);
    else return none;
    return await api("columns", request);
  } catch {
    return none;
  }
}

/** The first lines of a file. */
async function openingOf(file) {
  if (file.size <= TABLE_OPENING || COMPRESSED.test(file.name)) return file;
  const bytes = new Uint8Array(await file.slice(0, TABLE_OPENING).arrayBuffer());
  let end = bytes.lastIndexOf("\n".charCodeAt(0)) + 1 || TABLE_OPENING;
  // In UTF-16 a line end has a second byte.
  if (end % 2 && bytes[end] === 0) end++;
  return new File([bytes.subarray(0, end)], file.name);
}
