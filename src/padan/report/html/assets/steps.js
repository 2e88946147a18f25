// A document's chains as they are after each pass, for the control that steps through the passes.
"use strict";

// The last step of a document whose links do not account for its chains.
const CORRECTIONS = "corrections";

// The two passes that find the members of a group, each with those that run after it.
const GROUP_PASSES = {
  coordination: ["pronoun", "nominal", "definite", "split_antecedent", "speaker"],
  split_antecedent: ["speaker"],
};

/** The step that gave a chain its members, or undefined. A group may get them without a link. */
function groupStep(record, index) {
  const { members, corrected } = record.entities?.[index] ?? {};
  if (!members) return undefined;
  if (corrected) return CORRECTIONS;
  const spansThem = ([start, end]) => members.every((member) => start <= member[0] && member[1] <= end);
  return record.clusters[index].some(spansThem) ? "coordination" : "split_antecedent";
}

/** The names of the steps that changed something, in order. A document without links has none. */
function stepsOf(record) {
  const steps = [...new Set(record.links.map((link) => link.sieve))];
  if (!steps.length) return steps;
  const groupSteps = new Set(record.clusters.map((_, index) => groupStep(record, index)));
  for (const [pass, laterPasses] of Object.entries(GROUP_PASSES)) {
    if (!groupSteps.has(pass) || steps.includes(pass)) continue;
    const later = steps.findIndex((step) => laterPasses.includes(step));
    steps.splice(later < 0 ? steps.length : later, 0, pass);
  }
  const partOf = partsBy(record.links);
  const isUnexplained = (chain) => chain.some((span) => partOf(span) !== partOf(chain[0]));
  if (groupSteps.has(CORRECTIONS) || record.clusters.some(isUnexplained)) steps.push(CORRECTIONS);
  return steps;
}

/** A function that gives the same key for the mentions that these links join. */
function partsBy(links) {
  const parent = new Map();
  const root = (span) => {
    const path = [];
    let key = keyOf(span);
    for (; parent.has(key); key = parent.get(key)) path.push(key);
    for (const step of path) parent.set(step, key);
    return key;
  };
  for (const { mention, antecedent } of links) {
    if (root(mention) !== root(antecedent)) parent.set(root(mention), root(antecedent));
  }
  return root;
}

/**
 * Each mention's chain once the steps `done` are made, or with null at the end.
 * A chain keeps its final number. While it is still in several parts, they also get letters.
 */
function chainsAfter(record, done) {
  const partOf = done ? partsBy(record.links.filter((link) => done.includes(link.sieve))) : () => null;
  const chainOf = new Map();
  let numbered = 0;
  for (const [index, whole] of record.clusters.entries()) {
    const entity = record.entities?.[index];
    const members = !done || done.includes(groupStep(record, index)) ? entity?.members : undefined;
    const parts = [...Map.groupBy(whole, partOf).values()];
    const shown = parts.filter((spans, part) => spans.length > 1 || (members && part === 0));
    if (whole.length > 1 || entity?.members) numbered++;
    for (const spans of parts) {
      const place = shown.indexOf(spans);
      const letter = shown.length > 1 ? "abcdefghijklmnopqrstuvwxyz"[place % 26] : "";
      const chain = { spans, entity, members, index, name: place < 0 ? null : `${numbered}${letter}` };
      for (const span of spans) chainOf.set(keyOf(span), chain);
    }
  }
  return chainOf;
}

/** `Step 2 of 5: the pronoun pass, 3 links`. */
function describeStep(record, steps, done) {
  const step = steps[done - 1];
  if (!step) return "Before the first pass";
  const opening = `Step ${done} of ${steps.length}`;
  if (step === CORRECTIONS) return `${opening}: the corrections`;
  const links = record.links.filter((link) => link.sieve === step).length;
  const groups = record.clusters.filter((_, index) => groupStep(record, index) === step).length;
  const made = [links > 0 && counted(links, "link"), groups > 0 && counted(groups, "group")];
  return `${opening}: the ${step} pass, ${made.filter(Boolean).join(" and ")}`;
}
