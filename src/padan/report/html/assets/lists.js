// Lists that can be searched, and marked text for their entries.
"use strict";

const MOST_PRINTED_ENTRIES = 1000;

/** `text` with each of `spans` wrapped by `wrap(words, position)`. A span inside the one before it is skipped. */
function withSpans(text, spans, wrap) {
  const points = Array.from(text);
  const node = el("div.own.evidence", scriptOf(text));
  let done = 0;
  for (const [position, [start, end]] of spans.entries()) {
    if (start < done) continue;
    node.append(points.slice(done, start).join(""), wrap(points.slice(start, end).join(""), position));
    done = end;
  }
  node.append(points.slice(done).join(""));
  return node;
}

/** A search as it is compared: in lower case, with single spaces, and with `...` as a label's gap. */
const queryOf = (typed) => folded(typed).replaceAll("...", "…").replace(/\s+/g, " ").trim();

/** The two sides of a label or a search, without their gaps: `he` and `she` for `He … : She …`. */
function sidesOf(label) {
  const sides = label.split(label.includes(" : ") ? " : " : ":");
  const bare = (side) => queryOf(queryOf(side).replace(/[…◌]/g, " "));
  return sides.length === 2 ? sides.map(bare) : null;
}

/** A test of whether a text holds what was typed. `He : She` also finds the label `He … : She …`. */
function matcherOf(typed) {
  const query = queryOf(typed);
  const wanted = sidesOf(query)?.toSorted().join(":");
  const hasSides = (line) => line.includes(" : ") && sidesOf(line)?.toSorted().join(":") === wanted;
  return (text) => folded(text).includes(query) || (wanted !== undefined && text.split("\n").some(hasSides));
}

/** A list with a search box and a menu. `groupOf` gives an item's entry in the menu, and `textOf` what is searched. */
function filteredList(items, { noun, groupName, groupOf, textOf, render }) {
  const groups = [...Map.groupBy(items, groupOf)].sort((a, b) => b[1].length - a[1].length);
  const entries = groups.map(([name, members], position) => [position, `${name.slice(0, 60)} (${number(members.length)})`]);
  const group = menu([["", "all"], ...entries], { onchange: draw });
  const search = el("input", { type: "search", dir: "auto", oninput: draw });
  const [list, count] = [el("ul.list"), el("p.soft", { role: "status" })];
  function draw() {
    const holds = matcherOf(search.value);
    const shown = (group.value ? groups[group.value][1] : items).filter((item) => holds(textOf(item)));
    count.textContent = `${number(shown.length)} of ${number(items.length)} ${noun}`;
    paged(list, shown, render, 100, 100, MOST_PRINTED_ENTRIES).hidden = !shown.length;
  }
  draw();
  list.classList.add("card");
  return [el("div.controls", {}, field("Search", search, "grows"), field(groupName, group)), count, list];
}
