// The view of coreference chains: the text, its entities, each link's reason, and the passes one by one.
"use strict";

const PART_LENGTH = 20000;

/** `editor`, which the explorer gives, adds the controls that correct a document. */
function chainsView({ documents, notes }, editor) {
  const names = documents.map((record) => record.id);
  return el("div.stack", {}, notes.map(note), documentPicker(names, (position) => documentView(documents[position], editor)));
}

/** Each mention's chain once `links` are made, or at the end. A chain keeps its final number; while it is still in
 * several parts, they also get letters. */
function chainsAfter(record, links) {
  const parent = new Map();
  const root = (key) => {
    const path = [];
    for (; parent.has(key); key = parent.get(key)) path.push(key);
    for (const step of path) parent.set(step, key);
    return key;
  };
  for (const link of links ?? []) {
    const [one, other] = [link.mention, link.antecedent].map((span) => root(keyOf(span)));
    if (one !== other) parent.set(one, other);
  }
  const chainOf = new Map();
  let shown = 0;
  for (const [index, whole] of record.clusters.entries()) {
    const entity = record.entities?.[index];
    const parts = [...Map.groupBy(whole, (span) => links && root(keyOf(span))).values()];
    const isShown = (spans) => spans.length > 1 || Boolean(!links && entity?.members);
    const linked = parts.filter(isShown);
    shown += whole.length > 1 || Boolean(entity?.members);
    for (const spans of parts) {
      const letter = linked.length > 1 ? String.fromCharCode(97 + (linked.indexOf(spans) % 26)) : "";
      const chain = { spans, entity, index, name: isShown(spans) ? `${shown}${letter}` : null };
      for (const span of spans) chainOf.set(keyOf(span), chain);
    }
  }
  return chainOf;
}

function documentView(record, editor) {
  const passage = new Passage(record.text);
  const passes = [...new Set(record.links.map((link) => link.sieve))];
  const panel = detailsPanel("Choose a mention to see its chain and the reason for each link.", () => choose(null));
  const text = mentionHolder("", choose);
  const entities = el("ul.list");
  const lone = el("input", { type: "checkbox", checked: Boolean(editor), oninput: draw });
  const step = el("input", { type: "range", min: 0, max: passes.length, value: passes.length, oninput: refresh, "aria-label": "Passes" });
  const stepName = el("output.soft");
  const parts = menu([], { onchange: draw });
  const partsField = field("Part of the text", parts);
  let chainOf, links, ranges, chosen;

  const isLast = () => +step.value === passes.length;
  const titleOf = ({ spans, entity }) => {
    const best = entity && spans.find((span) => keyOf(span) === keyOf(entity.representative));
    return passage.textOf(best ?? spans[0]);
  };
  const corrections = editor?.(record, passage, text, (span) => {
    step.value = passes.length;
    chosen = null;
    refresh();
    goTo(span);
  });

  function refresh() {
    const pass = passes[step.value - 1];
    links = record.links.filter((link) => passes.indexOf(link.sieve) < step.value);
    chainOf = chainsAfter(record, isLast() ? null : links);
    const made = counted(links.filter((link) => link.sieve === pass).length, "link");
    stepName.value = pass ? `Step ${step.value} of ${passes.length}: the ${pass} pass, ${made}` : "Before the first pass";
    step.ariaValueText = stepName.value;
    ranges = passage.pieces(record.clusters.flat(), PART_LENGTH);
    const part = Math.min(+parts.value, ranges.length - 1);
    fill(parts, ranges.map((_, i) => el("option", { value: i, selected: i === part }, `${i + 1} of ${ranges.length}`)));
    partsField.hidden = ranges.length < 2;
    const entry = (chain) => el("li", {}, badge(chain.name), button(own(titleOf(chain)), () => goTo(chain.spans[0]), "link"),
      " ", soft([chain.entity?.type, counted(chain.spans.length, "mention")].filter(Boolean).join(" · ")));
    const shown = [...new Set(chainOf.values())].filter((chain) => chain.name);
    if (shown.length) paged(entities, shown, entry, 100);
    else fill(entities, el("li.soft", {}, "No mentions are linked."));
    draw();
  }

  function draw() {
    const fresh = new Set(links.filter((link) => link.sieve === passes[step.value - 1]).map((link) => keyOf(link.mention)));
    const spans = record.clusters.flatMap((chain) => chain.filter((span) => lone.checked || chain.length > 1 || chainOf.get(keyOf(span)).name));
    const range = ranges[parts.value];
    text.dataset.start = range[0];
    fill(text, passage.render(range, spans, (node, span) => {
      markChain(node, chainOf.get(keyOf(span)).name);
      node.classList.toggle("fresh", !isLast() && fresh.has(keyOf(span)));
    }));
    choose(chosen);
  }

  function goTo(span) {
    const part = span ? ranges.findIndex(([, end]) => span[0] < end) : +parts.value;
    if (part !== +parts.value) {
      parts.value = part;
      draw();
    }
    choose(span);
    text.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }

  function choose(span) {
    chosen = span;
    const chain = span && chainOf.get(keyOf(span));
    lightUp(text.querySelectorAll(".mention"), chain?.spans ?? [], span);
    if (!chain) return panel.close();
    const linksOf = Map.groupBy(links, (link) => keyOf(link.mention));
    const entry = (mention) => el("li", { "aria-current": keyOf(mention) === keyOf(span) && "true" },
      button(own(passage.textOf(mention)), () => goTo(mention), "link"), passage.isClitic(mention) && soft(" clitic"),
      linksOf.get(keyOf(mention))?.map((link) => linkFacts(link, passage)));
    const members = isLast() && chain.entity?.members?.map((member) => passage.textOf(member)).join(" + ");
    const position = chain.spans.findIndex((mention) => keyOf(mention) === keyOf(span));
    const skipped = position > 8 ? position - 3 : 0;
    const all = [...new Set(chainOf.values())].map((other) => ({ ...other, title: titleOf(other) }));
    panel.open(el("h2", {}, badge(chain.name), own(titleOf(chain))), members ? el("p.soft", {}, "Members: ", own(members)) : null,
      isLast() && corrections?.forMention(span, chain, all),
      skipped > 0 && button(`${counted(skipped, "earlier mention")} …`, () => goTo(chain.spans[0]), "link"),
      paged(el("ul.list"), chain.spans.slice(skipped), entry, 30));
  }

  const move = (by) => () => {
    step.value = +step.value + by;
    refresh();
  };
  const stepper = passes.length > 0 && el("div.stepper", {}, button("Back", move(-1)), step, button("Next", move(1)), stepName);
  refresh();
  const legend = el("p.soft", {}, "A number names the chain, and = marks a clitic. Passes that made no link are left out.");
  return el("div.with-panel", {},
    el("div.stack", {}, el("div.controls", {}, stepper, partsField, field("Mark lone mentions", lone)), corrections?.toolbar, text, legend),
    el("div.side.stack", {}, panel.node, el("section.card", {}, el("h2", {}, "Entities"), entities)));
}
