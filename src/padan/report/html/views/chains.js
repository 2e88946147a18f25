// The view of coreference chains: the text, its entities, each link's reason, and the passes one by one.
"use strict";

// About so many characters of a text are on the screen at a time.
const PART_LENGTH = 20000;

// A mention that is later than this in its chain is listed after only a few of those before it.
const MOST_EARLIER_MENTIONS = 8;
const FEW_EARLIER_MENTIONS = 3;

function chainsView({ documents, notes }) {
  const names = documents.map((record) => record.id);
  const picker = documentPicker(names, (position) => documentView(documents[position]));
  return el("div.stack", {}, notes.map(note), picker);
}

/** The words that name a chain. */
function titleOf({ spans, entity }, passage) {
  const best = entity && spans.find((span) => keyOf(span) === keyOf(entity.representative));
  return passage.textOf(best ?? spans[0]);
}

/**
 * One document. The explorer gives `makeEditor`, which adds the controls that correct it.
 * That gets the `view` below, and gives `toolbar`, `forMention(span)` and `takesClick(span)`.
 */
function documentView(record, makeEditor) {
  const passage = new Passage(record.text);
  const hint = "Choose a mention to see its chain and the reason for each link.";
  const panel = detailsPanel(hint, () => choose(null));
  const text = mentionHolder("on-screen", (span) => editor?.takesClick(span) || choose(span));
  const entities = el("ul.list");
  const lone = el("input", { type: "checkbox", checked: Boolean(makeEditor), oninput: draw });
  const step = el("input", { type: "range", min: 0, oninput: refresh, "aria-label": "Passes" });
  const stepName = el("output.soft");
  const stepper = el("div.stepper", {}, button("Back", () => move(-1)), step, button("Next", () => move(1)), stepName);
  const parts = menu([], { onchange: draw });
  const partsField = field("Part of the text", parts);
  let steps, chainOf, links, ranges;
  let chosen = null;

  const isLast = () => +step.value === steps.length;
  const view = {
    passage,
    text,
    goTo,
    chosen: () => chosen,
    range: () => ranges[parts.value],
    chainAt: (span) => chainOf.get(keyOf(span)),
    chains: () => [...new Set(chainOf.values())],
    /** Draw the finished chains anew, with this span chosen. */
    redraw(span) {
      chosen = null;
      showLastStep();
      goTo(span);
    },
    finishSteps: () => isLast() || showLastStep(),
  };
  const editor = makeEditor?.(view);

  function showLastStep() {
    steps = stepsOf(record);
    step.max = steps.length;
    step.value = steps.length;
    stepper.hidden = !steps.length;
    refresh();
  }

  function move(by) {
    step.value = +step.value + by;
    refresh();
  }

  function refresh() {
    const done = steps.slice(0, +step.value);
    links = record.links.filter((link) => done.includes(link.sieve));
    chainOf = chainsAfter(record, isLast() ? null : done);
    stepName.value = describeStep(record, steps, done.length);
    step.ariaValueText = stepName.value;

    ranges = passage.pieces(record.clusters.flat(), PART_LENGTH);
    const part = Math.min(+parts.value, ranges.length - 1);
    const option = (_, at) => el("option", { value: at, selected: at === part }, `${at + 1} of ${ranges.length}`);
    fill(parts, ranges.map(option));
    partsField.hidden = ranges.length < 2;

    const shown = view.chains().filter((chain) => chain.name);
    if (shown.length) paged(entities, shown, entityEntry, 100, 100, Infinity);
    else fill(entities, el("li.soft", {}, "No mentions are linked."));
    draw();
  }

  function entityEntry(chain) {
    const name = button(own(titleOf(chain, passage)), () => goTo(chain.spans[0]), "link");
    const facts = [chain.entity?.type, counted(chain.spans.length, "mention")];
    return el("li", {}, badge(chain.name), name, " ", soft(facts.filter(Boolean).join(" · ")));
  }

  /** These ranges of the text with their mentions marked, and outlined if the last step linked them. */
  function rendered(ownRanges) {
    const lastStep = !isLast() && steps[step.value - 1];
    const fresh = new Set(links.filter((link) => link.sieve === lastStep).map((link) => keyOf(link.mention)));
    const isMarked = (chain) => (span) => lone.checked || chain.length > 1 || view.chainAt(span).name;
    const spans = record.clusters.flatMap((chain) => chain.filter(isMarked(chain)));
    const dress = (node, span) => {
      markChain(node, view.chainAt(span).name);
      node.classList.toggle("fresh", fresh.has(keyOf(span)));
    };
    return ownRanges.map((range) => passage.render(range, spans, dress));
  }

  function draw() {
    fill(text, rendered([view.range()]));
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
    const chain = span && view.chainAt(span);
    chosen = chain ? span : null;
    lightUp(text.querySelectorAll(".mention"), chain?.spans ?? [], chosen);
    if (!chain) return panel.close();

    const linksOf = Map.groupBy(links, (link) => keyOf(link.mention));
    const isChosen = (mention) => keyOf(mention) === keyOf(span);
    const entry = (mention) => el("li", { "aria-current": isChosen(mention) && "true" },
      button(own(passage.textOf(mention)), () => goTo(mention), "link"),
      passage.isClitic(mention) && soft(" clitic"),
      linksOf.get(keyOf(mention))?.map((link) => linkFacts(link, passage)));
    const position = chain.spans.findIndex(isChosen);
    const skipped = position > MOST_EARLIER_MENTIONS ? position - FEW_EARLIER_MENTIONS : 0;
    const members = chain.members?.map((member) => passage.textOf(member)).join(" + ");
    panel.open(
      el("h2", {}, badge(chain.name), own(titleOf(chain, passage))),
      members && el("p.soft", {}, "Members: ", own(members)),
      isLast() && editor?.forMention(span),
      skipped > 0 && button(`${counted(skipped, "earlier mention")} …`, () => goTo(chain.spans[0]), "link"),
      paged(el("ul.list"), chain.spans.slice(skipped), entry, 30),
    );
  }

  showLastStep();
  const controls = el("div.controls", {}, stepper, partsField, field("Mark lone mentions", lone));
  const printed = inPrint(() => [!isLast() && note(stepName.value), el("div.passage", {}, rendered(ranges))]);
  const legend = el("p.soft", {}, "A number names the chain, and = marks a clitic. ",
    el("span.on-screen", {}, "Passes that changed nothing are left out."));
  const entitiesCard = el("section.card", {}, el("h2", {}, "Entities"), entities);
  return el("div.with-panel", {},
    el("div.stack", {}, controls, editor?.toolbar, text, printed, legend),
    el("div.side.stack", {}, panel.node, entitiesCard));
}
