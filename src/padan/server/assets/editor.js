// Correcting a document's chains, and exporting them.
//
// A correction changes the document's record, which lives only in the browser until it is
// downloaded. Each takes some chains out and puts others in. To split [Sari, ia, Budi] before Budi,
// that chain goes, and [Sari, ia] and [Budi] come. A span is [start, end] in code points.
"use strict";

// A chain's distance from a mention is measured on this many of its mentions at most.
const MOST_SPANS_MEASURED = 5000;

// Characters of a chain's title in the menu of chains to merge with.
const TITLE_IN_MENU = 40;

// For each record, its earlier states, to which Undo goes back.
const histories = new WeakMap();

// The records with corrections that are not downloaded yet.
const unsaved = new Set();

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

/** Give a record new chains. A link or an entity stays as far as it is still true of them. */
function setChains(record, chains) {
  const clusters = chains.filter((chain) => chain.length).map((chain) => chain.toSorted(byOpening));
  clusters.sort((one, other) => byOpening(one[0], other[0]));

  const indexByKey = new Map();
  clusters.forEach((chain, index) => {
    for (const span of chain) indexByKey.set(keyOf(span), index);
  });
  const indexOf = (span) => indexByKey.get(keyOf(span));

  const links = record.links.filter(({ mention, antecedent }) => {
    const index = indexOf(mention);
    return index !== undefined && index === indexOf(antecedent);
  });
  const entities = record.entities && entitiesOfChains(clusters, record.entities, indexOf);
  Object.assign(record, { clusters, links, entities });
}

/** One entity for each chain: the first earlier one whose representative is in it, or a new one. */
function entitiesOfChains(chains, earlier, indexOf) {
  const earlierByIndex = Map.groupBy(earlier, (entity) => indexOf(entity.representative));
  return chains.map((chain, index) => {
    const fresh = { representative: chain[0], type: "other" };
    const { members = [], ...entity } = earlierByIndex.get(index)?.[0] ?? fresh;
    // A group keeps its members only while each is still a mention, and of another chain.
    const isElsewhere = (member) => indexOf(member) !== undefined && indexOf(member) !== index;
    const isWholeGroup = members.length > 0 && members.every(isElsewhere);
    return isWholeGroup ? { ...entity, members } : entity;
  });
}

/** The span of the words that are selected within the element `text`, or null. */
function selectedSpan(text) {
  const selection = getSelection();
  const isWithin = text.contains(selection.anchorNode) && text.contains(selection.focusNode);
  if (selection.isCollapsed || !isWithin) return null;

  const range = selection.getRangeAt(0);
  const [, padding, words] = range.toString().match(/^(\s*)(.*?)\s*$/su);
  if (!words) return null;

  const before = new Range();
  before.setStart(text, 0);
  before.setEnd(range.startContainer, range.startOffset);
  // `Array.from` counts code points, where `length` would count an emoji twice.
  const start = Number(text.dataset.start) + Array.from(before.toString() + padding).length;
  return [start, start + Array.from(words).length];
}

/** The first occurrence of `words` that is no mention yet, from the chosen mention on, or null. */
function typedSpan(words, { points }, text, isMention) {
  const wanted = Array.from(words);
  const chosen = text.querySelector(".chosen");
  const from = chosen ? spanOf(chosen)[0] : Number(text.dataset.start);
  for (let step = 0; step < points.length; step++) {
    // At the end of the text, the search goes on from its start.
    const start = (from + step) % points.length;
    const span = [start, start + wanted.length];
    const matches = wanted.every((point, offset) => points[start + offset] === point);
    if (matches && !isMention(span)) return span;
  }
  return null;
}

/** The chains with which a mention's own could be merged: numbered ones first, then by distance. */
function chainsToMergeWith([mentionStart], ownIndex, chains) {
  const candidates = [];
  for (const chain of chains) {
    if (chain.index === ownIndex) continue;
    const measured = chain.spans.slice(0, MOST_SPANS_MEASURED);
    const away = Math.min(...measured.map(([start]) => Math.abs(start - mentionStart)));
    // A singleton has no name. There are many of them, so only the near ones are offered.
    if (chain.name || away < PART_LENGTH) candidates.push({ ...chain, away });
  }
  return candidates.sort((one, other) => !one.name - !other.name || one.away - other.away);
}

/** The controls that `documentView` shows. `redraw(span)` draws it again, with that span chosen. */
function chainEditor(record, passage, text, redraw) {
  if (!histories.has(record)) histories.set(record, []);
  const history = histories.get(record);
  const said = el("span.soft", { role: "status" });
  const typed = el("input", { placeholder: "or type them", size: 16 });
  typed.ariaLabel = "Words to add as a mention";
  const undo = button("Undo", () => {
    Object.assign(record, history.pop());
    finish(null, "Undone.");
  });
  undo.disabled = !history.length;

  function isMention(span) {
    const key = keyOf(span);
    return record.clusters.some((chain) => chain.some((other) => keyOf(other) === key));
  }

  function finish(span, message) {
    unsaved.add(record);
    undo.disabled = !history.length;
    said.textContent = message;
    redraw(span);
  }

  /** Put `chains` in the place of those at `indices`. */
  function replace(indices, chains, span, message) {
    const { clusters, links, entities } = record;
    history.push({ clusters, links, entities });
    const kept = clusters.filter((_, index) => !indices.includes(index));
    setChains(record, [...kept, ...chains]);
    finish(span, message);
  }

  function addMention(event) {
    event.preventDefault();
    const words = typed.value.trim();
    const span = words ? typedSpan(words, passage, text, isMention) : selectedSpan(text);
    if (!span || isMention(span)) {
      said.textContent =
        "Select words in the text that are no mention yet, or type them as they stand there.";
      return;
    }
    typed.value = "";
    replace([], [[span]], span, "Added. Merge it with a chain.");
  }

  function mergeControls(span, { index, spans }, chains) {
    const candidates = chainsToMergeWith(span, index, chains);
    if (!candidates.length) return false;
    const options = candidates.map((chain) => {
      const title = chain.title.slice(0, TITLE_IN_MENU);
      return [chain.index, `${chain.name ?? "–"} ${title}`];
    });
    const target = menu(options, { "aria-label": "Chain to merge with" });
    const merge = () => {
      const otherIndex = Number(target.value);
      const merged = [...spans, ...record.clusters[otherIndex]];
      replace([index, otherIndex], [merged], span, "Merged.");
    };
    return el("div.controls", {}, button("Merge with", merge), target);
  }

  function partingControls(span, { index, spans }) {
    const earlier = spans.filter((other) => byOpening(other, span) < 0);
    const later = spans.filter((other) => byOpening(other, span) > 0);
    const rest = [...earlier, ...later];
    const split = () => replace([index], [earlier, [span, ...later]], span, "Split.");
    const takeOut = () => replace([index], [rest, [span]], span, "Taken out of its chain.");
    const remove = () => replace([index], [rest], null, "Removed.");
    const buttons = [
      earlier.length > 0 && button("Split before", split),
      spans.length > 1 && button("Take out", takeOut),
      button("Remove mention", remove),
    ];
    return el("div.controls", {}, buttons);
  }

  /** The controls for the chosen mention, which is in `chain`. */
  function forMention(span, chain, chains) {
    return [mergeControls(span, chain, chains), partingControls(span, chain)];
  }

  // Pressing a button would otherwise clear the selection that it is to add.
  const keepSelection = (event) => event.preventDefault();
  const add = el("button", { onmousedown: keepSelection }, "Add mention");
  const parts = [soft("Select words to add"), typed, add, undo, said];
  const toolbar = el("form.controls.middle", { onsubmit: addMention }, parts);
  return { toolbar, forMention };
}

/** Buttons that download the documents, with their corrections, in each format. */
function exportsOf(documents) {
  const forTraining = { jsonl: "JSONL", ...ANNOTATED_FORMATS };
  const forReading = { html: "HTML", tsv: "TSV" };
  const said = el("span.soft", { role: "status" });

  async function save(format) {
    try {
      const { content, notes } = await api("convert", { documents, format });
      saveAs(`chains.${format}`, content);
      said.textContent = notes.join(" ");
      // Only a format that can be read again keeps the corrections safe.
      if (format in forTraining) unsaved.clear();
    } catch (error) {
      said.textContent = error.message;
    }
  }

  const buttonsFor = (titles) =>
    Object.entries(titles).map(([format, title]) => button(title, () => save(format)));
  const training = [soft("Download for training"), buttonsFor(forTraining)];
  const reading = [soft("for reading"), buttonsFor(forReading)];
  return el("div.controls.middle", {}, training, reading, said);
}
