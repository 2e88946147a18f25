// The explorer's forms: their fields, the request that they make, and the messages that come back.
// A control's `name` is the field of the request that it fills.
"use strict";

// If a result starts lower than this share of the window, the page scrolls to it.
const LOWEST_RESULT = 0.7;

// How the server names a setting, perhaps with a value: `column`, or `split` set to "words".
const SETTING_IN_MESSAGE = /`(\w+)`(?: set to "([^"]*)")?/g;

/** A menu. `options` has the text of each value. */
function choiceField(label, name, options) {
  return field(label, menu(Object.entries(options), { name }));
}

function numberField(label, name, value, limits) {
  return field(label, el("input", { type: "number", name, value, required: true, ...limits }));
}

function shareField(label, name, value) {
  return numberField(label, name, value, { min: 0, max: 1, step: "any" });
}

function checkboxField(label, name) {
  return field(label, el("input", { type: "checkbox", name }));
}

function lineField(label, name, attributes, kind) {
  return field(label, el("input", { name, dir: "auto", ...attributes }), kind);
}

function filesField(label, name, required) {
  return field(label, el("input", { type: "file", name, multiple: true, required }));
}

/** A box to paste in and a choice of files, of which the one used last counts. */
function textOrFiles(label, example) {
  const box = el("textarea", { name: "text", rows: 4, dir: "auto" });
  const files = filesField("Or files", "files");
  const forgetFiles = () => (files.lastChild.value = "");
  box.addEventListener("input", forgetFiles);
  const useExample = () => {
    box.value = example;
    forgetFiles();
  };
  const exampleButton = button("Fill in an example", useExample, "link");
  return [field(label, box), el("div.controls", {}, files, exampleButton)];
}

/** The folded part of a form: `controls`, and then how to read files in one of `formats`. */
function moreOptions(formats, ...controls) {
  const formatOptions = { "": "by the extension" };
  for (const format of formats) formatOptions[format] = format;
  const reading = [
    choiceField("Format", "input_format", formatOptions),
    lineField("Column", "column", { size: 10, placeholder: "text" }),
    lineField("Encoding", "encoding", { size: 10, placeholder: "detected" }),
  ];
  const summary = el("summary", {}, "Options");
  return el("details", {}, summary, el("div.controls", {}, controls, reading));
}

async function requestOf(form) {
  const request = {};
  for (const control of form.elements) {
    const { name, type, value } = control;
    if (!name) continue;
    if (type === "file") {
      request[name] = await Promise.all([...control.files].map(asUpload));
    } else if (type === "checkbox") {
      request[name] = control.checked;
    } else if (value || control.matches("input:not([placeholder])")) {
      // An empty field with a placeholder is left out, so that the server's default holds.
      request[name] = type === "number" ? Number(value) : value;
    }
  }
  if (request.files?.length) delete request.text;
  else if (request.files && !request.text) throw new Error("Paste some text, or choose a file.");
  return request;
}

/**
 * A message of the server in the words of the form. A name that the form lacks stays as it is.
 *
 *     Use `split` set to "sentences".   becomes   Use “A string is” set to “a sentence”.
 */
function withLabels(message, form) {
  return message.replace(SETTING_IN_MESSAGE, (asWritten, name, value) => {
    const control = [...form.elements].find((each) => each.name === name);
    if (!control) return asWritten;
    // A label holds its text first, and then its control.
    const label = control.labels[0].firstChild.textContent;
    if (value === undefined) return `“${label}”`;
    const option = [...(control.options ?? [])].find((each) => each.value === value);
    return `“${label}” set to “${option?.textContent ?? value}”`;
  });
}

/**
 * A form with the button `action`, and under it the messages and the result.
 * `run(request, messages)` gives the nodes of the result, or null to leave the last one.
 * `messages` is what `runJob` takes.
 */
function tool(controls, action, run) {
  const submit = el("button.main", {}, action);
  const form = el("form.card.stack", { onsubmit }, controls, submit);
  const area = el("div.stack", { role: "status" });
  const result = el("div.stack");
  const reword = (message) => withLabels(message, form);

  function show(nodes) {
    fill(result, nodes);
    if (result.getBoundingClientRect().top > LOWEST_RESULT * innerHeight) submit.scrollIntoView();
  }

  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    const waiting = soft("Working …");
    fill(area, waiting);
    try {
      const nodes = await run(await requestOf(form), { area, reword });
      waiting.remove();
      if (nodes) show(nodes);
    } catch (error) {
      fill(area, el("p.note.error", { role: "alert" }, reword(error.message)));
    }
    submit.disabled = false;
    // Disabling the button took the focus from it, and a keyboard's user needs it back.
    if (document.activeElement === document.body) submit.focus({ preventScroll: true });
  }

  return el("div.stack", {}, form, area, result);
}
