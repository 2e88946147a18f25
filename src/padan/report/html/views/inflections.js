// The view of inflected forms, each with its confidence and the examples behind it.
"use strict";

// What stands before a form's examples, by its `basis`.
const BASES_OF_FORMS = {
  given: "It is one of the examples:",
  analogy: "Like",
  features: "By analogy between the features of",
  spelling: "Spelled letter by letter. The nearest examples are",
};

function inflectionsView({ inflections, notes }) {
  function exampleEntry([lemma, form, features]) {
    return el("span.example", {}, own(lemma), " : ", own(form), " ", soft(own(features)));
  }

  function candidateRow({ form, confidence, basis, examples }, rank) {
    const written = rank ? own(form) : el("strong", {}, own(form));
    const evidence = [soft(BASES_OF_FORMS[basis]), " ", examples.map(exampleEntry)];
    const share = soft(`${Math.round(100 * confidence)}%`);
    return el("div.candidate", {}, written, share, el("div", {}, evidence));
  }

  function entry({ lemma, features, candidates }) {
    const query = el("h2", {}, own(lemma), " ", soft(own(features)));
    return el("li", {}, query, candidates.map(candidateRow));
  }

  const list = filteredList(inflections, {
    noun: "answers",
    groupName: "Features",
    groupOf: ({ features }) => features,
    textOf: ({ lemma, features, candidates }) =>
      [lemma, features, ...candidates.map(({ form }) => form)].join("\n"),
    render: entry,
  });
  const body = inflections.length ? list : note("There were no queries.");
  return el("div.stack", {}, notes.map(note), body);
}
