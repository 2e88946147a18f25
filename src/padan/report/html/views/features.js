// The view of features, whose data is that of clusters.
"use strict";

function featuresView(data) {
  return clustersView(data);
}
