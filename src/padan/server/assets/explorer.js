// The explorer's tools. Each is a form, and a view of its result.
// To add one, write a function that makes a `Tool` of `tool.js`, and add a line to `TOOLS`.
"use strict";

// Features of a projected sentence that are shown at first, and with each click for more.
const FEATURES_AT_ONCE = 20;

// The solutions that are asked for, which is the server's limit, and those that are shown at first.
const MOST_SOLUTIONS = 100;
const FIRST_SOLUTIONS = 10;

// The server writes `ANNOTATED_FORMATS` into `formats.js`, from its table of formats.
const FORMATS_WITH_CHAINS = ["jsonl", ...Object.keys(ANNOTATED_FORMATS)];
const DOCUMENT_FORMATS = ["text", "csv", "tsv", ...FORMATS_WITH_CHAINS];
const CORPUS_FORMATS = ["text", "counts", "csv", "tsv", ...FORMATS_WITH_CHAINS];

// Coreference

function modelField() {
  return choiceField("Model", "model", {
    default: "the default",
    compact: "compact",
    ranker: "ranker",
    sieve: "the paper's sieve",
  });
}

function chainsControls() {
  const annotated = choiceField("A file's own chains", "annotated", {
    open: "are opened as they are",
    link: "give the mentions to link",
    replace: "are replaced",
  });
  const confidence = shareField("Least confidence", "min_confidence", 0);
  const options = moreOptions(DOCUMENT_FORMATS, modelField(), confidence, annotated);
  return [textOrFiles("Indonesian text", EXAMPLES.story), columnMenus({ withIds: true }), options];
}

/** A tool for a use of chains. It takes raw text, or documents that have their chains. */
function useTool(kind, action, ...controls) {
  const confidence = optionalNumberField("Least confidence", "min_confidence", "usual", SHARE);
  const options = moreOptions(DOCUMENT_FORMATS, controls, modelField(), confidence);
  const fields = [textOrFiles("Indonesian text", EXAMPLES.news), columnMenus({ withIds: true }), options];
  return jobTool(kind, fields, action, { prepare: (request) => ({ input_format: "auto", ...request }) });
}

function rewriteTool() {
  const forms = choiceField("Replace", "forms", {
    "pronouns,clitics,descriptions": "pronouns, -nya and descriptions",
    pronouns: "only pronouns",
    "pronouns,clitics": "pronouns and -nya",
    "pronouns,clitics,descriptions,names": "short names too",
  });
  const per = choiceField("Name an entity", "per", {
    mention: "at each mention",
    sentence: "once a sentence",
    paragraph: "once a paragraph",
  });
  return useTool("rewrite", "Rewrite", forms, per);
}

function scoreTool() {
  const sides = [filesField("Key", "key", true), filesField("Response", "response", true)];
  const options = moreOptions(
    FORMATS_WITH_CHAINS,
    choiceField("Singletons", "singletons", { keep: "keep", drop: "drop" }),
    choiceField("Match", "match", { exact: "exact", head: "by head" }),
    checkboxField("The key is partial", "partial_key"),
    lineField("Field of the text", "column", { size: 10, placeholder: "text" }),
  );
  return jobTool("score", [el("div.controls", {}, sides), options], "Score");
}

// Analogy

function unitField() {
  return choiceField("Symbols", "unit", { char: "characters", word: "words" });
}

function corpusOptions(formats, ...controls) {
  const splits = { lines: "a line", sentences: "a sentence", words: "a word", phrases: "a recurrent phrase" };
  return moreOptions(
    formats,
    choiceField("A string is", "split", splits),
    unitField(),
    numberField("Fewest pairs", "min_size", 2, { min: 2 }),
    optionalNumberField("Largest clusters", "top", "5000", { min: 1, max: 100000 }),
    controls,
    checkboxField("Fold case", "lowercase"),
  );
}

function clustersTool() {
  const input = textOrFiles("Sentences or words in any language, one a line", EXAMPLES.sentences);
  const options = corpusOptions(CORPUS_FORMATS, shareField("Least rate", "quality", 0.9));
  return jobTool("clusters", [input, columnMenus(), options], "Find clusters", { extra: projectionTool });
}

/** A small tool that projects a sentence on the clusters that `clusters` has found. */
function projectionTool(clusters, isNew) {
  async function answer(request) {
    // As in the command's table, a reader is shown each feature once.
    const { evidence } = await clusters.askJob("project?repeats=false", request, "json", tool.messages);
    return { read: [`“${request.text}”`], notes: [], evidence };
  }
  function draw({ evidence }) {
    if (!evidence.length) return note("It is 0 on every cluster.");
    const count = soft(`${counted(evidence.length, "feature")}. What it has comes before what it could take.`);
    return [count, paged(el("ul.list"), evidence, featureEntry, FEATURES_AT_ONCE)];
  }
  const controls = lineField("Any sentence or word", "text", { required: true });
  const tool = new Tool({ name: "project", controls, action: "Project", answer, draw });
  // The whole is a card already.
  tool.form.classList.remove("card");
  const summary = el("summary.on-screen", {}, "Project a new sentence on these clusters");
  const node = el("details.card.projection", {}, summary, tool.node);
  // An earlier projection was on other clusters.
  if (isNew) saved.delete("result:project");
  tool.restore().then(() => (node.open ||= Boolean(tool.result)));
  return node;
}

function featureEntry({ label, side, counterpart, member, pairs, witness }) {
  const name = el("strong", {}, own(label));
  const facts = soft(side > 0 ? "+1" : "−1", ` · ${counted(pairs, "pair")}`);
  const [left, right] = witness.map(own);
  const basis = member ? soft(" (in the corpus)") : el("div.soft", {}, "like ", left, " : ", right);
  return el("li", {}, name, " ", facts, el("div", {}, own(counterpart), basis));
}

function gridsTool() {
  const label = "Words or sentences, one a line; or saved clusters, or UniMorph's rows";
  const saturation = shareField("Least saturation", "saturation", 0.5);
  const options = corpusOptions([...CORPUS_FORMATS, "nlg", "unimorph"], saturation);
  const columns = columnMenus({ readsInflections: true });
  return jobTool("grids", [textOrFiles(label, EXAMPLES.words), columns, options], "Build grids");
}

function featuresTool() {
  const input = textOrFiles("Words or sentences, one a line; or running text, or saved clusters", EXAMPLES.verbs);
  const extensions = el("div.controls", {}, checkboxField("List allomorphs and reduplication", "extensions"));
  const options = corpusOptions([...CORPUS_FORMATS, "nlg"]);
  return jobTool("features", [input, columnMenus(), extensions, options], "List features");
}

function paradigmsTool() {
  const input = textOrFiles("A word list, or running text", EXAMPLES.verbs);
  const options = moreOptions(
    CORPUS_FORMATS,
    choiceField("A string is", "split", { words: "a word", lines: "a line" }),
    checkboxField("Fold case", "lowercase"),
  );
  return jobTool("paradigms", [input, columnMenus(), options], "Group words");
}

function inflectTool() {
  const label = "Examples: on each line a lemma, a form and its features, parted by tabs";
  const examples = textOrFiles(label, EXAMPLES.inflections);
  const queries = el("textarea", { name: "queries", rows: 3, dir: "auto", required: true }, EXAMPLES.queries);
  const top = numberField("Most forms", "top", 3, { min: 1, max: 20 });
  const fields = [examples, field("Queries: on each line a lemma and features", queries), foldedOptions(top)];
  // The Tab key leaves the box, so the last space of a typed query stands for it.
  const parted = (typed) => typed.replace(/^([^\t\n]*\S) +([^\s]+) *$/gm, "$1\t$2");
  const prepare = (request) => ({ ...request, queries: parted(request.queries) });
  return jobTool("inflect", fields, "Inflect", { prepare });
}

function solveTool() {
  const terms = [
    lineField("A", "a", { value: "buku" }, "grows"),
    lineField("is to B", "b", { value: "bukunya" }, "grows"),
    lineField("as C", "c", { value: "teh" }, "grows"),
  ];
  const controls = el("div.controls", {}, terms, unitField());
  return new Tool({ name: "solve", controls, action: "Solve", answer: solveEquation, draw: solutionsView });
}

async function solveEquation(request) {
  const { solutions, notes } = await api("solve", { ...request, top: MOST_SOLUTIONS });
  return { read: [`${request.a} : ${request.b} :: ${request.c} : x`], notes, solutions };
}

function solutionsView({ solutions }) {
  if (!solutions.length) return note("No solution was found.");
  const count = solutions.length < MOST_SOLUTIONS
    ? `${counted(solutions.length, "solution")}, the best first.`
    : `The best ${MOST_SOLUTIONS} solutions. There may be more, which the command padan solve lists.`;
  const entry = (solution) => el("li", {}, own(solution));
  const list = paged(el("ol.card.solutions"), solutions, entry, MOST_SOLUTIONS, FIRST_SOLUTIONS, MOST_SOLUTIONS);
  return [el("p.soft", {}, count), list];
}

// The page

const TOOLS = {
  Chains: chainsTool(chainsControls()),
  Quotes: useTool("quotes", "Find who said what"),
  Rewrite: rewriteTool(),
  Entities: useTool("entities", "List entities"),
  Clusters: clustersTool(),
  Features: featuresTool(),
  Grids: gridsTool(),
  Paradigms: paradigmsTool(),
  Inflect: inflectTool(),
  Solve: solveTool(),
  Score: scoreTool(),
};

const addressOfTool = (name) => `#${name.toLowerCase()}`;
const toolLinks = Object.keys(TOOLS).map((name) => el("a", { href: addressOfTool(name) }, name));

// For each tool that has been shown, the promise that it is restored. It then stays on the page.
const restorations = new Map();

const chosenTool = () => Object.keys(TOOLS).find((name) => location.hash === addressOfTool(name)) ?? "Chains";

/** The tool is hidden meanwhile, so that nothing is typed in it before its saved values are back. */
async function restoreTool(tool) {
  document.getElementById("view").append(tool.node);
  try {
    await tool.restore();
  } catch (error) {
    tool.node.prepend(errorNote(`What was saved here cannot be shown (${error.message}). Run it again.`));
  }
}

async function showTool() {
  const chosen = chosenTool();
  for (const link of toolLinks) link.ariaCurrent = link.textContent === chosen ? "page" : null;
  for (const { node } of Object.values(TOOLS)) node.hidden = true;
  const isNew = !restorations.has(chosen);
  if (isNew) restorations.set(chosen, restoreTool(TOOLS[chosen]));
  await restorations.get(chosen);
  TOOLS[chosen].node.hidden = chosen !== chosenTool();
  if (isNew) TOOLS[chosen].node.querySelector(".mention.chosen")?.scrollIntoView({ block: "center" });
}

async function clearEverything() {
  const unsaved = (await saved.startingWith("document:")).filter((entry) => entry.isUnsaved).length;
  const warning = unsaved ? ` The work on ${counted(unsaved, "document")} is not downloaded.` : "";
  if (!confirm(`Clear all inputs, results and documents from this browser?${warning}`)) return;
  const running = await saved.startingWith("job:");
  const finished = (await saved.startingWith("result:")).map((result) => result.job).filter(Boolean);
  await saved.clear();
  await Promise.all([...running, ...finished].map((job) => deleteJob(job.id)));
  location.reload();
}

fill(document.getElementById("tabs"), toolLinks);
document.getElementById("clear").addEventListener("click", clearEverything);
addEventListener("hashchange", showTool);
showTool();
