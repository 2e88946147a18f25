// The tool Chains: finding chains, and the annotator's desk on which they are corrected.
"use strict";

// A longer text is resolved as a job. `schemas.py` has the same number.
const QUICK_LENGTH = 20000;

// What plain text seldom has, and each annotated format does. The server has the last word.
const MAY_BE_ANNOTATED = /[{\t]|^#/m;

/** `controls` are those of its form. */
function chainsTool(controls) {
  const desk = new Desk();
  const tool = new Tool({ name: "chains", controls, action: "Find chains", answer: askForChains, take });

  async function take({ read, notes, view, job }) {
    const isPasted = !job?.request.files?.length;
    const added = await desk.collection.add(view.documents, read.join("; "), isPasted);
    // The browser has the documents now.
    if (job) deleteJob(job.id);
    const [first] = added.entries;
    // Whoever has gone on correcting during the run is left where they are.
    if (first && desk.changesWhenAsked === desk.changesMade) desk.open(first);
    else desk.update();
    return [`Read ${read.join("; ")}.`, ...notes, ...added.notes];
  }

  /** A job takes a moment to start, so a short plain text with no further options is resolved at once. */
  async function askForChains(request) {
    desk.changesWhenAsked = desk.changesMade;
    const { text, model, min_confidence, annotated, ...others } = request;
    const isQuick = text?.length <= QUICK_LENGTH && !MAY_BE_ANNOTATED.test(text);
    if (isQuick && !Object.values(others).flat().some(Boolean)) {
      const record = await api("resolve", { text, model, min_confidence, id: "text" });
      return { read: ["1 document from the pasted text"], notes: [], view: { documents: [record] } };
    }
    const settings = { open_annotated: annotated === "open", given_mentions: annotated === "link" };
    return { kind: "resolve", request: { input_format: "auto", text, model, min_confidence, ...others, ...settings } };
  }

  tool.output.append(desk.node);
  return {
    node: tool.node,
    async restore() {
      await desk.restore();
      await tool.restore();
    },
  };
}

/** The list of documents, their downloads, and the open one with its editor. */
class Desk {
  constructor() {
    this.collection = new Collection(() => this.followOtherTab());
    this.changesMade = 0;
    this.changesWhenAsked = 0;
    this.picker = menu([], { onchange: () => this.open(this.collection.entries[this.picker.value]) });
    this.id = el("input", { dir: "auto", size: 14, onchange: () => this.rename() });
    this.done = el("input", { type: "checkbox", onchange: () => this.markDone() });
    this.tally = soft();
    this.source = el("p.soft");
    this.holder = el("div.stack");
    const clearing = {
      "Remove this document": () => [this.entry],
      "Clear the finished": () => this.collection.entries.filter((entry) => entry.isDone && !entry.isUnsaved),
      "Clear all": () => this.collection.entries,
    };
    const clearButtons = Object.entries(clearing).map(([text, chosen]) => stepButton(text, () => this.clear(chosen()), "link"));
    const ofDocument = [field("Document", this.picker, "grows"), field("Id", this.id), field("Done", this.done)];
    const controls = el("div.card.stack.on-screen", {},
      el("div.controls", {}, ofDocument),
      el("div.controls.middle", {}, this.tally, clearButtons),
      exportsOf(this.collection, () => this.entry, () => this.update()));
    const heading = inPrint(() => this.entry && printedHeading(this.entry.record.id, this.collection.entries.length));
    this.node = el("div.stack", { hidden: true }, controls, heading, this.source, this.holder);
  }

  async restore() {
    await this.collection.load();
    this.openKey(await saved.get("place"));
  }

  openKey(key) {
    const { entries } = this.collection;
    this.open(entries.find((entry) => entry.key === key) ?? entries[0]);
  }

  followOtherTab() {
    if (this.collection.entries.includes(this.entry)) this.update();
    else this.openKey(this.entry?.key);
  }

  open(entry) {
    this.entry = entry;
    this.update();
    if (!entry) return fill(this.holder);
    saved.put("place", entry.key);
    this.id.value = entry.record.id;
    this.source.textContent = `From the run that read ${entry.source}.`;
    let editor;
    const listeners = { onChange: () => this.noteCorrection(), onDone: () => this.finish() };
    const makeEditor = (view) => (editor = new Editor(entry, view, listeners));
    fill(this.holder, documentView(entry.record, makeEditor));
    if (entry.lastSpan) editor.view.goTo(entry.lastSpan);
  }

  /** Show the state of each document. */
  update() {
    const { entries } = this.collection;
    if (this.entry && !entries.includes(this.entry)) return this.open(entries.at(-1));
    this.node.hidden = !this.entry;
    const states = { corrected: isCorrected, done: (entry) => entry.isDone, "not downloaded": (entry) => entry.isUnsaved };
    const option = (entry, position) => {
      const own = Object.keys(states).filter((name) => states[name](entry));
      const text = [entry.record.id || `document ${position + 1}`, ...own].join(" · ");
      return el("option", { value: position, selected: entry === this.entry }, text);
    };
    fill(this.picker, entries.map(option));
    const counts = Object.entries(states).map(([name, holds]) => `${number(entries.filter(holds).length)} ${name}`);
    this.tally.textContent = `${counted(entries.length, "document")}: ${counts.join(", ")}.`;
    this.tally.classList.toggle("unsaved", entries.some((entry) => entry.isUnsaved));
    this.done.checked = Boolean(this.entry?.isDone);
  }

  noteCorrection() {
    // This keeps the browser from clearing the store when its disk runs low.
    if (!this.changesMade++) navigator.storage?.persist();
    this.collection.noteCorrection(this.entry);
    this.update();
  }

  rename() {
    const id = this.id.value.trim();
    const isTaken = this.collection.entries.some((entry) => entry !== this.entry && entry.record.id === id);
    this.id.setCustomValidity(!id || isTaken ? "Give it an id that no other document has." : "");
    if (!this.id.reportValidity()) return;
    this.entry.record.id = id;
    this.entry.touched = { ...this.entry.touched, id: true };
    this.noteCorrection();
  }

  markDone() {
    this.entry.isDone = this.done.checked;
    this.noteCorrection();
  }

  finish() {
    this.done.checked = true;
    this.markDone();
    const { entries } = this.collection;
    const inTurn = [...entries.slice(entries.indexOf(this.entry)), ...entries];
    const next = inTurn.find((entry) => !entry.isDone);
    if (next) this.open(next);
    this.node.scrollIntoView();
  }

  async clear(entries) {
    const unsaved = entries.filter((entry) => entry.isUnsaved).length;
    if (unsaved && !confirm(`The work on ${counted(unsaved, "document")} is not downloaded. Discard it?`)) return;
    await this.collection.remove(entries);
    this.openKey(this.entry.key);
  }
}
