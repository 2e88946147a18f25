// Finding what the user means to mark: whole words and real clitics, never the `ia` of `Indonesia`.
// The server knows which endings are clitics. A span is [start, end] in code points.
"use strict";

/** The words of the part of a text that is on the screen. */
class Words {
  constructor(passage, [from, to], { words, pieces }) {
    const moved = (spans) => spans.map(([start, end]) => [from + start, from + end]);
    this.passage = passage;
    this.range = [from, to];
    this.words = moved(words);
    // These are also cut at what only may be a clitic, for a user who points at one.
    this.pieces = moved(pieces);
  }

  /** The span widened to whole pieces, or null if it holds none. */
  whole([start, end]) {
    const touched = this.pieces.filter((piece) => piece[0] < end && start < piece[1]);
    return touched.length ? [touched[0][0], touched.at(-1)[1]] : null;
  }

  /** The span with its start (edge 0) or its end (1) moved by one piece to the left (-1) or right (1), or null. */
  nudged(span, edge, direction) {
    const edges = this.pieces.map((piece) => piece[edge]);
    const next = direction > 0 ? edges.find((at) => at > span[edge]) : edges.findLast((at) => at < span[edge]);
    const moved = span.with(edge, next);
    return moved[0] < moved[1] ? moved : null;
  }

  /** Each place where the typed words stand whole. A clitic may be typed `nya`, `-nya` or `=nya`. */
  occurrences(typed) {
    const compact = (text) => folded(text).replace(/\s+/g, "");
    const wanted = compact(typed).replace(/^[-=](?=.)|(?<=.)[-=]$/g, "");
    const found = [];
    for (const [first, [start]] of this.words.entries()) {
      for (let last = first; last < this.words.length; last++) {
        const span = [start, this.words[last][1]];
        const text = compact(this.passage.textOf(span));
        if (text === wanted) found.push(span);
        if (text === wanted || !wanted.startsWith(text)) break;
      }
    }
    return found;
  }
}

/** A function that gives the `Words` of a range of the passage, and asks the server once for each. */
function wordsSource(passage) {
  const known = new Map();
  return async (range) => {
    if (!known.has(keyOf(range))) {
      const reply = await api("words", { text: passage.textOf(range) });
      known.set(keyOf(range), new Words(passage, range, reply));
    }
    return known.get(keyOf(range));
  };
}

/** The span that is selected within the element `text`, which shows the passage from `offset` on, or null. */
function selectedSpan(text, offset) {
  const selection = getSelection();
  if (selection.isCollapsed || !text.contains(selection.anchorNode) || !text.contains(selection.focusNode)) return null;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const offsetOf = (node, within) => {
    const before = new Range();
    before.setStart(text, 0);
    before.setEnd(node, within);
    // `Array.from` counts code points, where `length` would count an emoji twice.
    return offset + Array.from(before.toString()).length;
  };
  return [offsetOf(startContainer, startOffset), offsetOf(endContainer, endOffset)];
}
