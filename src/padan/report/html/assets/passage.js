// A text with its mentions marked. Offsets count code points, as in Padan's records.
"use strict";

const keyOf = (span) => span.join();
const byOpening = (a, b) => a[0] - b[0] || b[1] - a[1];
const chainClass = (chain) => (chain ? `chain-${(parseInt(chain) - 1) % 7}` : "alone");
const badge = (chain) => el(`span.badge.${chainClass(chain)}`, {}, chain || "–");

class Passage {
  constructor(text) {
    this.points = Array.from(text);
    this.script = scriptOf(text);
  }

  textOf([start, end]) {
    return this.points.slice(start, end).join("");
  }

  isClitic([start, end]) {
    const touches = (at) => /[\p{L}\p{N}-]/u.test(this.points[at] ?? "");
    return end - start <= 3 && /^(nya|ku|mu|kau)$/i.test(this.textOf([start, end])) && (touches(start - 1) || touches(end));
  }

  /** Cut the text into ranges of about `size`, outside all `spans`, and after a line or a sentence if one ends near. */
  pieces(spans, size) {
    const inside = new Uint8Array(this.points.length + 1);
    for (const [start, end] of spans) inside.fill(1, start + 1, end);
    const ranges = [];
    let start = 0;
    for (let at = size; at < this.points.length; at++) {
      const ends = () => /(\n|[.!?]["”]? |。)\S$/u.test(this.textOf([at - 3, at + 1]));
      if (at - start >= size && !inside[at] && (at - start > 3 * size || ends())) {
        ranges.push([start, at]);
        start = at;
      }
    }
    return [...ranges, [start, this.points.length]];
  }

  /** The range as nested elements. `dress(node, span)` finishes each. A mention that crosses another is cut in two. */
  render([from, to], spans, dress) {
    const root = el("div.own", this.script);
    const waiting = spans.filter(([start, end]) => start >= from && end <= to).sort(byOpening);
    const edges = [...new Set([...waiting.flat(), to])].sort((a, b) => a - b);
    const open = [];
    const parent = () => open.at(-1)?.node ?? root;
    let [done, next] = [from, 0];
    for (const edge of edges) {
      parent().append(this.textOf([done, edge]));
      done = edge;
      const closing = open.findIndex(({ span }) => span[1] === edge);
      const opening = closing < 0 ? [] : open.splice(closing).map(({ span }) => span).filter((span) => span[1] > edge);
      while (waiting[next]?.[0] === edge) opening.push(waiting[next++]);
      for (const span of opening) {
        const node = el(this.isClitic(span) ? "span.mention.clitic" : "span.mention", { role: "button", tabindex: -1, "data-span": keyOf(span) });
        dress(node, span);
        parent().append(node);
        open.push({ node, span });
      }
    }
    return root;
  }
}

function markChain(node, chain) {
  node.classList.add(chainClass(chain));
  node.dataset.number = chain ?? "";
}

const spanOf = (node) => node.dataset.span.split(",").map(Number);

/** A holder of rendered text. It is one stop for the Tab key, and the arrow keys go from mention to mention. */
function mentionHolder(kind, onChoose) {
  const mentions = () => [...holder.querySelectorAll(".mention")];
  const onclick = ({ target }) => target.matches(".mention") && onChoose(spanOf(target), target);
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const all = mentions();
    const forward = holder.querySelector(".own").matches(":dir(rtl)") ? -step : step;
    const from = event.target.matches(".mention") ? event.target : holder.querySelector(".chosen");
    all[Math.max(0, all.indexOf(from) + forward)]?.focus();
  };
  const label = "The text. The left and right arrow keys go from mention to mention, and Enter chooses one.";
  const holder = el(`div.card.passage.${kind}`, { tabindex: 0, role: "group", "aria-label": label, onclick, onkeydown });
  return holder;
}

/** Light up a chain's mentions among `nodes`, and outline the chosen one. */
function lightUp(nodes, chain, chosen) {
  const keys = new Set(chain.map(keyOf));
  for (const node of nodes) {
    node.classList.toggle("lit", keys.has(node.dataset.span));
    node.classList.toggle("chosen", node.dataset.span === (chosen && keyOf(chosen)));
  }
}

function linkFacts(link, passage) {
  const confidence = link.confidence == null ? "rule" : `confidence ${link.confidence.toFixed(2)}`;
  return el("div.soft", {}, "→ ", own(passage.textOf(link.antecedent)), ` · ${link.sieve} · ${confidence}`, el("div", {}, link.reason));
}

function printedHeading(name, documents) {
  const others = documents > 1 && soft(`Only this one of ${number(documents)} documents is printed.`);
  return [el("h2", {}, own(name)), others];
}

/** A menu of documents, above the view of the chosen one. */
function documentPicker(names, view) {
  const holder = el("div.stack");
  const picker = menu(names.map((name, position) => [position, name || `document ${position + 1}`]), { onchange: show });
  function show() {
    fill(holder, view(+picker.value));
  }
  if (!names.length) return note("There is no document.");
  show();
  const heading = names.length > 1 ? field(`Document, of ${number(names.length)}`, picker) : el("h2", {}, names[0]);
  const printed = inPrint(() => printedHeading(picker.selectedOptions[0].textContent, names.length));
  return el("div.stack", {}, el("div.controls", {}, heading), printed, holder);
}
