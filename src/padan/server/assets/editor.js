// The editor of one document: what each step does, its toolbar and its keys.
// `corrections.js` makes the changes, and `mention_controls.js` has the controls of the chosen mention.
"use strict";

// A learned link with less confidence is offered for checking.
const DOUBTFUL = 0.8;

const MOST_UNDO_STEPS = 200;

// Each key, what it does, and the method of `Editor` that does it.
const EDITOR_KEYS = [
  ["n", "next doubtful link", (editor) => editor.goToDoubtful(1)],
  ["p", "previous doubtful link", (editor) => editor.goToDoubtful(-1)],
  ["c", "confirm this link, and go to the next", (editor) => editor.confirm()],
  ["a", "add the selected words as a mention", (editor) => editor.add()],
  ["l", "move this mention to the chain of the one that you choose next", (editor) => editor.pick("move")],
  ["m", "merge its whole chain with that one", (editor) => editor.pick("merge")],
  ["t", "take it out of its chain", (editor) => editor.takeOut()],
  ["s", "split its chain before it", (editor) => editor.split()],
  ["x", "remove it; Delete does too", (editor) => editor.remove()],
  ["b", "give it the selected words", (editor) => editor.useSelection()],
  ["[", "add the word before it", (editor) => editor.nudge(0, -1)],
  ["]", "add the word after it", (editor) => editor.nudge(1, 1)],
  ["{", "drop its first word", (editor) => editor.nudge(0, 1)],
  ["}", "drop its last word", (editor) => editor.nudge(1, -1)],
  ["d", "mark the document as done, and open the next", (editor) => editor.onDone()],
];

// The editor that the keys and the selection go to.
let openEditor = null;

/** `entry` is a document of `collection.js`, and `view` is that of `documentView`. `onChange()` saves the entry. */
class Editor {
  constructor(entry, view, { onChange, onDone }) {
    Object.assign(this, { entry, record: entry.record, view, onChange, onDone });
    this.wordsOf = wordsSource(view.passage);
    // The words that were last selected in the text. Using a menu would lose the selection itself.
    this.selection = null;
    // `move` or `merge`, while the next mention that is chosen is the target of that step.
    this.picking = null;
    this.undone = [];
    this.toolbar = this.makeToolbar();
    this.updateToolbar();
    openEditor = this;
  }

  makeToolbar() {
    this.said = el("span.soft.said", { role: "status" });
    this.typed = el("input", { placeholder: "select words, or type them", size: 20, dir: "auto" });
    this.typed.ariaLabel = "Words to add as a mention";
    this.typed.addEventListener("input", () => (this.selection = null));
    this.undoButton = button("Undo", () => this.undo());
    this.redoButton = button("Redo", () => this.redo());
    this.doubtful = soft();
    const onsubmit = (event) => {
      event.preventDefault();
      this.add();
    };
    const controls = [
      this.typed,
      el("button", {}, "Add mention"),
      this.undoButton,
      this.redoButton,
      button("Next doubtful link", () => this.goToDoubtful(1)),
      this.doubtful,
      keysHelp(),
      this.said,
    ];
    return el("form.controls.middle.toolbar", { onsubmit }, controls);
  }

  updateToolbar() {
    this.undoButton.disabled = !this.entry.history.length;
    this.redoButton.disabled = !this.undone.length;
    this.doubtful.textContent = `${number(this.doubtfulMentions().length)} left`;
  }

  say(message) {
    this.said.textContent = message;
  }

  forMention(span) {
    return mentionControls(this, span);
  }

  quoted(span) {
    return `“${this.view.passage.textOf(span)}”`;
  }

  // Changing the document

  /** Make a correction, and choose `span` after it. `beyondChains` is `type` or `speaker` if it changes one. */
  apply(annotation, span, message, beyondChains) {
    const { history, touched } = this.entry;
    history.push(this.snapshot());
    history.splice(0, history.length - MOST_UNDO_STEPS);
    this.undone = [];
    const noted = beyondChains ? { [beyondChains]: this.quoted(span) } : {};
    this.become({ annotation, span, touched: { ...touched, chains: true, ...noted } }, message);
  }

  snapshot() {
    return { annotation: annotationOf(this.record), span: this.view.chosen(), touched: this.entry.touched };
  }

  become({ annotation, span, touched }, message) {
    Object.assign(this.record, annotation);
    Object.assign(this.entry, { touched, lastSpan: span ?? this.entry.lastSpan });
    this.selection = null;
    this.picking = null;
    this.onChange();
    this.updateToolbar();
    this.say(message);
    this.view.redraw(span);
  }

  undo() {
    if (!this.entry.history.length) return this.say("There is nothing to undo.");
    this.undone.push(this.snapshot());
    this.become(this.entry.history.pop(), "Undone.");
  }

  redo() {
    if (!this.undone.length) return this.say("There is nothing to redo.");
    this.entry.history.push(this.snapshot());
    this.become(this.undone.pop(), "Redone.");
  }

  /** Call `step(span)` with the chosen mention. */
  withChosen(step) {
    const span = this.view.chosen();
    return span ? step(span) : this.say("Choose a mention first.");
  }

  /** Call `step(words)` with the `Words` on the screen. */
  async withWords(step) {
    let words;
    try {
      words = await this.wordsOf(this.view.range());
    } catch (error) {
      return this.say(error.message);
    }
    return step(words);
  }

  isMention(span) {
    return chainIndex(this.record, span) >= 0;
  }

  // The steps

  noteSelection() {
    const { text } = this.view;
    const span = selectedSpan(text, this.view.range()[0]);
    if (span) this.typed.value = "";
    if (span || text.contains(getSelection().anchorNode)) this.selection = span;
  }

  /** Call `step(span)` with the selected words, made whole. */
  withSelection(step) {
    // The browser tells of a new selection only after a moment.
    if (selectedSpan(this.view.text, 0)) this.noteSelection();
    const { selection } = this;
    return this.withWords((words) => {
      const span = selection && words.whole(selection);
      return span ? step(span) : this.say("Select words in the text first.");
    });
  }

  add() {
    const addNew = (span) => {
      if (this.isMention(span)) return this.say(`${this.quoted(span)} is a mention already.`);
      this.typed.value = "";
      this.view.text.focus({ preventScroll: true });
      this.apply(addMention(this.record, span), span, `Added ${this.quoted(span)}. Move it to a chain.`);
    };
    const typed = this.typed.value.trim();
    if (!typed || selectedSpan(this.view.text, 0)) return this.withSelection(addNew);
    return this.withWords((words) => {
      const all = words.occurrences(typed);
      const free = all.filter((span) => !this.isMention(span));
      // The search starts at the chosen mention, and goes round.
      const [from] = this.view.chosen() ?? [0];
      const span = free.find(([start]) => start >= from) ?? free[0];
      if (span) addNew(span);
      else if (all.length) this.say(`Each “${typed}” here is a mention already.`);
      else this.say(`The text shown has no whole word or clitic “${typed}”.`);
    });
  }

  moveEdges(from, to) {
    if (!to) this.say("A mention needs at least one word, within the text shown.");
    else if (this.isMention(to)) this.say(`${this.quoted(to)} is a mention already.`);
    else this.apply(moveBoundary(this.record, from, to), to, `It is now ${this.quoted(to)}.`);
  }

  useSelection() {
    return this.withSelection((words) => this.withChosen((span) => this.moveEdges(span, words)));
  }

  nudge(edge, direction) {
    const move = (words) => this.withChosen((span) => this.moveEdges(span, words.nudged(span, edge, direction)));
    return this.withWords(move);
  }

  remove() {
    this.withChosen((span) => this.apply(removeMention(this.record, span), null, `Removed ${this.quoted(span)}.`));
  }

  takeOut() {
    this.withChosen((span) => {
      if (this.view.chainAt(span).spans.length < 2) return this.say("It is alone already.");
      this.apply(takeOut(this.record, span), span, "Taken out of its chain.");
    });
  }

  split() {
    this.withChosen((span) => {
      if (isSame(this.view.chainAt(span).spans[0], span)) return this.say("It is the first of its chain already.");
      this.apply(splitBefore(this.record, span), span, "Split.");
    });
  }

  /** Move the chosen mention to the chain of `target`, or `merge` the two chains. */
  join(how, target) {
    this.withChosen((span) => {
      if (chainIndex(this.record, span) === chainIndex(this.record, target)) return this.say("They are in one chain already.");
      const name = `“${titleOf(this.view.chainAt(target), this.view.passage)}”`;
      if (how === "merge") this.apply(mergeChains(this.record, span, target), span, `Merged with ${name}.`);
      else this.apply(moveMention(this.record, span, target), span, `Moved to ${name}.`);
    });
  }

  moveToNumber(name) {
    const chain = this.view.chains().find((each) => each.name === name);
    if (chain) this.join("move", chain.spans[0]);
    else this.say(`No chain has the number ${name}.`);
  }

  pick(how) {
    this.withChosen(() => {
      this.picking = how;
      this.view.text.focus({ preventScroll: true });
      this.say(`Choose a mention of the chain to ${how === "merge" ? "merge with" : "move it to"}. Escape cancels.`);
    });
  }

  /** Whether a click on a mention is the editor's, and so does not choose the mention. */
  takesClick(span) {
    // A selection that ends on a mention is a click too.
    if (selectedSpan(this.view.text, 0) && this.view.chosen()) return true;
    const how = this.picking;
    this.picking = null;
    if (how) this.join(how, span);
    return Boolean(how);
  }

  doubtfulMentions() {
    const doubtful = this.record.links.filter((link) => link.confidence != null && link.confidence < DOUBTFUL);
    return doubtful.map((link) => link.mention).sort(byOpening);
  }

  goToDoubtful(direction) {
    const all = direction > 0 ? this.doubtfulMentions() : this.doubtfulMentions().toReversed();
    const from = this.view.chosen() ?? this.entry.lastSpan;
    const next = (from && all.find((span) => direction * byOpening(span, from) > 0)) ?? all[0];
    if (!next) return this.say("No doubtful link is left.");
    this.picking = null;
    this.view.goTo(next);
    const { antecedent, confidence } = this.record.links.find((link) => isSame(link.mention, next));
    this.say(`Is ${this.quoted(next)} ${this.quoted(antecedent)}? Its confidence is ${confidence?.toFixed(2)}.`);
  }

  isConfirmable(span) {
    return this.record.links.some((link) => isSame(link.mention, span) && link.confidence < 1);
  }

  confirm() {
    this.withChosen((span) => {
      if (this.isConfirmable(span)) this.apply(confirmLinks(this.record, span), span, "Confirmed.");
      this.goToDoubtful(1);
    });
  }

  /** What a key does here, as a function, or undefined. */
  stepOfKey({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
    const letter = key.toLowerCase();
    const isTyping = target.matches("textarea, input:not([type=checkbox], [type=range])");
    // On many keyboards the brackets need AltGr, which Windows reports as Ctrl with Alt.
    if ((ctrlKey && !altKey) || metaKey) {
      if (isTyping && !(target === this.typed && !target.value)) return undefined;
      if (letter === "z") return () => (shiftKey ? this.redo() : this.undo());
      return letter === "y" ? () => this.redo() : undefined;
    }
    if (isTyping || target.matches("select") || (altKey && /^\w/.test(key))) return undefined;
    if (/^[1-9]$/.test(key)) return () => this.moveToNumber(key);
    const [, , step] = EDITOR_KEYS.find(([own]) => own === (key === "Delete" ? "x" : letter)) ?? [];
    return step && (() => step(this));
  }
}

function keysHelp() {
  const keys = [
    ...EDITOR_KEYS,
    ["1 to 9", "move it to the chain with that number"],
    ["← →", "go from mention to mention; Enter chooses one"],
    ["Ctrl+Z", "undo; with Shift, redo"],
  ];
  const rows = keys.map(([key, meaning]) => el("tr", {}, el("td", {}, el("kbd", {}, key)), el("td", {}, meaning)));
  const list = el("div.card.keys", { popover: "auto" }, el("table", {}, rows));
  const opener = el("button.link", { type: "button" }, "Keys");
  opener.popoverTargetElement = list;
  return [opener, list];
}

const visibleEditor = () => (openEditor?.toolbar.checkVisibility() ? openEditor : null);

document.addEventListener("selectionchange", () => visibleEditor()?.noteSelection());

document.addEventListener("keydown", (event) => {
  const editor = visibleEditor();
  if (event.key === "Escape" && editor?.picking) {
    editor.picking = null;
    editor.say("");
  }
  const step = editor?.stepOfKey(event);
  if (!step) return;
  event.preventDefault();
  editor.view.finishSteps();
  step();
});
