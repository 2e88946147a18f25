// The paper's ladder: a pair on each rung, with the differing parts highlighted and aligned.
"use strict";

/** `edits` holds four code point offsets for each: start and end on the left, then on the right. */
function highlighted(text, edits, side) {
  const points = Array.from(text);
  const parts = [];
  let done = 0;
  for (let at = 2 * side; at < edits.length; at += 4) {
    const [start, end] = edits.slice(at, at + 2);
    const differing = points.slice(start, end).join("") || null;
    parts.push(points.slice(done, start).join(""), el(side ? "mark.right" : "mark", {}, differing));
    done = end;
  }
  return [...parts, points.slice(done).join("")];
}

/** Indent each string so that the first differences line up, as far as there is room. Cutting the strings into the
 * cells of a table would break up words in scripts whose letters join. */
function align(ladder) {
  const strings = [...ladder.querySelectorAll(".own")];
  ladder.style.removeProperty("--left-width");
  for (const string of strings) string.parentNode.style.paddingInlineStart = "";
  const measured = strings.map((string) => {
    const cell = string.parentNode;
    const [room, box] = [cell, string].map((node) => node.getBoundingClientRect());
    const mark = (string.querySelector("mark") ?? string).getClientRects()[0] ?? box;
    const before = cell.matches(":dir(rtl)") ? room.right - mark.right : mark.left - room.left;
    const wraps = box.height > 1.8 * parseFloat(getComputedStyle(string).fontSize);
    return { cell, before, width: wraps ? room.width : box.width + 1, spare: wraps ? 0 : room.width - box.width - 1 };
  });
  for (const side of [0, 1]) {
    const column = measured.filter((_, position) => position % 2 === side);
    const fitting = (goal) => column.filter(({ before, spare }) => before <= goal && goal - before <= spare).length;
    const goals = column.map(({ before }) => [fitting(before), before]);
    const [, goal] = goals.reduce((best, other) => (other[0] > best[0] ? other : best), [0, 0]);
    let widest = 0;
    for (const { cell, before, width, spare } of column) {
      const indent = Math.max(0, Math.min(goal - before, spare));
      cell.style.paddingInlineStart = `${indent}px`;
      widest = Math.max(widest, indent + width);
    }
    if (side === 0) ladder.style.setProperty("--left-width", `${widest}px`);
  }
}

/** `pairs` are `[left, right, ...edits]`, with the strings by their numbers. */
function ladderOf(pairs, strings, onString) {
  const cell = (string, partner, edits, side) => {
    const text = strings[string];
    const attributes = { ...scriptOf(text), role: "button", tabindex: 0, onclick: () => onString(string, partner) };
    return el("div", {}, el("span.own", attributes, highlighted(text, edits, side)));
  };
  const rung = ([left, right, ...edits]) =>
    el("div.rung", {}, cell(left, right, edits, 0), el("span.colon", {}, ":"), cell(right, left, edits, 1));
  const ladder = el("div.ladder", { dir: directionOf(strings[pairs[0][1]]) });
  new ResizeObserver(() => requestAnimationFrame(() => align(ladder))).observe(ladder);
  return paged(ladder, pairs, rung, 200, pairs.length > 6 ? 5 : 6);
}
