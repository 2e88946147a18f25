// Talking to the server: requests, uploads, jobs and downloads.
// `el`, `fill`, `note` and the other helpers come from `dom.js` of the reports, in `views.js`.
"use strict";

const NO_CONTENT = 204;

// The wait between two questions about a job's state.
const POLL_MILLISECONDS = 200;

// A browser needs a download's address until it has begun to save the file.
const DOWNLOAD_MILLISECONDS = 60000;

// The result that the explorer draws. It is not offered as a download.
const VIEW_FILE = "view.json";

// Notes on how long the work will take, which are of no use once it is done.
const PASSING_NOTE = /^(Compiling|The search )/;

/** The reply of a route under `api/`. A refusal is thrown as an error with the server's message. */
async function api(path, body) {
  const options = {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const reply = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Check that padan serve is still running.");
  });
  if (reply.ok) return reply.status === NO_CONTENT ? null : reply.json();
  // A crash is answered in plain text.
  const { detail } = await reply.json().catch(() => ({}));
  throw new Error(detail ?? `The server failed (${reply.status}). Its terminal says why.`);
}

/** A chosen file as the API takes it: its name, and its bytes in Base64. */
function asUpload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      // The result is like `data:text/plain;base64,U2FyaQ==`. An empty file may have no such part.
      const [, content = ""] = reader.result.split(";base64,");
      resolve({ name: file.name, content });
    };
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/**
 * Run a job. Gives its last status with its `view`, or null if it was cancelled.
 * Its progress, its notes and a Cancel button go in `area`. `reword` prepares a note for the user.
 */
async function runJob(kind, request, { area, reword }) {
  let status = await api(`jobs/${kind}`, request);
  const path = `jobs/${status.id}`;
  const asNote = (text) => note(reword(text));

  let cancelled = false;
  const cancel = button("Cancel", () => (cancelled = true));
  const state = soft();
  const bar = el("progress", { "aria-label": "Progress" });
  const notes = el("div.stack");
  fill(area, el("div.controls.middle", {}, state, bar, cancel), notes);

  // Closing the page stops the job too. `keepalive` lets the request outlive the page.
  const abandon = () => fetch(`api/${path}`, { method: "DELETE", keepalive: true });
  addEventListener("pagehide", abandon);
  try {
    while (status.state === "waiting" || status.state === "running") {
      state.textContent = status.state === "waiting" ? "Waiting for other jobs" : "Working";
      if (status.progress) bar.value = status.progress;
      if (status.notes.length > notes.children.length) fill(notes, status.notes.map(asNote));
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      if (cancelled) {
        await abandon();
        fill(area, note("Cancelled."));
        return null;
      }
      status = await api(path);
    }
  } finally {
    removeEventListener("pagehide", abandon);
  }

  if (status.error) throw new Error(status.error);
  const lastingNotes = status.notes.filter((text) => !PASSING_NOTE.test(text));
  fill(area, lastingNotes.map(asNote));
  const view = await api(`${path}/results/${VIEW_FILE}`);
  return { ...status, view };
}

/** A link to each result of a job, named by its extension. */
function downloadsOf({ id, results }) {
  const linkTo = (name) => {
    const extension = name.split(".").at(-1);
    const attributes = { href: `api/jobs/${id}/results/${name}`, download: name };
    return el("a.button", attributes, extension.toUpperCase());
  };
  const names = results.filter((name) => name !== VIEW_FILE);
  return el("div.controls.middle", {}, soft("Download"), names.map(linkTo));
}

/** Have the browser save a text as a file. */
function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
