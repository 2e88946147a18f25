"""The data of the view of features. It is that of their clusters, with the features' own scores."""

from collections.abc import Sequence

from padan.analogy.oppositions.feature_list import Feature
from padan.analogy.results import Cluster
from padan.files.corpus import Places
from padan.report.html.views import clusters
from padan.report.html.views.data import View, left_out


def features_view(features: Sequence[Feature], limit: int) -> View:
    shown = features[:limit]
    feature_of = {feature.cluster.id: feature for feature in shown}
    view = clusters.clusters_view(_clusters_of(shown), limit, feature_of)
    return view | {
        "view": "features",
        "notes": left_out(shown, features, "features") + view["notes"],
    }


def sources_of(view: View, features: Sequence[Feature], places: Places) -> View:
    return clusters.sources_of(view, _clusters_of(features), places)


def _clusters_of(features: Sequence[Feature]) -> list[Cluster]:
    return [feature.cluster for feature in features]
