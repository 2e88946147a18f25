// Draws a view from its data. A report holds its data, and is drawn at once.
"use strict";

function viewOf(data, editor) {
  const views = {
    clusters: clustersView, grids: gridsView, scores: scoresView,
    chains: chainsView, quotes: quotesView, rewritten: rewrittenView, entities: entitiesView,
  };
  const view = views[data.view](data, editor);
  return data.uses && !editor ? withUses(view, data.uses) : view;
}

const embedded = document.getElementById("data");
if (embedded) fill(document.getElementById("view"), viewOf(JSON.parse(embedded.textContent)));
