// Draws a view from its data. A report holds its data, and is drawn at once.
"use strict";

function viewOf(data, editor) {
  return { clusters: clustersView, grids: gridsView, chains: chainsView, scores: scoresView }[data.view](data, editor);
}

const embedded = document.getElementById("data");
if (embedded) fill(document.getElementById("view"), viewOf(JSON.parse(embedded.textContent)));
