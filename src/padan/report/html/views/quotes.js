// The view of who said what.
"use strict";

function quoteEntry({ document: id, text, speaker, attribution, confidence }) {
  const who = speaker ? [el("strong", {}, own(speaker)), " ", soft(`confidence ${confidence.toFixed(2)}`)] : soft("Unknown speaker");
  return el("li", {}, who, el("div.evidence", {}, own(text)), soft(attribution && [own(attribution), " · "], own(id)));
}

function quotesView({ quotes, notes }) {
  const list = quotes.length ? filteredList(quotes, {
    noun: "quotations",
    groupName: "Speaker",
    groupOf: (quote) => quote.speaker ?? "unknown",
    textOf: (quote) => `${quote.speaker ?? ""} ${quote.text} ${quote.document}`,
    render: quoteEntry,
  }) : note("No direct speech was found.");
  return el("div.stack", {}, notes.map(note), list);
}
