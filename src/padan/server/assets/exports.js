// Downloading the documents with their corrections.
"use strict";

// A message names so many of the corrections that a format cannot hold.
const LOSSES_NAMED = 5;

/** The corrections of an entry that a format cannot hold, in words. `leftOut` has the spans that it lacks. */
function lostCorrections({ record, touched }, format, leftOut) {
  const passage = leftOut.length > 0 && new Passage(record.text);
  const lost = leftOut.map((span) => `the mention “${passage.textOf(span)}”`);
  if (touched.type && !FORMATS_WITH_TYPES.includes(format)) lost.push(`the type or members of ${touched.type}`);
  if (touched.speaker && format !== "jsonl") lost.push(`the speech that was set at ${touched.speaker}`);
  return lost.map((what) => `${what} in “${record.id}”`);
}

/** Buttons that download documents in each format. `openEntry()` is the one on the screen. */
function exportsOf(collection, openEntry, onSaved) {
  const forTraining = { jsonl: "JSONL", ...ANNOTATED_FORMATS };
  const forReading = { html: "HTML", tsv: "TSV" };
  const scopes = { all: "all documents", worked: "corrected or done", open: "this document" };
  const scope = menu(Object.entries(scopes), { "aria-label": "Documents to download" });
  const said = el("div.stack.on-screen", { role: "status" });

  function chosenEntries() {
    if (scope.value === "open") return [openEntry()];
    return collection.entries.filter((entry) => scope.value === "all" || hasWork(entry));
  }

  async function save(format) {
    const entries = chosenEntries();
    if (!entries.length) return fill(said, note("No document is corrected or done yet."));
    const changesSent = entries.map((entry) => entry.changes);
    let reply;
    try {
      reply = await api("convert", { documents: entries.map((entry) => entry.record), format });
    } catch (error) {
      return fill(said, errorNote(`Nothing was downloaded. ${withLabels(error.message, { elements: [] })}`));
    }
    saveAs(`chains.${format}`, reply.content);
    fill(said, reply.notes.map((text) => soft(text)));
    // Only a format that can be read again keeps the corrections safe.
    if (!(format in forTraining)) return;

    const leftOut = Map.groupBy(reply.left_out, (each) => each.document);
    const allLost = entries.flatMap((entry, place) => {
      const lost = lostCorrections(entry, format, (leftOut.get(place) ?? []).map((each) => each.span));
      if (entry.isUnsaved && !lost.length && entry.changes === changesSent[place]) {
        entry.isUnsaved = false;
        collection.save(entry);
      }
      return lost;
    });
    if (allLost.length) {
      const more = allLost.length > LOSSES_NAMED ? `, and ${number(allLost.length - LOSSES_NAMED)} more` : "";
      const named = allLost.slice(0, LOSSES_NAMED).join("; ") + more;
      said.prepend(errorNote(`${forTraining[format]} cannot hold ${named}. Download JSONL to keep everything.`));
    }
    onSaved();
  }

  const buttonsFor = (titles) => Object.entries(titles).map(([format, title]) => button(title, () => save(format)));
  const training = [soft("Download"), scope, soft("for training"), buttonsFor(forTraining)];
  const reading = [soft("for reading"), buttonsFor(forReading)];
  return [el("div.controls.middle", {}, training, reading), said];
}
