// For the host: every table on this computer, whatever this browser remembers.

import { _, language } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { Client, once, Refusal, request } from "../core/server.js";
import { Table, useDraft, useRead } from "../core/table.js";
import { keepSeat } from "../seats/kept.js";
import { games } from "../seats/rules.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { FileButton, typed } from "../ui/fields.js";
import { download } from "../ui/files.js";
import { Dialog, IconButton, Problem, toast } from "../ui/notices.js";
import { show } from "../ui/shell.js";
import { doors } from "./host.js";

/** @typedef {{id: string, name: string, system: string | null, played: string | null}} Saved */
/** @typedef {{tables: Saved[], backups: {folder: string, kept: number, problem: string | null} | null}} Listing */

const LONG = 300; // seconds, for a campaign of years

/** @param {{table: Saved, backed: boolean, changed: () => void}} props */
function Row({ table, backed, changed }) {
  const [open, setOpen] = useState(false);
  const base = `/host/tables/${table.id}`;
  const played = table.played && new Date(table.played).toLocaleDateString(language, { dateStyle: "medium" });
  const about = [games.find(({ key }) => key === table.system)?.title, played].filter(Boolean).join(" · ");
  const sit = async () => location.assign((await once(`${base}/seat`, { method: "POST" })).path);
  async function save() {
    download(`${table.name}.jsonl`, await request(`${base}/export`, { body: { format: "jsonl" }, patience: LONG }));
    setOpen(false);
  }
  async function remove() {
    await once(base, { method: "DELETE", patience: LONG });
    keepSeat(table.id, undefined);
    changed();
  }
  const ask = {
    title: _("Delete “{name}”?", table),
    text: backed
      ? _("Its characters and its log go, for every player. A last backup is kept, which you can import.")
      : _("Its characters and its log go, for every player and for good."),
    yes: _("Delete the table"),
  };
  return html`
    <li>
      <${Action} class="grow" act=${sit}><strong>${table.name}</strong><small>${about}</small><//>
      <${IconButton} icon="more" label=${_("Export or delete “{name}”", table)} onClick=${() => setOpen(true)} />
      ${
        open &&
        html`<${Dialog} title=${table.name} onClose=${() => setOpen(false)}>
          <div class="stack">
            <p>${_("An export holds the whole table, with its secret rolls and notes. Keep it from the players.")}</p>
            <${Action} class="primary" act=${save}>${_("Export with secrets")}<//>
            <${Action} ask=${ask} act=${remove}>${ask.yes}<//>
          </div>
        <//>`
      }
    </li>`;
}

/** @param {{changed: () => void}} props */
function Import({ changed }) {
  const [twin, setTwin] = useState(/** @type {File | null} */ (null));
  const [name, setName] = useDraft("copy-name", "");
  /** @param {File} file */
  async function send(file, query = "") {
    const table = await once(`/host/tables${query}`, { body: file, patience: LONG });
    toast(html`<p role="status">${_("“{name}” is imported.", table)}</p>`);
    changed();
  }
  const picked = (/** @type {File[]} */ [file]) =>
    send(file).catch((problem) => {
      if (!(problem instanceof Refusal && problem.status === 409)) throw problem;
      setTwin(file);
    });
  async function copy() {
    if (twin) await send(twin, `?${new URLSearchParams({ name })}`);
    setTwin(null);
    setName(undefined);
  }
  return html`
    <${FileButton} act=${picked}>${_("Import a table")}<//>
    ${
      twin &&
      html`<${Dialog} title=${_("Import a copy")} onClose=${() => setTwin(null)}>
        <${Form} class="stack" act=${copy}>
          <p>${_("This table is already here, and stays as it is. The file can be imported beside it.")}</p>
          <label>${_("Name of the copy")}<input required maxlength="60" value=${name} onInput=${typed(setName)} /></label>
          <${FormProblem} />
          <${Submit}>${_("Import a copy")}<//>
        <//>
      <//>`
    }`;
}

export function Stop() {
  const ask = {
    title: _("Stop paravent"),
    text: _("Every player will be cut off. The tables are saved."),
    yes: _("Stop it"),
  };
  async function stop() {
    await request("/host/stop", { method: "POST" });
    doors.set(null);
    const said = _("paravent has stopped. You can close this page.");
    show(new Table(new Client()), html`<main class="door stack"><h2 role="status">${said}</h2></main>`);
  }
  return html`<p id="stop" class="buttons"><${Action} ask=${ask} act=${stop}>${ask.title}<//></p>`;
}

export function SavedTables() {
  const [version, setVersion] = useState(0);
  const changed = () => setVersion((last) => last + 1);
  /** @type {{value?: Listing, problem?: Refusal}} */
  const { value, problem } = useRead(`tables ${version}`, () => request("/host/tables"));
  const { tables = [], backups } = value ?? {};
  const row = (/** @type {Saved} */ table) =>
    html`<${Row} key=${table.id} table=${table} backed=${!!backups} changed=${changed} />`;
  return html`
    <div id="known" class="stack">
      ${tables.length > 0 && html`<h2>${_("The tables on this computer")}</h2><ul class="list">${tables.map(row)}</ul>`}
      <${Problem} of=${problem} />
      <${Import} changed=${changed} />
      ${backups?.problem && html`<p class="warning">${backups.problem}</p>`}
      ${backups && tables.length > 0 && html`<p class="note">${_("Each table’s last {kept} days of play are backed up as you play. To go back to one, import its file from:", backups)} <code>${backups.folder}</code></p>`}
    </div>`;
}
