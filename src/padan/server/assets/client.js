// Talking to the server: requests, uploads, jobs and downloads.
"use strict";

async function api(path, body, method = body ? "POST" : "GET") {
  const options = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Check that padan serve is still running.");
  });
  if (reply.ok) return reply.status === 204 ? null : reply.json();
  throw new Error((await reply.json().catch(() => ({}))).detail ?? `The server failed (${reply.status}). Its terminal says why.`);
}

function asUpload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** Run a job, with its progress and a Cancel button in `area`. Gives its last status, or null if it was cancelled. */
async function runJob(kind, request, area) {
  let status = await api(`jobs/${kind}`, request);
  const path = `jobs/${status.id}`;
  let cancelled = false;
  const abandon = () => fetch(`api/${path}`, { method: "DELETE", keepalive: true });
  const [bar, state, notes] = [el("progress", { "aria-label": "Progress" }), soft(), el("div.stack")];
  fill(area, el("div.controls.middle", {}, state, bar, button("Cancel", () => (cancelled = true))), notes);
  addEventListener("pagehide", abandon);
  try {
    while (status.state === "waiting" || status.state === "running") {
      state.textContent = status.state === "waiting" ? "Waiting for other jobs" : "Working";
      if (status.progress) bar.value = status.progress;
      if (status.notes.length > notes.children.length) fill(notes, status.notes.map(note));
      await new Promise((resolve) => setTimeout(resolve, 200));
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
  fill(area, status.notes.filter((text) => !/^(Compiling|The search )/.test(text)).map(note));
  return { ...status, view: await api(`${path}/results/view.json`) };
}

function downloadsOf({ id, results }) {
  const link = (name) => el("a.button", { href: `api/jobs/${id}/results/${name}`, download: name }, name.split(".").at(-1).toUpperCase());
  return el("div.controls.middle", {}, soft("Download"), results.filter((name) => name !== "view.json").map(link));
}

function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
