// The view of paradigms, beside the inventory of affixes. Choosing an affix filters the paradigms.
"use strict";

function paradigmsView({ paradigms, affixes, notes }) {
  const spelled = ([prefixes, stem, suffixes]) => [...prefixes, stem, ...suffixes].join("");
  const texts = paradigms.map(({ forms }) => folded(forms.map(spelled).join("\n")));
  const search = el("input", { type: "search", dir: "auto", oninput: update });
  const affixEntries = affixes.map(({ label, forms }, number) => [number, `${label} (${forms})`]);
  const affix = menu([["", "any"], ...affixEntries], { onchange: update });
  const withLone = el("input", { type: "checkbox", oninput: update });
  const status = el("p.soft", { role: "status" });
  const list = el("ul.list.card");

  const hasChosenAffix = ([, , , numbers]) => affix.value !== "" && numbers.includes(+affix.value);

  function update() {
    const query = queryOf(search.value);
    const found = paradigms.filter(({ forms }, position) => {
      const hasAffix = affix.value === "" || forms.some(hasChosenAffix);
      return hasAffix && texts[position].includes(query);
    });
    // A word that is searched for is shown even if it stands alone.
    const shown = found.filter(({ forms }) => forms.length > 1 || query || withLone.checked);
    const hidden = found.length - shown.length;
    status.textContent = `${number(shown.length)} of ${counted(paradigms.length, "paradigm")}.`;
    if (hidden) status.textContent += ` Hidden, since they have one form: ${number(hidden)}.`;
    paged(list, shown, entry, 50).hidden = !shown.length;
  }

  // The pieces stay in one run of text, so that letters which join are not parted.
  function formEntry(form) {
    const [prefixes, stem, suffixes] = form;
    const marked = (piece, position) => el(position % 2 ? "mark" : "mark.right", {}, piece);
    const pieces = [prefixes.map(marked), stem, suffixes.map(marked)];
    const attributes = { ...scriptOf(stem), title: [...prefixes, stem, ...suffixes].join(" + ") };
    return el(`span.own.form.${hasChosenAffix(form) ? "chosen" : ""}`, attributes, pieces);
  }

  function linkEntry([label, left, right]) {
    return el("li", {}, own(left), " : ", own(right), " ", soft(own(label)));
  }

  function entry({ lemma, forms, links }) {
    const heading = el("h2", {}, own(lemma), " ", soft(counted(forms.length, "form")));
    const summary = el("summary.soft", {}, "What holds it together");
    const evidence = el("details", {}, summary, el("ul.list", {}, links.map(linkEntry)));
    const words = el("div.forms", { dir: directionOf(lemma) }, forms.map(formEntry));
    return el("li", {}, heading, words, links.length > 0 && evidence);
  }

  function affixRow({ label, forms, lexemes, examples }, position) {
    const choose = () => {
      affix.value = position;
      update();
      affix.scrollIntoView({ block: "nearest" });
    };
    const name = el("th", { scope: "row", title: examples.join(", ") }, button(own(label), choose, "link"));
    return el("tr", {}, name, el("td", {}, number(forms)), el("td", {}, number(lexemes)));
  }

  function inventory() {
    const headings = ["Affix", "Forms", "Lexemes"].map((text) => el("th", { scope: "col" }, text));
    const rows = paged(el("tbody"), affixes, affixRow, 100, 20);
    const table = el("table.numbers", {}, el("thead", {}, el("tr", {}, headings)), rows);
    return el("section.card", {}, el("h2", {}, "Affixes"), affixes.length ? table : soft("None was found."));
  }

  update();
  const fields = [field("Search", search, "grows"), field("Affix", affix), field("Show lone words", withLone)];
  const columns = [el("div.stack", {}, status, list), el("div.side", {}, inventory())];
  return el("div.stack", {}, notes.map(note), el("div.controls", { role: "search" }, fields),
    el("div.with-panel", {}, columns));
}
