// The view of a collection's entities, each with its sentences and what it said.
"use strict";

function entitiesView({ entities, sentences, notes }) {
  function sentenceEntry([position, spans]) {
    const [id, text] = sentences[position];
    return el("li", {}, withSpans(text, spans.toSorted(byOpening), (words) => el("mark", {}, words)), soft(own(id)));
  }
  function entry(entity) {
    const { name, type, aliases, offices, mentions, documents, about, quotes } = entity;
    const names = (heading, texts) => texts.length > 0 && el("div.soft", {}, heading, own(texts.join(" · ")));
    const facts = `${type} · ${counted(mentions, "mention")} in ${counted(documents.length, "document")}`;
    const summary = el("summary", {}, el("strong", {}, own(name)), " ", soft(facts), names("Also called: ", aliases), names("Offices: ", offices));
    const section = (heading, items, render) => items.length > 0 && [el("h3", {}, heading), paged(el("ul.list"), items, render, 20)];
    const body = el("div");
    const ontoggle = () => fill(body, section("Sentences", about, sentenceEntry), section("Said", quotes, quoteEntry));
    return el("li", {}, el("details.dossier", { ontoggle, open: entities.length === 1 }, summary, body));
  }
  const list = entities.length ? filteredList(entities, {
    noun: "entities",
    groupName: "Type",
    groupOf: (entity) => entity.type,
    textOf: (entity) => [entity.name, ...entity.aliases, ...entity.offices].join("\n"),
    render: entry,
  }) : note("No named entity was found.");
  return el("div.stack", {}, notes.map(note), list);
}
