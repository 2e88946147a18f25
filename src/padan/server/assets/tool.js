// A tool: a form, and under it its messages and its result. All of them outlast the page.
"use strict";

// If a result starts lower than this share of the window, the page scrolls to it.
const LOWEST_RESULT = 0.7;

/**
 * A tool. `await tool.restore()` brings back what was saved under its `name`, and `tool.node` shows it.
 *
 * `answer(request)` gives `{kind, request}` to start a job, or else the result itself, such as
 * `{read: ["buku : bukunya"], notes: [], view: …}`. `draw(result, tool, isNew)` gives a result's nodes. A tool
 * that keeps its results in its own way has `take(result)` instead, which gives its notes.
 */
class Tool {
  constructor({ name, controls, action, answer, draw, take }) {
    Object.assign(this, { name, answer, draw, take });
    this.submit = el("button.main", {}, action);
    const onsubmit = (event) => {
      event.preventDefault();
      this.run(() => this.ask());
    };
    const oninput = ({ target }) => (this.formSettled = this.noteChange(target));
    this.form = el("form.card.stack.on-screen", { onsubmit, oninput, autocomplete: "off" }, controls, this.submit);
    this.columns = this.form.querySelector(".table-columns");
    this.messages = el("div.stack", { role: "status" });
    this.heading = el("p.result-heading");
    this.output = el("div.stack");
    this.node = el("div.stack", {}, this.form, this.messages, this.output);
    this.reword = (message) => withLabels(message, this.form);
  }

  async restore() {
    const keys = ["form", "result", "job"].map((part) => `${part}:${this.name}`);
    const [values = {}, result, job] = await Promise.all(keys.map(saved.get));
    putValues(this.form, values);
    this.formSettled = this.columns?.update(this.form, values);
    if (result) this.show(result);
    if (job) this.run(() => this.follow(job));
  }

  async noteChange(control) {
    const save = () => saved.put(`form:${this.name}`, valuesOf(this.form));
    if (control.type === "file") await this.copyFiles(control);
    const updating = DECIDING_COLUMNS.includes(control.name) && this.columns?.update(this.form);
    save();
    if (updating) await updating.then(save);
  }

  /** A file from the disk cannot be read once it has changed there, so the form gets a copy. */
  async copyFiles(control) {
    const originals = [...control.files];
    const copy = async (file) => new File([await file.arrayBuffer()], file.name);
    const copies = await Promise.all(originals.map(copy)).catch(() => originals);
    if (control.files[0] === originals[0]) setFiles(control, copies);
  }

  async ask() {
    await this.formSettled;
    const answer = await this.answer(await requestOf(this.form));
    return answer.kind ? this.follow(answer) : answer;
  }

  /** The result of a job, or null if it is cancelled. Until then, a new page takes up the wait. */
  async follow(job) {
    const key = `job:${this.name}`;
    try {
      const onStart = () => saved.put(key, job);
      // Another tab may have finished with it, or cancelled it.
      const isWanted = () => saved.get(key);
      const status = await awaitJob(job, { area: this.messages, reword: this.reword, onStart, isWanted });
      return status && { ...status, job };
    } catch (error) {
      await saved.delete(key);
      throw error;
    }
  }

  async run(work) {
    this.submit.disabled = true;
    const waiting = soft("Working …");
    fill(this.messages, waiting);
    if (this.result) this.nameResult("Earlier result");
    try {
      const result = await work();
      waiting.remove();
      if (result) await this.accept(result);
      await saved.delete(`job:${this.name}`);
    } catch (error) {
      fill(this.messages, errorNote(this.reword(error.message)));
    }
    this.submit.disabled = false;
    // Disabling the button took the focus from it, and a keyboard's user needs it back.
    if (document.activeElement === document.body) this.submit.focus({ preventScroll: true });
  }

  async accept(result) {
    if (this.take) {
      const notes = await this.take(result);
      fill(this.messages, notes.map((text) => note(this.reword(text))));
    } else {
      const earlier = this.result?.job;
      if (earlier && earlier.id !== result.job.id) deleteJob(earlier.id);
      await saved.put(`result:${this.name}`, result);
      this.show(result, true);
    }
    if (this.output.getBoundingClientRect().top > LOWEST_RESULT * innerHeight) this.submit.scrollIntoView();
  }

  show(result, isNew = false) {
    this.result = result;
    this.nameResult("Result");
    const notes = result.notes.map((text) => note(this.reword(text)));
    fill(this.output, this.heading, notes, this.draw(result, this, isNew));
  }

  nameResult(title) {
    fill(this.heading, el("strong", {}, title), " for ", el("bdi", {}, this.result.read.join("; ")));
    this.heading.classList.toggle("earlier", title !== "Result");
  }

  /** A route of the result's job. If the server has forgotten the job, it is run again first. */
  async askJob(route, body, form, area) {
    const result = this.result;
    const ask = () => api(`jobs/${result.job.id}/${route}`, body, form);
    try {
      return await ask();
    } catch (error) {
      const isUnfinished = error.status === CONFLICT;
      if (error.status !== NOT_FOUND && !isUnfinished) throw error;
    }
    const onStart = () => this.result === result && saved.put(`result:${this.name}`, result);
    if (!(await awaitJob(result.job, { area, reword: this.reword, onStart }))) throw new Error("Cancelled.");
    return ask();
  }
}

/** A tool whose work is a job. `extra(tool, isNew)` gives nodes to put above its view. */
function jobTool(kind, controls, action, { extra = () => null, prepare = (request) => request } = {}) {
  return new Tool({
    name: kind,
    controls,
    action,
    answer: (request) => ({ kind, request: prepare(request) }),
    draw: (result, tool, isNew) => [downloadsOf(tool), extra(tool, isNew), viewOf(result.view)],
  });
}

/** A link to each file of a tool's result, named by its extension. */
function downloadsOf(tool) {
  const area = el("div.stack");
  const names = tool.result.results.filter((name) => name !== VIEW_FILE);
  const extensionOf = (name) => name.split(".").at(-1);

  function linkTo(name) {
    async function onclick(event) {
      event.preventDefault();
      fill(area);
      try {
        saveAs(name, await tool.askJob(`results/${name}`, undefined, "blob", area));
      } catch (error) {
        fill(area, errorNote(`${name} was not downloaded. ${tool.reword(error.message)}`));
      }
    }
    const isAmbiguous = names.filter((other) => extensionOf(other) === extensionOf(name)).length > 1;
    const href = `api/jobs/${tool.result.job.id}/results/${name}`;
    return el("a.button", { href, onclick }, isAmbiguous ? name : extensionOf(name).toUpperCase());
  }

  return [el("div.controls.middle", {}, soft("Download"), names.map(linkTo)), area];
}
