// The view of rewritten texts, with each edit marked.
"use strict";

function rewrittenView({ documents, notes }) {
  function textView({ text, edits }) {
    const inserted = (words, position) => {
      const { was, confidence } = edits[position];
      return el("ins", { "data-was": `${was} ${confidence.toFixed(2)}` }, words);
    };
    const legend = `${counted(edits.length, "edit")}. After each stand the words that it replaced, and its confidence.`;
    return [el("div.card.passage", {}, withSpans(text, edits.map((edit) => edit.span), inserted)), el("p.soft", {}, legend)];
  }
  const names = documents.map((record) => record.id);
  return el("div.stack", {}, notes.map(note), documentPicker(names, (position) => textView(documents[position])));
}
