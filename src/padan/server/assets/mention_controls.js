// The controls that the editor shows for the chosen mention: its chain, its edges, its type, its
// members and what it says.
"use strict";

const ENTITY_TYPES = ["person", "group", "organisation", "place", "animal", "work", "event", "other"];

// In a menu: the most entries, and the characters of a name and of the context on each side of it.
const MOST_MENU_ENTRIES = 300;
const NAME_IN_MENU = 30;
const CONTEXT_IN_MENU = 16;

/** A button for a step that draws the controls anew. A double click would go on to whatever takes its place. */
function stepButton(text, step, kind) {
  return button(text, (event) => event.detail > 1 || step(), kind);
}

/** A menu in which nothing is chosen at first, and buttons that need a choice. Each of `steps` gets the item. */
function menuWithSteps(label, items, describe, steps) {
  const entries = withDistinctTexts(items.map(describe)).map((text, position) => [position, text]);
  const choice = menu([["", `${label} …`], ...entries], { "aria-label": label });
  const buttons = Object.entries(steps).map(([text, step]) => stepButton(text, () => step(items[choice.value])));
  const update = () => buttons.forEach((each) => (each.disabled = !choice.value));
  choice.addEventListener("change", update);
  update();
  return el("div.controls", {}, choice, buttons);
}

function withDistinctTexts(texts) {
  const seen = new Map();
  return texts.map((text) => {
    seen.set(text, (seen.get(text) ?? 0) + 1);
    return seen.get(text) > 1 ? `${text} (${seen.get(text)})` : text;
  });
}

function shortened(text, length) {
  const points = Array.from(text.replace(/\s+/g, " "));
  return points.length > length ? `${points.slice(0, length).join("")}…` : points.join("");
}

/** `…lalu [Sari] menjual…` */
function inContext([start, end], passage) {
  const before = passage.textOf([Math.max(0, start - CONTEXT_IN_MENU), start]);
  const after = passage.textOf([end, end + CONTEXT_IN_MENU]);
  return `…${before}[${shortened(passage.textOf([start, end]), NAME_IN_MENU)}]${after}…`.replace(/\s+/g, " ");
}

const distanceBetween = (one, other) => Math.abs(one[0] - other[0]);

/** The other chains, each with its mention that is `nearest` to this one: numbered ones first, then by distance. */
function otherChains(view, span) {
  const closer = (best, other) => (distanceBetween(other, span) < distanceBetween(best, span) ? other : best);
  const others = view.chains().filter((chain) => chain !== view.chainAt(span));
  const measured = others.map((chain) => ({ ...chain, nearest: chain.spans.reduce(closer) }));
  const byDistance = (one, other) => distanceBetween(one.nearest, span) - distanceBetween(other.nearest, span);
  const near = measured.sort(byDistance).slice(0, MOST_MENU_ENTRIES);
  return near.sort((one, other) => !one.name - !other.name);
}

function mentionControls(editor, span) {
  const chain = editor.view.chainAt(span);
  const row = (...controls) => el("div.controls.middle", {}, controls);
  const edgeButton = (text, label, edge, direction) => {
    const node = button(text, () => editor.nudge(edge, direction));
    node.ariaLabel = node.title = label;
    return node;
  };
  const parting = row(
    editor.isConfirmable(span) && stepButton("Confirm", () => editor.confirm()),
    !isSame(chain.spans[0], span) && stepButton("Split before", () => editor.split()),
    chain.spans.length > 1 && stepButton("Take out", () => editor.takeOut()),
    stepButton("Remove mention", () => editor.remove()),
  );
  const edges = row(
    soft("Edges"),
    edgeButton("+[", "Add the word before", 0, -1),
    edgeButton("[−", "Drop the first word", 0, 1),
    edgeButton("−]", "Drop the last word", 1, -1),
    edgeButton("]+", "Add the word after", 1, 1),
    stepButton("Use the selection", () => editor.useSelection()),
  );
  return [parting, joiningControls(editor, span), edges, typeControl(editor, span), speechControls(editor, span)];
}

function joiningControls(editor, span) {
  const { view, record } = editor;
  const { passage } = view;
  const members = view.chainAt(span).members ?? [];
  const changeMembers = (changed, message) => editor.apply(setMembers(record, span, changed), span, message, "type");

  function describe(chain) {
    const context = inContext(chain.nearest, passage);
    return chain.name ? `${chain.name} ${shortened(titleOf(chain, passage), NAME_IN_MENU)} · ${context}` : `– ${context}`;
  }

  function dropButton(member) {
    const drop = () => changeMembers(members.filter((other) => other !== member), "The member is dropped.");
    return stepButton(["Drop the member ", own(passage.textOf(member))], drop, "link");
  }

  const others = otherChains(view, span);
  const joining = others.length > 0 && menuWithSteps("Another chain", others, describe, {
    "Move to": ({ nearest }) => editor.join("move", nearest),
    "Merge with": ({ nearest }) => editor.join("merge", nearest),
    "Add as member": ({ entity, spans }) => changeMembers([...members, entity?.representative ?? spans[0]], "It is a member."),
  });
  return [joining, members.length > 0 && el("div.controls", {}, members.map(dropButton))];
}

function typeControl(editor, span) {
  const { type } = entityAt(editor.record, editor.view.chainAt(span).index);
  const onchange = ({ target: { value } }) => {
    editor.apply(changeEntity(editor.record, span, { type: value }), span, `Its type is ${value}.`, "type");
  };
  const types = menu([...new Set([...ENTITY_TYPES, type])].map((name) => [name, name]), { onchange });
  types.value = type;
  return el("div.controls", {}, field("Type", types, "inline"));
}

function speechControls(editor, span) {
  const { view, record } = editor;
  const change = (annotation, message) => editor.apply(annotation, span, message, "speaker");
  const speak = (stretch) => change(setSpeaker(record, stretch, span), `${editor.quoted(span)} speaks it.`);

  function describe(speech) {
    const chain = speech.speaker_mention && view.chainAt(speech.speaker_mention);
    const speaker = chain ? shortened(titleOf(chain, view.passage), NAME_IN_MENU) : "nobody";
    return `${speaker}: ${shortened(view.passage.textOf(speech.span), 2 * NAME_IN_MENU)}`;
  }

  const byDistance = (one, other) => distanceBetween(one.span, span) - distanceBetween(other.span, span);
  const near = (record.speech ?? []).toSorted(byDistance).slice(0, MOST_MENU_ENTRIES);
  const known = near.length > 0 && menuWithSteps("A quotation", near, describe, {
    "Speaks it": (speech) => speak(speech.span),
    "Nobody does": (speech) => change(setSpeaker(record, speech.span, null), "It has no speaker."),
    "No speech": (speech) => change(removeSpeech(record, speech.span), "It is no longer speech."),
  });
  const fresh = stepButton("Speaks the selected words", () => editor.withSelection(speak), "link");
  return [known, el("div.controls", {}, fresh)];
}
