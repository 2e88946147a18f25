// The views of what chains are for: who said what, rewritten text, and a collection's entities.
"use strict";

const USE_TITLES = { quotes: "Who said what", rewritten: "Rewritten", entities: "Entities" };

/** The view of chains, with buttons that show each of `uses` in its place. */
function withUses(chains, uses) {
  const holder = el("div.stack", {}, chains);
  const tab = (title, draw) => button(title, ({ target }) => {
    for (const other of tabs) other.ariaPressed = other === target;
    fill(holder, draw());
  });
  const tabs = [tab("Chains", () => chains), ...uses.map((use) => tab(USE_TITLES[use.view], () => viewOf(use)))];
  for (const each of tabs) each.ariaPressed = each === tabs[0];
  return el("div.stack", {}, el("div.controls", { role: "group", "aria-label": "Views" }, tabs), holder);
}

/** `text` with each of `spans` wrapped by `wrap(words, position)`. A span inside the one before it is skipped. */
function withSpans(text, spans, wrap) {
  const points = Array.from(text);
  const node = el("div.own.evidence", scriptOf(text));
  let done = 0;
  for (const [position, [start, end]] of spans.entries()) {
    if (start < done) continue;
    node.append(points.slice(done, start).join(""), wrap(points.slice(start, end).join(""), position));
    done = end;
  }
  node.append(points.slice(done).join(""));
  return node;
}

/** A list with a search box and a menu. `groupOf` gives an item's entry in the menu, and `textOf` what is searched. */
function filteredList(items, { noun, groupName, groupOf, textOf, render }) {
  const groups = [...Map.groupBy(items, groupOf)].sort((a, b) => b[1].length - a[1].length);
  const entries = groups.map(([name, members], position) => [position, `${name.slice(0, 60)} (${number(members.length)})`]);
  const group = menu([["", "all"], ...entries], { onchange: draw });
  const search = el("input", { type: "search", dir: "auto", oninput: draw });
  const [list, count] = [el("ul.list"), el("p.soft", { role: "status" })];
  function draw() {
    const words = folded(search.value.trim());
    const shown = (group.value ? groups[group.value][1] : items).filter((item) => folded(textOf(item)).includes(words));
    count.textContent = `${number(shown.length)} of ${number(items.length)} ${noun}`;
    paged(list, shown, render, 100).hidden = !shown.length;
  }
  draw();
  list.classList.add("card");
  return [el("div.controls", {}, field("Search", search, "grows"), field(groupName, group)), count, list];
}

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
