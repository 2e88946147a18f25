// The documents that an annotator works on. The browser keeps them until they are cleared.
//
// An *entry* is one of them:
//
//     record       the document's record, with its corrections
//     source       what it was read from, in words
//     touched      what was corrected: `chains`, its `id`, and the last mention to get a `type` or to be a `speaker`
//     isDone       the annotator has marked it so
//     isUnsaved    it has changed since it was last downloaded whole
//     changes      how often it has changed
//     history      its earlier annotations, for Undo
//     lastSpan     where the annotator was
"use strict";

// The steps of Undo that outlast the page.
const SAVED_UNDO_STEPS = 20;

const isCorrected = (entry) => Object.keys(entry.touched).length > 0;
const hasWork = (entry) => isCorrected(entry) || entry.isDone;

class Collection {
  /** `onOutsideChange()` is called when another tab of the explorer has changed the documents. */
  constructor(onOutsideChange) {
    this.entries = [];
    this.tabs = new BroadcastChannel("padan");
    this.tabs.onmessage = async ({ data: key }) => {
      const entry = await saved.get(key);
      this.entries = [...this.entries.filter((other) => other.key !== key), entry].filter(Boolean);
      this.sort();
      onOutsideChange();
    };
  }

  async load() {
    this.entries = await saved.startingWith("document:");
    this.sort();
  }

  sort() {
    this.entries.sort((one, other) => one.order - other.order);
  }

  async save(entry) {
    await saved.put(entry.key, { ...entry, history: entry.history.slice(-SAVED_UNDO_STEPS) });
    this.tabs.postMessage(entry.key);
  }

  noteCorrection(entry) {
    entry.isUnsaved = true;
    entry.changes++;
    return this.save(entry);
  }

  async remove(entries) {
    const gone = new Set(entries);
    this.entries = this.entries.filter((entry) => !gone.has(entry));
    await Promise.all(entries.map(({ key }) => saved.delete(key)));
    for (const { key } of entries) this.tabs.postMessage(key);
  }

  /**
   * Take in the records of a run, and give their entries with notes for the user.
   *
   * Nothing that was worked on is replaced. A record takes the place of an untouched one with its id
   * and text, and a pasted text that of the last untouched paste. Otherwise a taken id gets a number.
   */
  async add(records, source, isPasted) {
    const byId = Map.groupBy(this.entries, (entry) => entry.record.id);
    const earlierOf = ({ id, text }) => (byId.get(id) ?? []).filter(({ record }) => record.text === text);
    const superseded = new Set(records.flatMap(earlierOf));
    const isReplaced = (entry) => !hasWork(entry) && (superseded.has(entry) || (isPasted && entry.isPasted));
    const removing = this.remove(this.entries.filter(isReplaced));

    const taken = new Set(this.entries.map((entry) => entry.record.id));
    const notes = [];
    let order = this.entries.at(-1)?.order ?? 0;
    const entries = records.map((record) => {
      const worked = earlierOf(record).filter(hasWork);
      const twin = worked.find((entry) => hasSameChains(entry.record, record));
      if (twin) return twin;
      const id = freeId(record.id, taken);
      if (worked.length) notes.push(`Your work on “${record.id}” is kept. Its new chains are in “${id}”.`);
      taken.add(id);
      const key = `document:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
      const entry = { key, order: ++order, record: { ...record, id }, source, isPasted, touched: {}, changes: 0, history: [] };
      this.entries.push(entry);
      return entry;
    });
    await Promise.all([removing, ...entries.map((entry) => this.save(entry))]);
    return { entries, notes };
  }
}

function hasSameChains(one, other) {
  const spelled = ({ clusters }) => clusters.map((chain) => chain.toSorted(byOpening).join(" ")).sort().join("|");
  return spelled(one) === spelled(other);
}

/** `text`, or else `text-2`, `text-3` and so on. */
function freeId(id, taken) {
  let free = id;
  for (let number = 2; taken.has(free); number++) free = `${id}-${number}`;
  return free;
}
