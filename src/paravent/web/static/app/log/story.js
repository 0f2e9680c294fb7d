// The story in the log: writing a note, starting an evening, the recaps, and their cards.

import { useCell } from "../core/cell.js";
import { _, line, words } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { typed } from "../ui/fields.js";
import { Dialog, Problem, toast } from "../ui/notices.js";
import { cardKinds } from "./cards.js";

const NOTE = "log-note"; // a spelling of `note` that no table's macro has taken

cardKinds.push({
  draws: ({ shown }) => ["note", "session"].includes(shown.kind) && !shown.hidden,
  Body: ({ card: { shown } }) =>
    html`<p class=${`prose story ${shown.kind === "session" ? "evening" : ""}`}>${shown.text}</p>`,
});

/** @param {{onClose: () => void}} props */
function NoteForm({ onClose }) {
  const [table, { gm }] = [useTable(), useTableState()];
  const [draft, setDraft] = useDraft("note", { text: "", secret: false });
  async function write() {
    await table.play(line(draft.secret && words.secret, NOTE, draft.text.trim()));
    setDraft(undefined);
    onClose();
    toast(html`<p role="status">${_("The note is in the log.")}</p>`);
  }
  return html`
    <${Dialog} title=${_("Write a note")} onClose=${onClose}>
      <${Form} class="stack" act=${write} about=${draft}>
        <label>${_("What happened")}<textarea rows="4" autofocus value=${draft.text} onInput=${typed((text) => setDraft({ ...draft, text }))} /></label>
        <label class="ticked">
          <input type="checkbox" checked=${draft.secret} onChange=${() => setDraft({ ...draft, secret: !draft.secret })} />
          ${gm ? _("Secret: for you alone") : _("Secret: for you and the GM")}
        </label>
        <${FormProblem} />
        <${Submit} disabled=${!draft.text.trim()}>${_("Add to the log")}<//>
      <//>
    <//>`;
}

export function NoteButton() {
  const [open, setOpen] = useState(false);
  return html`
    <button type="button" onClick=${() => setOpen(true)}>${_("Write a note")}</button>
    ${open && html`<${NoteForm} onClose=${() => setOpen(false)} />`}`;
}

function NewSession() {
  const table = useTable();
  const [title, setTitle] = useDraft("session", "");
  /** The quotes keep a title from being read as an action. @param {string} [action] */
  async function play(action) {
    const named = title.includes('"') ? title.trim() : title.trim() && `"${title.trim()}"`;
    const { text } = await table.play(line(words.session, action, named));
    setTitle(undefined);
    toast(html`<p role="status">${text}</p>`);
  }
  return html`
    <${Form} class="stack" act=${() => play()} about=${title}>
      <label>${_("A session's title, if you like")}<input value=${title} maxlength="100" onInput=${typed(setTitle)} /></label>
      <${FormProblem} />
      <p class="buttons">
        <${Action} disabled=${!title.trim()} act=${() => play("rename")}>${_("Name the present session")}<//>
        <${Submit} class="">${_("Start a new session")}<//>
      </p>
    <//>`;
}

/** @param {{ask: import("../ui/notices.js").Question}} props asked before a copy with its secrets */
export function Sessions({ ask }) {
  const [table, { gm }] = [useTable(), useTableState()];
  const turning = useCell(table.entries).findLast((entry) => "session" in entry || entry.kind === "undo");
  /** @type {{value?: {number: number, title: string}[], problem?: import("../core/server.js").Refusal}} */
  const { value = [], problem } = useRead(`${turning?.id}`, (signal) => table.client.ui("/sessions", { signal }));
  const [picked, pick] = useState("");
  const number = (value.find((one) => `${one.number}` === picked) ?? value.at(-1))?.number;
  const recap = (audience = "") => line(words.log, words.export, audience, words.session, number?.toString());
  return html`
    <h2>${_("Sessions")}</h2>
    <div id="sessions" class="stack">
      ${
        value.length > 0 &&
        html`<select aria-label=${_("Sessions")} value=${number} onChange=${typed(pick)}>
          ${[...value].reverse().map((one) => html`<option key=${one.number} value=${one.number}>${line(one.number > 0 && `${one.number}.`, one.title)}</option>`)}
        </select>`
      }
      <${Problem} of=${problem} />
      <p class="buttons">
        <${Action} line=${recap("public")}>${_("The players’ recap")}<//>
        <${Action} line=${recap()} ask=${ask}>${_("Yours, with secrets")}<//>
        <${NoteButton} />
      </p>
      ${gm && html`<${NewSession} />`}
    </div>`;
}
