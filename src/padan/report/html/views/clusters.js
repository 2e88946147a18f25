// The view of clusters: search, filters, ladders, and a sentence's other features.
"use strict";

function clustersView({ strings, places, files, clusters, summary, notes }) {
  const { id, label, kind, distance, rate, pairs, repeats, productivity } = clusters;
  const everything = id.map((_, cluster) => cluster);
  // Only the largest clusters have a score.
  const byProductivity = everything.toSorted((one, other) => (productivity[other] ?? 0) - (productivity[one] ?? 0));
  const foldedStrings = strings.map(folded);
  const panel = detailsPanel("Choose a string to see where it comes from, and its other features.");
  const list = el("div.stack");
  const status = el("p.soft", { role: "status" });

  const amount = (min) => el("input", { type: "number", min, placeholder: "any" });
  const search = el("input", { type: "search", dir: "auto", placeholder: "a word, a label or an id" });
  const kinds = menu([["", "any"], ...[...new Set(kind)].sort().map((name) => [name, name])]);
  const order = menu([["productivity", "most productive"], ["size", "largest"]]);
  const [fewest, most, nearest, farthest] = [2, 2, 1, 1].map(amount);
  const withRepeats = el("input", { type: "checkbox" });
  const filters = el("form.controls", { role: "search", oninput: update, onsubmit: (event) => event.preventDefault() },
    field("Search", search, "grows"), field("Order", order), field("Kind", kinds),
    field("Pairs from", fewest), field("Pairs up to", most),
    field("Distance from", nearest), field("Distance up to", farthest), field("Show repeats", withRepeats));

  function update() {
    const query = queryOf(search.value);
    const matches = pairMatcher(query, foldedStrings);
    const inLabel = matcherOf(query);
    const named = (cluster) => inLabel(label[cluster]) || id[cluster] === query;
    const range = (low, high) => [+low.value, +high.value || Infinity];
    const within = (value, [low, high]) => value >= low && value <= high;
    const [sizes, distances, wanted] = [range(fewest, most), range(nearest, farthest), kinds.value];
    const found = (order.value === "size" ? everything : byProductivity).filter((cluster) =>
      within(pairs[cluster].length, sizes) && within(distance[cluster], distances) &&
      (!wanted || kind[cluster] === wanted) && (named(cluster) || pairs[cluster].some(matches)));
    const all = withRepeats.checked;
    const shown = found.filter((cluster) => all || repeats[cluster] < 0 || id[cluster] === query);
    const hidden = found.length - shown.length;
    status.textContent = `${number(shown.length)} of ${counted(id.length, "cluster")}.` +
      (hidden ? ` Hidden, since they repeat a larger one: ${number(hidden)}.` : "");
    const ordered = firstThose(shown, named);
    paged(list, ordered, (cluster) => card(cluster, firstThose(pairs[cluster], matches)), 25);
  }

  function card(cluster, rungs) {
    const facts = [kind[cluster], counted(rungs.length, "pair"), `distance ${distance[cluster]}`, `rate ${rate[cluster]}%`];
    if (cluster < productivity.length) facts.push(`productivity ${number(productivity[cluster])}`);
    const original = repeats[cluster] >= 0 && soft("repeats ", linkTo(repeats[cluster]));
    const heading = el("h2", { title: `id ${id[cluster]}` }, own(label[cluster]));
    return el("article.card", {}, el("header", { dir: directionOf(strings[rungs[0][1]]) }, heading, el("bdi.soft", {}, facts.join(" · ")), original),
      ladderOf(rungs, strings, showString));
  }

  function linkTo(cluster) {
    return button(own(label[cluster]), () => {
      filters.reset();
      search.value = id[cluster];
      update();
      filters.scrollIntoView({ block: "nearest" });
    }, "link");
  }

  function placeEntry([file, line, before, phrase, after]) {
    const context = phrase && el("div.own", scriptOf(phrase), before, el("mark", {}, phrase), after);
    return el("li", {}, context, soft(el("bdi", {}, files[file]), `, line ${line}`));
  }

  function showString(string, partner) {
    const memberships = [];
    for (const cluster of everything) {
      for (const pair of pairs[cluster]) {
        if (pair[0] === string || pair[1] === string) memberships.push({ cluster, pair, side: +(pair[1] === string) });
      }
    }
    const feature = ({ cluster, pair, side }) => el("li", {},
      linkTo(cluster), " ", soft(side ? "+1" : "−1", ` · ${counted(pairs[cluster].length, "pair")}`),
      el("div.own", scriptOf(strings[pair[1 - side]]), highlighted(strings[pair[1 - side]], pair.slice(2), 1 - side)));
    const { false: distinct = [], true: repeated = [] } = Object.groupBy(memberships, ({ cluster }) => repeats[cluster] >= 0);
    const placesOf = (each) => paged(el("ul.list"), places[each], placeEntry, 50, 3);
    const ofPartner = places && [el("h3", {}, "Its counterpart: ", own(strings[partner])), placesOf(partner)];
    panel.open(el("h2", {}, own(strings[string])), places && placesOf(string), ofPartner,
      el("h3", {}, `${counted(distinct.length, "feature")} on this page`), paged(el("ul.list"), distinct, feature, 20),
      repeated.length > 0 && el("details", {}, el("summary", {}, counted(repeated.length, "repeat")), paged(el("ul.list"), repeated, feature, 20)));
  }

  function showDistance(chosen) {
    filters.reset();
    nearest.value = farthest.value = chosen;
    withRepeats.checked = !everything.some((cluster) => distance[cluster] === chosen && repeats[cluster] < 0);
    update();
  }

  update();
  const plots = summary.clusters > 0 && el("details.card", { open: innerWidth > 700 },
    el("summary", {}, `Size and distance of ${counted(summary.clusters, "cluster")}`),
    distancePlots(summary.by_distance, new Set(distance), showDistance));
  return el("div.stack", {}, notes.map(note), filters,
    el("div.with-panel", {}, el("div.stack", {}, plots, status, list), el("div.side", {}, panel.node)));
}

/** A test of whether either string of a pair holds the query, or each holds one side of `a : b`. */
function pairMatcher(query, strings) {
  const holding = (words) => strings.map((string) => string.includes(words));
  const holds = query ? holding(query) : [];
  const sides = sidesOf(query);
  const [one, other] = sides?.every(Boolean) ? sides.map(holding) : [[], []];
  // `she` holds `he` too, so the two strings must differ in what they hold.
  const contrasts = (left, right) => one[left] && other[right] && !(other[left] && one[right]);
  return ([left, right]) => holds[left] || holds[right] || contrasts(left, right) || contrasts(right, left);
}

function firstThose(items, test) {
  return [...items.filter(test), ...items.filter((item) => !test(item))];
}
