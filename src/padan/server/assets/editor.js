// Correcting a document's chains, and exporting them.
"use strict";

const histories = new WeakMap();
const unsaved = new Set();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** Give a record new chains. A link or an entity stays as far as it is still true of them. */
function setChains(record, chains) {
  const clusters = chains.filter((chain) => chain.length).map((chain) => chain.toSorted(byOpening));
  clusters.sort((a, b) => byOpening(a[0], b[0]));
  const chainOf = new Map(clusters.flatMap((chain, index) => chain.map((span) => [keyOf(span), index])));
  const place = (span) => chainOf.get(keyOf(span));
  const entitiesOf = Map.groupBy(record.entities ?? [], (entity) => place(entity.representative));
  const entities = record.entities && clusters.map((chain, index) => {
    const { members = [], ...entity } = entitiesOf.get(index)?.[0] ?? { representative: chain[0], type: "other" };
    const whole = members.length && members.every((member) => place(member) >= 0 && place(member) !== index);
    return whole ? { ...entity, members } : entity;
  });
  const links = record.links.filter((link) => place(link.mention) >= 0 && place(link.mention) === place(link.antecedent));
  Object.assign(record, { clusters, links, entities });
}

/** The controls that `documentView` shows. `redraw(span)` draws it again with that mention chosen. */
function chainEditor(record, passage, text, redraw) {
  if (!histories.has(record)) histories.set(record, []);
  const history = histories.get(record);
  const said = el("span.soft", { role: "status" });
  const words = el("input", { placeholder: "or type them", size: 16 });
  const isMarked = (span) => record.clusters.some((chain) => chain.some((other) => keyOf(other) === keyOf(span)));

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
    setChains(record, [...clusters.filter((_, index) => !indices.includes(index)), ...chains]);
    finish(span, message);
  }

  const undo = button("Undo", () => {
    Object.assign(record, history.pop());
    finish(null, "Undone.");
  });
  undo.disabled = !history.length;

  function selectedSpan() {
    const selection = getSelection();
    if (selection.isCollapsed || !text.contains(selection.anchorNode) || !text.contains(selection.focusNode)) return null;
    const range = selection.getRangeAt(0);
    const before = new Range();
    before.setStart(text, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const [, padding, chosen] = range.toString().match(/^(\s*)(.*?)\s*$/su);
    const start = +text.dataset.start + Array.from(before + padding).length;
    return chosen ? [start, start + Array.from(chosen).length] : null;
  }

  /** The first occurrence that is no mention yet, from the chosen mention on. */
  function typedSpan() {
    const wanted = Array.from(words.value.trim());
    const chosen = text.querySelector(".chosen");
    const from = chosen ? spanOf(chosen)[0] : +text.dataset.start;
    for (let step = 0; wanted.length && step < passage.points.length; step++) {
      const start = (from + step) % passage.points.length;
      const span = [start, start + wanted.length];
      if (wanted.every((point, i) => passage.points[start + i] === point) && !isMarked(span)) return span;
    }
    return null;
  }

  function add(event) {
    event.preventDefault();
    const span = words.value.trim() ? typedSpan() : selectedSpan();
    if (!span || isMarked(span)) {
      said.textContent = "Select words in the text that are no mention yet, or type them as they stand there.";
      return;
    }
    words.value = "";
    replace([], [[span]], span, "Added. Merge it with a chain.");
  }

  function forMention(span, { index, spans }, chains) {
    const distance = (chain) => Math.min(...chain.spans.slice(0, 5000).map(([start]) => Math.abs(start - span[0])));
    const others = chains.filter((chain) => chain.index !== index).map((chain) => ({ ...chain, away: distance(chain) }));
    const listed = others.filter((chain) => chain.name || chain.away < PART_LENGTH).sort((a, b) => !a.name - !b.name || a.away - b.away);
    const target = menu(listed.map((chain) => [chain.index, `${chain.name ?? "–"} ${chain.title.slice(0, 40)}`]), { "aria-label": "Chain to merge with" });
    const [earlier, later] = [spans.filter((other) => byOpening(other, span) < 0), spans.filter((other) => byOpening(other, span) > 0)];
    const merge = () => replace([index, +target.value], [[...spans, ...record.clusters[target.value]]], span, "Merged.");
    return [
      listed.length > 0 && el("div.controls", {}, button("Merge with", merge), target),
      el("div.controls", {},
        earlier.length > 0 && button("Split before", () => replace([index], [earlier, [span, ...later]], span, "Split.")),
        spans.length > 1 && button("Take out", () => replace([index], [[...earlier, ...later], [span]], span, "Taken out of its chain.")),
        button("Remove mention", () => replace([index], [[...earlier, ...later]], null, "Removed."))),
    ];
  }

  const keepSelection = (event) => event.preventDefault();
  const toolbar = el("form.controls.middle", { onsubmit: add }, soft("Select words to add"), words,
    el("button", { onmousedown: keepSelection }, "Add mention"), undo, said);
  words.ariaLabel = "Words to add as a mention";
  return { toolbar, forMention };
}

function exportsOf(documents) {
  const said = el("span.soft", { role: "status" });
  const save = (format) => async () => {
    try {
      const { content, notes } = await api("convert", { documents, format });
      saveAs(`chains.${format}`, content);
      said.textContent = notes.join(" ");
      if (format !== "tsv" && format !== "html") unsaved.clear();
    } catch (error) {
      said.textContent = error.message;
    }
  };
  const buttons = (formats) => Object.entries(formats).map(([format, name]) => button(name, save(format)));
  return el("div.controls.middle", {}, soft("Download for training"), buttons({ jsonl: "JSONL", conllu: "CoNLL-U", conll: "CoNLL-2012", sacr: "SACR" }),
    soft("for reading"), buttons({ html: "HTML", tsv: "TSV" }), said);
}
