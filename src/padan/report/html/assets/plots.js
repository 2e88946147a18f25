// The paper's Figures 2 and 3.
"use strict";

/** Bars by distance on a logarithmic scale. Each of `series` is a class and a function from a row to its value.
 * A bar can be clicked if its distance is among those `listed`. */
function barPlot(title, rows, series, describe, listed, onDistance) {
  const [left, right, top, bottom] = [48, 470, 8, 122];
  const farthest = Math.max(10, rows.at(-1).distance);
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(...rows.map(series[0][1])))));
  const width = (right - left) / farthest;
  const x = (distance) => left + (distance - 1) * width;
  const y = (value) => bottom - ((bottom - top) * (Math.log10(value) + 0.3)) / (decades + 0.3);
  const bar = (kind, distance, from, attributes, ...children) => {
    const box = { x: x(distance), y: from, width: Math.max(1, 0.85 * width), height: bottom - from };
    return el(`svg:rect.${kind}`, { ...box, ...attributes }, ...children);
  };
  const levels = Array.from({ length: decades + 1 }, (_, power) => 10 ** power).map((value) => [
    el("svg:line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
    el("svg:text", { x: left - 5, y: y(value) + 4, "text-anchor": "end" }, number(value)),
  ]);
  const step = [1, 2, 5, 10, 20, 50, 100].find((size) => farthest / size <= 12) ?? Math.ceil(farthest / 8);
  const ticks = Array.from({ length: Math.floor(farthest / step) }, (_, i) => (i + 1) * step).map((distance) =>
    el("svg:text", { x: x(distance) + 0.42 * width, y: bottom + 13, "text-anchor": "middle" }, distance));
  const tip = (row, ending) => el("svg:title", {}, `Distance ${row.distance}: ${describe(row)}${ending}`);
  const bars = rows.map((row) => [
    series.map(([kind, value]) => value(row) > 0 && bar(kind, row.distance, y(value(row)), {})),
    listed.has(row.distance)
      ? bar("target", row.distance, top, { onclick: () => onDistance(row.distance) }, tip(row, ""))
      : bar("unlisted", row.distance, top, {}, tip(row, ". None of them is on this page.")),
  ]);
  const axis = el("svg:text", { x: (left + right) / 2, y: bottom + 27, "text-anchor": "middle" }, "distance");
  const plot = el("svg:svg.plot", { viewBox: "0 0 480 152", role: "img", "aria-label": title }, levels, ticks, axis, bars);
  return el("figure", {}, el("figcaption.soft", {}, title), plot);
}

function distancePlots(rows, listed, onDistance) {
  const all = (row) => row.small + row.large;
  return el("div.columns", {},
    barPlot("Pairs in the largest cluster", rows, [["bar.large", (row) => row.largest]],
      (row) => counted(row.largest, "pair"), listed, onDistance),
    barPlot("Clusters; solid, those of more than two pairs", rows, [["bar", all], ["bar.large", (row) => row.large]],
      (row) => `${counted(all(row), "cluster")}, ${number(row.large)} of more than two pairs`, listed, onDistance));
}
