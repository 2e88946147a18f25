// The explorer's tools: each is a form, and a view of its result.
"use strict";

const QUICK_LENGTH = 20000;
const EXAMPLES = {
  text: 'Sari dan Budi tiba di pasar. Mereka ingin membeli sebuah sepeda. Sari membawa tabungannya, tetapi sepeda itu terlalu mahal. "Saya lelah," kata Budi.',
  news: 'Menteri Kesehatan Laras Wibowo meresmikan sebuah rumah sakit di Kupang. Ia berjanji menambah jumlah dokter.\n\n"Kami butuh lebih banyak perawat," kata Laras. "Anggarannya sudah siap."',
  sentences: ["He", "She"].flatMap((who) => ["is", "was"].flatMap((verb) =>
    ["a pilot", "a nurse", "at home", "late", "very late"].map((what) => `${who} ${verb} ${what}.`))).join("\n"),
  words: "makan makanan dimakan makannya minum minuman diminum minumnya tulis tulisan ditulis main mainan mainnya".replaceAll(" ", "\n"),
};

const choice = (text, name, options) => field(text, menu(Object.entries(options), { name }));
const amount = (text, name, value, limits) => field(text, el("input", { type: "number", name, value, required: true, ...limits }));
const share = (text, name, value) => amount(text, name, value, { min: 0, max: 1, step: "any" });
const flag = (text, name) => field(text, el("input", { type: "checkbox", name }));
const line = (text, name, attributes, kind) => field(text, el("input", { name, dir: "auto", ...attributes }), kind);
const upload = (text, name, required) => field(text, el("input", { type: "file", name, multiple: true, required }));
const unit = () => choice("Symbols", "unit", { char: "characters", word: "words" });

function moreOptions(formats, ...controls) {
  const named = Object.fromEntries([["", "by the extension"], ...formats.split(" ").map((format) => [format, format])]);
  return el("details", {}, el("summary", {}, "Options"), el("div.controls", {}, controls, choice("Format", "input_format", named),
    line("Column", "column", { size: 10, placeholder: "text" }), line("Encoding", "encoding", { size: 10, placeholder: "detected" })));
}

/** A box to paste in and a choice of files, of which the one used last counts. */
function source(text, example) {
  const [box, files] = [el("textarea", { name: "text", rows: 4, dir: "auto" }), upload("Or files", "files")];
  const chooser = files.lastChild;
  box.addEventListener("input", () => (chooser.value = ""));
  const useExample = () => {
    box.value = example;
    chooser.value = "";
  };
  return [field(text, box), el("div.controls", {}, files, button("Fill in an example", useExample, "link"))];
}

async function requestOf(form) {
  const request = {};
  for (const input of [...form.elements].filter(({ name }) => name)) {
    if (input.type === "file") request[input.name] = await Promise.all([...input.files].map(asUpload));
    else if (input.type === "checkbox") request[input.name] = input.checked;
    else if (input.value || input.matches("input:not([placeholder])")) request[input.name] = input.type === "number" ? +input.value : input.value;
  }
  if (request.files?.length) delete request.text;
  else if (request.files && !request.text) throw new Error("Paste some text, or choose a file.");
  return request;
}

/** `run(request, messages)` gives the nodes of the result, or null to leave the last one. */
function tool(controls, action, run) {
  const [messages, result] = [el("div.stack", { role: "status" }), el("div.stack")];
  const submit = el("button.main", {}, action);
  const form = el("form.card.stack", { onsubmit }, controls, submit);
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    fill(messages, soft("Working …"));
    try {
      const waiting = messages.firstChild;
      const nodes = await run(await requestOf(form), messages);
      waiting.remove();
      if (nodes) fill(result, nodes);
      if (nodes && result.getBoundingClientRect().top > 0.7 * innerHeight) submit.scrollIntoView();
    } catch (error) {
      fill(messages, el("p.note.error", { role: "alert" }, error.message));
    }
    submit.disabled = false;
    if (document.activeElement === document.body) submit.focus({ preventScroll: true });
  }
  return el("div.stack", {}, form, messages, result);
}

const asJob = (kind, extra = () => null) => async (request, messages) => {
  const job = await runJob(kind, request, messages);
  return job && [downloadsOf(job), extra(job), viewOf(job.view)];
};

function corpusOptions(...controls) {
  return moreOptions("text counts csv tsv jsonl", choice("A string is", "split", { lines: "a line", sentences: "a sentence", words: "a word" }),
    unit(), amount("Fewest pairs", "min_size", 2, { min: 2 }), amount("Largest clusters", "top", 5000, { min: 1, max: 100000 }),
    controls, flag("Fold case", "lowercase"));
}

async function resolveChains(request, messages) {
  if (unsaved.size && !confirm("Your corrections are not downloaded. Discard them?")) return null;
  const { text, model, min_confidence, ...rest } = request;
  const isQuick = text?.length <= QUICK_LENGTH && !Object.values(rest).flat().some(Boolean);
  const view = isQuick
    ? { view: "chains", notes: [], documents: [await api("resolve", { text, model, min_confidence, id: "text" })] }
    : (await runJob("resolve", request, messages))?.view;
  if (view) unsaved.clear();
  return view && [exportsOf(view.documents), viewOf(view, chainEditor)];
}

function projection({ id }) {
  const entry = ({ label, side, counterpart, member }) =>
    el("li", {}, el("strong", {}, own(label)), " ", soft(side > 0 ? "+1" : "−1", member && " · a member"), el("div", {}, own(counterpart)));
  const form = tool(line("Any sentence or word", "text", { required: true }), "Project", async (request) => {
    const { evidence } = await api(`jobs/${id}/project`, request);
    return evidence.length ? paged(el("ul.list"), evidence, entry, 20) : note("It is 0 on every cluster.");
  });
  form.firstChild.classList.remove("card");
  return el("details.card", {}, el("summary", {}, "Project a new sentence on these clusters"), form);
}

async function solve(request) {
  const { solutions } = await api("solve", request);
  return solutions.length ? el("ol.card.solutions", {}, solutions.map((solution) => el("li", {}, own(solution)))) : note("No solution was found.");
}

const ANNOTATED = "jsonl conll conllu sacr";
const model = () => choice("Model", "model", { default: "the default", compact: "compact", ranker: "ranker", sieve: "the paper's sieve" });

/** The form of a job that takes raw text, or documents that have their chains. */
function useControls(example, ...controls) {
  return [source("Indonesian text", example), moreOptions(`text csv tsv ${ANNOTATED}`, controls, model(),
    line("Least confidence", "min_confidence", { size: 6, placeholder: "usual", inputmode: "decimal" }),
    line("Id column", "id_column", { size: 10, placeholder: "id" }))];
}

const TOOLS = {
  Chains: tool([source("Indonesian text", EXAMPLES.text), moreOptions(`text csv tsv ${ANNOTATED}`,
    model(), share("Least confidence", "min_confidence", 0),
    flag("Use the file's mentions", "given_mentions"), flag("Keep the file's chains", "keep_chains"))], "Find chains", resolveChains),
  Quotes: tool(useControls(EXAMPLES.news), "Find who said what", asJob("quotes")),
  Rewrite: tool(useControls(EXAMPLES.news,
    choice("Replace", "forms", {
      "pronouns,clitics,descriptions": "pronouns, -nya and descriptions", pronouns: "only pronouns",
      "pronouns,clitics": "pronouns and -nya", "pronouns,clitics,descriptions,names": "short names too",
    }),
    choice("Name an entity", "per", { mention: "at each mention", sentence: "once a sentence", paragraph: "once a paragraph" })),
  "Rewrite", asJob("rewrite")),
  Entities: tool(useControls(EXAMPLES.news), "List entities", asJob("entities")),
  Clusters: tool([source("Sentences or words in any language, one a line", EXAMPLES.sentences),
    corpusOptions(share("Least rate", "quality", 0.9))], "Find clusters", asJob("clusters", projection)),
  Grids: tool([source("Words or sentences, one a line", EXAMPLES.words),
    corpusOptions(share("Least saturation", "saturation", 0.5))], "Build grids", asJob("grids")),
  Solve: tool(el("div.controls", {}, Object.entries({ A: "buku", "is to B": "bukunya", "as C": "teh" }).map(([text, value], i) =>
    line(text, "abc"[i], { value }, "grows")), unit()), "Solve", solve),
  Score: tool([el("div.controls", {}, upload("Key", "key", true), upload("Response", "response", true)), moreOptions(ANNOTATED,
    choice("Singletons", "singletons", { keep: "keep", drop: "drop" }), choice("Match", "match", { exact: "exact", head: "by head" }),
    flag("The key is partial", "partial_key"))], "Score", asJob("score")),
};

function showTool() {
  const chosen = Object.keys(TOOLS).find((name) => location.hash === `#${name.toLowerCase()}`) ?? "Chains";
  for (const [name, node] of Object.entries(TOOLS)) node.hidden = name !== chosen;
  for (const link of tabs.children) link.ariaCurrent = link.textContent === chosen ? "page" : null;
}

const tabs = fill(document.getElementById("tabs"), Object.keys(TOOLS).map((name) => el("a", { href: `#${name.toLowerCase()}` }, name)));
fill(document.getElementById("view"), Object.values(TOOLS));
addEventListener("hashchange", showTool);
showTool();
