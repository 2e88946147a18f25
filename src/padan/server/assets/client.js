// Talking to the server: requests, uploads, jobs and downloads.
// `el`, `fill`, `note` and the other helpers come from `dom.js` of the reports, in `views.js`.
"use strict";

const NOT_FOUND = 404;
const CONFLICT = 409;
const FIRST_SERVER_ERROR = 500;

// The wait between two questions about a job's state, and that after one that failed.
const POLL_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 1000;

// A browser needs a download's address until it has begun to save the file.
const DOWNLOAD_MILLISECONDS = 60000;

// The result that the explorer draws. It is not offered as a download.
const VIEW_FILE = "view.json";

// Notes on how long the work will take, which are of no use once it is done.
const PASSING_NOTE = /^(Compiling|The search )/;

const errorNote = (text) => el("p.note.error", { role: "alert" }, text);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A failed request. It has no `status` if the server did not answer. */
class ApiError extends Error {
  constructor(message = "The server does not answer. Check that padan serve is still running.", status) {
    super(message);
    this.status = status;
  }

  get mayPass() {
    return this.status === undefined || this.status >= FIRST_SERVER_ERROR;
  }
}

/** The reply of a route under `api/`, as `json` or as a `blob`. A failure is thrown as an `ApiError`. */
async function api(path, body, form = "json") {
  const options = {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const lost = () => {
    throw new ApiError();
  };
  const reply = await fetch(`api/${path}`, options).catch(lost);
  if (reply.ok) return reply[form]().catch(lost);
  // A crash is answered in plain text.
  const { detail } = await reply.json().catch(() => ({}));
  throw new ApiError(detail ?? `The server failed (${reply.status}). Its terminal says why.`, reply.status);
}

/** Stop a job and delete its files. If the server is gone, so are they. */
function deleteJob(id) {
  return fetch(`api/jobs/${id}`, { method: "DELETE" }).catch(() => {});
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
 * Wait for the job `{kind, request, id}`. Gives its last status with its `view`, or null if it is cancelled.
 *
 * A job with no id is started, and so is one that the server has forgotten in a restart, if it still
 * `isWanted()`. `onStart()` is called when it has its new id. Its progress, its notes and a Cancel
 * button go in `area`, and `reword` prepares a note for the user.
 */
async function awaitJob(job, { area, reword, onStart, isWanted = () => true }) {
  let isCancelled = false;

  async function start() {
    ({ id: job.id } = await api(`jobs/${job.kind}`, job.request));
    await onStart();
  }

  /** The job's status, or null if it must be asked for again. */
  async function ask() {
    try {
      const status = await api(`jobs/${job.id}`);
      if (status.state === "done") status.view = await api(`jobs/${job.id}/results/${VIEW_FILE}`);
      return status;
    } catch (error) {
      if (error.status !== NOT_FOUND) throw error;
      if (await isWanted()) await start();
      else isCancelled = true;
      return null;
    }
  }

  if (!job.id) await start();
  const state = soft("Working");
  const bar = el("progress", { "aria-label": "Progress" });
  const notes = el("div.stack");
  const cancel = button("Cancel", () => (isCancelled = true));
  fill(area, el("div.controls.middle", {}, state, bar, cancel), notes);

  while (!isCancelled) {
    let status;
    try {
      status = await ask();
    } catch (error) {
      if (!error.mayPass) throw error;
      state.textContent = "The server does not answer. Trying again …";
      await pause(RETRY_MILLISECONDS);
    }
    if (status?.state === "failed") throw new Error(status.error);
    if (status?.state === "done") {
      fill(area);
      return { ...status, notes: status.notes.filter((text) => !PASSING_NOTE.test(text)) };
    }
    if (status) {
      state.textContent = status.state === "waiting" ? "Waiting for other jobs" : "Working";
      if (status.progress) bar.value = status.progress;
      const asNote = (text) => note(reword(text));
      if (status.notes.length !== notes.children.length) fill(notes, status.notes.map(asNote));
    }
    await pause(POLL_MILLISECONDS);
  }
  await deleteJob(job.id);
  fill(area, note("Cancelled."));
  return null;
}

/** Have the browser save a text or a blob as a file. */
function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
