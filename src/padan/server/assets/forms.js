// The explorer's forms: their fields, the request that they make, and the messages that come back.
// A control's `name` is the field of the request that it fills.
"use strict";

// How the server names a setting, perhaps with a value: `column`, or `split` set to "words".
const SETTING_IN_MESSAGE = /`(\w+)`(?: set to "([^"]*)")?/g;

// The last sentence of a message, if it is for whoever starts the server, or for a programmer.
const FOR_THE_SERVER = /(?<=\. )[^.]*(?:--max-\w+|max_bytes|max_jobs)[^.]*\.$/;
const FOR_A_PROGRAMMER = / \/docs describes the request\.$/;

// The place of an upload in a request. The message goes on to name the file.
const PLACE_OF_UPLOAD = /`\w+\.\d+\.name`/g;

/** A menu. `options` has the text of each value. */
function choiceField(label, name, options) {
  return field(label, menu(Object.entries(options), { name }));
}

function numberField(label, name, value, limits) {
  return field(label, el("input", { type: "number", name, value, required: true, ...limits }));
}

/** A number that may be left out, so that the server's default holds. */
function optionalNumberField(label, name, placeholder, limits) {
  return field(label, el("input", { type: "number", name, placeholder, ...limits }));
}

const SHARE = { min: 0, max: 1, step: "any" };

function shareField(label, name, value) {
  return numberField(label, name, value, SHARE);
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
  box.addEventListener("input", () => (files.lastChild.value = ""));
  const useExample = () => {
    box.value = example;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const exampleButton = button("Fill in an example", useExample, "link");
  return [field(label, box), el("div.controls", {}, files, exampleButton)];
}

/** The folded part of a form: `controls`, and then how to read files in one of `formats`. */
function moreOptions(formats, ...controls) {
  const formatOptions = { "": "detected" };
  for (const format of formats) formatOptions[format] = format;
  return foldedOptions(controls, choiceField("Format", "input_format", formatOptions));
}

function foldedOptions(...controls) {
  const encoding = lineField("Encoding", "encoding", { size: 10, placeholder: "detected" });
  const summary = el("summary", {}, "Options");
  const options = el("details", {}, summary, el("div.controls", {}, controls, encoding));
  // A browser cannot point at an invalid value that is folded away, and would say nothing.
  options.addEventListener("invalid", () => (options.open = true), { capture: true });
  return options;
}

const namedControls = (form) => [...form.elements].filter((control) => control.name);

async function requestOf(form) {
  const request = {};
  for (const control of namedControls(form)) {
    const { name, type, value } = control;
    if (type === "file") {
      request[name] = await Promise.all([...control.files].map(asUpload));
    } else if (type === "checkbox") {
      request[name] = control.checked;
    } else if (value || control.matches("input:not([placeholder])")) {
      // An empty field with a placeholder is left out, so that the server's default holds.
      request[name] = type === "number" ? Number(value) : value;
    }
  }
  if (request.files?.length) {
    delete request.text;
  } else if (request.files) {
    if (!request.text?.trim()) throw new Error("Paste some text, or choose a file.");
    // A pasted table has no extension to tell its format.
    if (request.column) request.input_format ??= form.dataset.pastedFormat;
  }
  return request;
}

/** What a form holds, by the names of its controls. */
function valuesOf(form) {
  const valueOf = ({ type, files, checked, value }) => {
    if (type === "file") return [...files];
    return type === "checkbox" ? checked : value;
  };
  return Object.fromEntries(namedControls(form).map((control) => [control.name, valueOf(control)]));
}

function putValues(form, values) {
  for (const control of namedControls(form)) {
    const value = values[control.name];
    if (value === undefined) continue;
    if (control.type === "file") setFiles(control, value);
    else if (control.type === "checkbox") control.checked = value;
    else control.value = value;
  }
}

function setFiles(control, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  control.files = transfer.files;
}

/**
 * A message of the server in the words of the form. A name that the form lacks stays as it is.
 *
 *     Use `split` set to "sentences".   becomes   Use “A string is” set to “a sentence”.
 */
function withLabels(message, form) {
  const forTheUser = message
    .replace(FOR_THE_SERVER, "Whoever runs the server can raise this limit.")
    .replace(FOR_A_PROGRAMMER, "")
    .replace(PLACE_OF_UPLOAD, "A file cannot be used");
  return forTheUser.replace(SETTING_IN_MESSAGE, (asWritten, name, value) => {
    const control = [...form.elements].find((each) => each.name === name);
    if (!control) return asWritten;
    // A label holds its text first, and then its control.
    const label = control.labels[0].firstChild.textContent;
    if (value === undefined) return `“${label}”`;
    const option = [...(control.options ?? [])].find((each) => each.value === value);
    return `“${label}” set to “${option?.textContent ?? value}”`;
  });
}
