// The explorer's tools. Each is a form, and a view of its result.
// To add one, write a function that calls `tool` of `forms.js`, and add a line to `TOOLS`.
"use strict";

// A longer text is resolved as a job. `schemas.py` has the same number.
const QUICK_LENGTH = 20000;

// Features of a projected sentence that are shown at first, and with each click for more.
const FEATURES_AT_ONCE = 20;

// The server writes `ANNOTATED_FORMATS` into `formats.js`, from its table of formats.
const FORMATS_WITH_CHAINS = ["jsonl", ...Object.keys(ANNOTATED_FORMATS)];
const DOCUMENT_FORMATS = ["text", "csv", "tsv", ...FORMATS_WITH_CHAINS];
const CORPUS_FORMATS = ["text", "counts", "csv", "tsv", "jsonl"];

// Indonesian verbs, each with its active form.
const ACTIVE_FORMS = {
  bantu: "membantu", bayar: "membayar", bangun: "membangun", bakar: "membakar", buang: "membuang",
  tulis: "menulis", tutup: "menutup", tanam: "menanam", tangkap: "menangkap", tekan: "menekan",
  ambil: "mengambil", angkat: "mengangkat", antar: "mengantar", ikat: "mengikat", ingat: "mengingat",
  injak: "menginjak",
};

const EXAMPLES = {
  story:
    "Sari dan Budi tiba di pasar. Mereka ingin membeli sebuah sepeda. " +
    'Sari membawa tabungannya, tetapi sepeda itu terlalu mahal. "Saya lelah," kata Budi.',
  news:
    "Menteri Kesehatan Laras Wibowo meresmikan sebuah rumah sakit di Kupang. " +
    "Ia berjanji menambah jumlah dokter.\n\n" +
    '"Kami butuh lebih banyak perawat," kata Laras. "Anggarannya sudah siap."',
  sentences: exampleSentences().join("\n"),
  words: [
    ...["makan", "makanan", "dimakan", "makannya"],
    ...["minum", "minuman", "diminum", "minumnya"],
    ...["tulis", "tulisan", "ditulis"],
    ...["main", "mainan", "mainnya"],
  ].join("\n"),
  verbs: Object.entries(ACTIVE_FORMS).flatMap(([stem, active]) => [stem, active, `di${stem}`]).join("\n"),
  inflections: Object.entries(ACTIVE_FORMS)
    .flatMap(([stem, active]) => [`${stem}\t${active}\tV;ACT`, `${stem}\tdi${stem}\tV;PASS`])
    .join("\n"),
  queries: "tarik\tV;ACT\nbawa\tV;ACT\najak\tV;PASS",
};

function exampleSentences() {
  const sentences = [];
  for (const who of ["He", "She"]) {
    for (const verb of ["is", "was"]) {
      for (const what of ["a pilot", "a nurse", "at home", "late", "very late"]) {
        sentences.push(`${who} ${verb} ${what}.`);
      }
    }
  }
  return sentences;
}

/** The `run` of a tool that starts a job. `extra(job)` gives nodes to put above its view. */
function asJob(kind, extra = () => null) {
  return async (request, messages) => {
    const job = await runJob(kind, request, messages);
    return job && [downloadsOf(job), extra(job), viewOf(job.view)];
  };
}

// Coreference

function modelField() {
  return choiceField("Model", "model", {
    default: "the default",
    compact: "compact",
    ranker: "ranker",
    sieve: "the paper's sieve",
  });
}

function chainsTool() {
  const options = moreOptions(
    DOCUMENT_FORMATS,
    modelField(),
    shareField("Least confidence", "min_confidence", 0),
    checkboxField("Use the file's mentions", "given_mentions"),
    checkboxField("Keep the file's chains", "keep_chains"),
  );
  const input = textOrFiles("Indonesian text", EXAMPLES.story);
  return tool([input, options], "Find chains", resolveChains);
}

async function resolveChains(request, messages) {
  if (unsaved.size && !confirm("Your corrections are not downloaded. Discard them?")) return null;
  const view = await viewOfChains(request, messages);
  if (!view) return null;
  unsaved.clear();
  return [exportsOf(view.documents), viewOf(view, chainEditor)];
}

/** A job takes a moment to start, so a short text with no further options is resolved at once. */
async function viewOfChains(request, messages) {
  const { text, model, min_confidence, ...others } = request;
  const needsJob = Object.values(others).flat().some(Boolean);
  if (text?.length <= QUICK_LENGTH && !needsJob) {
    const record = await api("resolve", { text, model, min_confidence, id: "text" });
    return { view: "chains", notes: [], documents: [record] };
  }
  const job = await runJob("resolve", request, messages);
  return job?.view;
}

/** A tool for a use of chains. It takes raw text, or documents that have their chains. */
function useTool(kind, action, ...controls) {
  const confidence = { size: 6, placeholder: "usual", inputmode: "decimal" };
  const options = moreOptions(
    DOCUMENT_FORMATS,
    controls,
    modelField(),
    lineField("Least confidence", "min_confidence", confidence),
    lineField("Id column", "id_column", { size: 10, placeholder: "id" }),
  );
  return tool([textOrFiles("Indonesian text", EXAMPLES.news), options], action, asJob(kind));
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
  );
  return tool([el("div.controls", {}, sides), options], "Score", asJob("score"));
}

// Analogy

function unitField() {
  return choiceField("Symbols", "unit", { char: "characters", word: "words" });
}

function corpusOptions(...controls) {
  const splits = { lines: "a line", sentences: "a sentence", words: "a word", phrases: "a recurrent phrase" };
  return moreOptions(
    CORPUS_FORMATS,
    choiceField("A string is", "split", splits),
    unitField(),
    numberField("Fewest pairs", "min_size", 2, { min: 2 }),
    numberField("Largest clusters", "top", 5000, { min: 1, max: 100000 }),
    controls,
    checkboxField("Fold case", "lowercase"),
  );
}

function clustersTool() {
  const input = textOrFiles("Sentences or words in any language, one a line", EXAMPLES.sentences);
  const options = corpusOptions(shareField("Least rate", "quality", 0.9));
  return tool([input, options], "Find clusters", asJob("clusters", projectionTool));
}

/** A small form that projects a sentence on the clusters of a finished job. */
function projectionTool(job) {
  async function project(request) {
    // As in the command's table, a reader is shown each feature once.
    const { evidence } = await api(`jobs/${job.id}/project?repeats=false`, request);
    if (!evidence.length) return note("It is 0 on every cluster.");
    return paged(el("ul.list"), evidence, featureEntry, FEATURES_AT_ONCE);
  }
  const sentence = lineField("Any sentence or word", "text", { required: true });
  const inner = tool(sentence, "Project", project);
  // The whole is a card already.
  inner.firstChild.classList.remove("card");
  const summary = el("summary", {}, "Project a new sentence on these clusters");
  return el("details.card", {}, summary, inner);
}

function featureEntry({ label, side, counterpart, member }) {
  const name = el("strong", {}, own(label));
  const value = soft(side > 0 ? "+1" : "−1", member && " · a member");
  return el("li", {}, name, " ", value, el("div", {}, own(counterpart)));
}

function gridsTool() {
  const input = textOrFiles("Words or sentences, one a line", EXAMPLES.words);
  const options = corpusOptions(shareField("Least saturation", "saturation", 0.5));
  return tool([input, options], "Build grids", asJob("grids"));
}

function featuresTool() {
  const input = textOrFiles("Words or sentences, one a line, or running text", EXAMPLES.verbs);
  const extensions = el("div.controls", {}, checkboxField("List allomorphs and reduplication", "extensions"));
  return tool([input, extensions, corpusOptions()], "List features", asJob("features"));
}

function paradigmsTool() {
  const input = textOrFiles("A word list, or running text", EXAMPLES.verbs);
  const options = moreOptions(
    CORPUS_FORMATS,
    choiceField("A string is", "split", { words: "a word", lines: "a line" }),
    checkboxField("Fold case", "lowercase"),
  );
  return tool([input, options], "Group words", asJob("paradigms"));
}

function inflectTool() {
  const label = "Examples: on each line a lemma, a form and its features, parted by tabs";
  const examples = textOrFiles(label, EXAMPLES.inflections);
  const queries = el("textarea", { name: "queries", rows: 3, dir: "auto", required: true }, EXAMPLES.queries);
  const top = numberField("Most forms", "top", 3, { min: 1, max: 20 });
  const encoding = lineField("Encoding", "encoding", { size: 10, placeholder: "detected" });
  const options = el("details", {}, el("summary", {}, "Options"), el("div.controls", {}, top, encoding));
  const fields = [examples, field("Queries: on each line a lemma and features", queries), options];
  return tool(fields, "Inflect", (request, messages) => {
    // The Tab key leaves the box, so the last space of a typed query stands for it.
    const parted = request.queries.replace(/^([^\t\n]*\S) +([^\s]+) *$/gm, "$1\t$2");
    return asJob("inflect")({ ...request, queries: parted }, messages);
  });
}

function solveTool() {
  const terms = [
    lineField("A", "a", { value: "buku" }, "grows"),
    lineField("is to B", "b", { value: "bukunya" }, "grows"),
    lineField("as C", "c", { value: "teh" }, "grows"),
  ];
  return tool(el("div.controls", {}, terms, unitField()), "Solve", solveEquation);
}

async function solveEquation(request) {
  const { solutions } = await api("solve", request);
  if (!solutions.length) return note("No solution was found.");
  const items = solutions.map((solution) => el("li", {}, own(solution)));
  return el("ol.card.solutions", {}, items);
}

// The page

// All are on the page at once, so that a hidden tool keeps its input and its result.
const TOOLS = {
  Chains: chainsTool(),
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

function showTool() {
  const names = Object.keys(TOOLS);
  const chosen = names.find((name) => location.hash === addressOfTool(name)) ?? "Chains";
  for (const name of names) TOOLS[name].hidden = name !== chosen;
  for (const link of toolLinks) link.ariaCurrent = link.textContent === chosen ? "page" : null;
}

fill(document.getElementById("tabs"), toolLinks);
fill(document.getElementById("view"), Object.values(TOOLS));
addEventListener("hashchange", showTool);
showTool();
