// What a page does when it is printed. Paper has no buttons and cannot scroll, so what those would
// show is either printed too, or said to be missing.
"use strict";

/** An element that only a printout has. `build()` gives its content at the time of printing. */
function inPrint(build) {
  const node = el("div.in-print.built");
  node.addEventListener("printing", () => fill(node, build()));
  return node;
}

/** A note for a printout of `view`, if the reader has left some of its parts folded. */
function foldedPartsNote(view) {
  const text = "The parts marked ▸ are folded. Open them before printing to have their content.";
  return inPrint(() => view.querySelector("details:not([open])") && el("p.soft", {}, text));
}

addEventListener("beforeprint", () => {
  // Lists grow first, since their new entries may have printed forms of their own.
  for (const selector of [".more", ".built"]) {
    for (const node of document.querySelectorAll(selector)) node.dispatchEvent(new Event("printing"));
  }
});

addEventListener("afterprint", () => {
  for (const node of document.querySelectorAll(".built")) fill(node);
});
