// What a sheet gathers in play: the inventory, a line of notes, and the GM's own notes.

import { _, line, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useDraft, useTable } from "../core/table.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { typed } from "../ui/fields.js";
import { upload } from "../ui/files.js";

/** @import {Sheet} from "./types.d.ts" */

/** @param {Sheet} sheet @param {string[]} change */
const set = (sheet, ...change) => line(words.sheet, words.set, sheet.word, ...change);

/** A line has no way to hold a double quote inside a text. @param {string} text */
const quoted = (text) => `"${text.replace(/["“”„«»]/g, "'").trim()}"`;

/** One box, whose text is added to that part of the sheet. @param {{sheet: Sheet, part: string, label: string}} props */
function Adder({ sheet, part, label }) {
  const table = useTable();
  const [text, setText] = useDraft(`${part}:${sheet.name}`, "");
  async function add() {
    await table.play(set(sheet, words[part], `+${quoted(text)}`));
    setText(undefined);
  }
  return html`
    <${Form} class="adder" act=${add} about=${text}>
      <input aria-label=${label} placeholder=${label} value=${text} onInput=${typed(setText)} />
      <${Submit} class="" disabled=${!text.trim()}>${_("Add")}<//>
      <${FormProblem} />
    <//>`;
}

/** @param {{sheet: Sheet}} props */
function GmNotes({ sheet }) {
  const table = useTable();
  const [draft, setDraft] = useDraft(
    `gm-notes:${sheet.name}`,
    /** @type {{text: string, was: string} | null} */ (null),
  );
  const saved = sheet.gmNotes ?? "";
  const text = draft?.text ?? saved;
  async function save() {
    const order = set(sheet, words["gm-notes"]);
    await (text.trim() ? table.play(order, await upload(text)) : table.play(line(order, words.none)));
    setDraft(undefined);
  }
  const edit = (/** @type {string} */ text) =>
    setDraft(text === saved ? undefined : { text, was: draft?.was ?? saved });
  return html`
    <${Form} class="stack gm-notes" act=${save} about=${text}>
      <label>${_("The GM's notes: no player sees them")}<textarea rows="3" value=${text} onInput=${typed(edit)} /></label>
      ${draft && draft.was !== saved && html`<p class="warning prose">${_("They changed meanwhile. Saving replaces this: {text}", { text: saved })}</p>`}
      <${FormProblem} />
      ${draft && html`<${Submit}>${_("Save the notes")}<//>`}
    <//>`;
}

/** @param {{sheet: Sheet}} props */
export function Belongings({ sheet }) {
  const item = (/** @type {string} */ name) => html`
    <li key=${name}>
      <span class="grow">${name}</span>
      <${Action} icon="close" label=${_("Remove {name}", { name })} line=${set(sheet, words.inventory, `-${quoted(name)}`)} />
    </li>`;
  return html`
    ${
      sheet.inventory &&
      html`<section class="belongings">
        <h3>${_("Inventory")}</h3>
        ${sheet.inventory.length > 0 && html`<ul class="list">${sheet.inventory.map(item)}</ul>`}
        <${Adder} sheet=${sheet} part="inventory" label=${_("A new item")} />
      </section>`
    }
    ${sheet.notes && html`<p class="prose">${sheet.notes}</p>`}
    <${Adder} sheet=${sheet} part="notes" label=${_("A line for the notes")} />
    ${sheet.gmNotes !== null && html`<${GmNotes} sheet=${sheet} />`}`;
}
