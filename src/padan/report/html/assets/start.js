// Draws a view from its data. A report holds its data, and is drawn at once.
"use strict";

/** `VIEWS` is written by `page.py`, from the table of views. */
function viewOf(data) {
  const view = VIEWS[data.view](data);
  view.append(foldedPartsNote(view));
  return data.uses ? withUses(view, data.uses) : view;
}

const USE_TITLES = { quotes: "Who said what", rewritten: "Rewritten", entities: "Entities" };

/** The view of chains, with buttons that show each of `uses` in its place. */
function withUses(chains, uses) {
  const holder = el("div.stack", {}, chains);
  const tab = (title, draw) => button(title, ({ target }) => {
    for (const other of tabs) other.ariaPressed = other === target;
    fill(holder, draw());
  });
  const tabs = [tab("Chains", () => chains), ...uses.map((use) => tab(USE_TITLES[use.view], () => viewOf(use)))];
  for (const each of tabs) each.ariaPressed = each === tabs[0];
  return el("div.stack", {}, el("div.controls", { role: "group", "aria-label": "Views" }, tabs), holder);
}

const embedded = document.getElementById("data");
if (embedded) fill(document.getElementById("view"), viewOf(JSON.parse(embedded.textContent)));
