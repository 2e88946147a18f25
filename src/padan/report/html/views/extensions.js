// The view of allomorphs, each with its environment, and of reduplication.
"use strict";

function extensionsView({ extensions, notes }) {
  const pairEntry = ([left, right]) => el("span.example", {}, own(left), " : ", own(right));

  function formRow({ label, environment, pairs }) {
    const examples = paged(el("div"), pairs, pairEntry, 100, 3);
    const count = soft(counted(pairs.length, "pair"));
    const name = el("div", {}, el("strong", {}, own(label)), el("div", {}, environment));
    return el("div.candidate", {}, name, count, examples);
  }

  const list = filteredList(extensions, {
    noun: "extensions",
    groupName: "Kind",
    groupOf: ({ kind }) => kind,
    textOf: ({ forms }) => forms.flatMap(({ label, pairs }) => [label, ...pairs.flat()]).join("\n"),
    render: ({ kind, forms }) => el("li", {}, soft(kind), forms.map(formRow)),
  });
  const caveat = soft("These are outside the formal definition: the pairs are not all analogies with one another.");
  const body = extensions.length ? [caveat, list] : note("No allomorphs or reduplication were found.");
  return el("div.stack", {}, notes.map(note), body);
}
