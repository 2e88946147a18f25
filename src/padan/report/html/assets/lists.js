// Lists that can be searched, and marked text for their entries.
"use strict";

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

/** A list with a search box and a menu. `groupOf` gives an item's entry in the menu, and `textOf` what is searched. */
function filteredList(items, { noun, groupName, groupOf, textOf, render }) {
  const groups = [...Map.groupBy(items, groupOf)].sort((a, b) => b[1].length - a[1].length);
  const entries = groups.map(([name, members], position) => [position, `${name.slice(0, 60)} (${number(members.length)})`]);
  const group = menu([["", "all"], ...entries], { onchange: draw });
  const search = el("input", { type: "search", dir: "auto", oninput: draw });
  const [list, count] = [el("ul.list"), el("p.soft", { role: "status" })];
  function draw() {
    const words = folded(search.value.trim());
    const shown = (group.value ? groups[group.value][1] : items).filter((item) => folded(textOf(item)).includes(words));
    count.textContent = `${number(shown.length)} of ${number(items.length)} ${noun}`;
    paged(list, shown, render, 100).hidden = !shown.length;
  }
  draw();
  list.classList.add("card");
  return [el("div.controls", {}, field("Search", search, "grows"), field(groupName, group)), count, list];
}
