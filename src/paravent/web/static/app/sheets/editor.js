// The form that makes or changes a character. It sends what it opened with too, and the table keeps only the difference.

import { _, line, words } from "../core/given.js";
import { html, useId, useLayoutEffect, useRef, useState } from "../core/preact.js";
import { useRead, useTable, useTableState } from "../core/table.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { upload } from "../ui/files.js";
import { confirm, Problem } from "../ui/notices.js";
import { Box, EditingContext } from "./boxes.js";
import { Reading, rootOf, treeOf } from "./draft.js";
import { pointsLeft } from "./sheet.js";

/** @import {Client} from "../core/server.js" */
/** @import {Branch, Checked, Data, Draft, Layout, Sheet} from "./types.d.ts" */
/** @typedef {{draft: Draft, onChange: (draft: Draft) => void, onDone: (name?: string) => void}} Props */

const TYPING = 0.25; // seconds of rest before the form is checked

/** @param {Client} client @param {string} system @param {AbortSignal} [signal] @returns {Promise<Layout>} */
const layoutOf = (client, system, signal) => client.ui("/layout", { body: { name: system }, signal });

/** The draft of a new character, or of changes to `sheet`. @param {Client} client @param {string} system @param {Sheet} [sheet] @returns {Promise<Draft>} */
export async function startDraft(client, system, sheet) {
  const layout = await layoutOf(client, system);
  const base = sheet?.data ?? layout.data;
  return { system, of: sheet && { name: sheet.name, word: sheet.word }, base, tree: treeOf(layout, base) };
}

/** @param {Props} props */
export function Editor(props) {
  const { client } = useTable();
  const { system } = props.draft;
  const { value, problem } = useRead(`${system} ${useTableState().ruleset}`, (signal) =>
    layoutOf(client, system, signal),
  );
  if (value) return html`<${Filling} layout=${value} ...${props} />`;
  const drop = { title: _("Drop these changes?"), yes: _("Drop them") };
  return (
    problem &&
    html`<div class="stack"><${Problem} of=${problem} /><${Action} ask=${drop} act=${() => props.onDone()}>${_("Cancel")}<//></div>`
  );
}

/** @param {Props & {layout: Layout}} props */
function Filling({ layout, draft, onChange, onDone }) {
  const [table, { gm, characters, last }] = [useTable(), useTableState()];
  const [refusals, setRefusals] = useState(0);
  const [saving, setSaving] = useState(false);
  const [traits, remarks] = [useId(), useRef(/** @type {HTMLElement | null} */ (null))];
  const { of, base, tree } = draft;
  const gone = of && !saving && !characters.some(({ name, yours }) => yours && name === of.name);

  const reading = new Reading(layout, tree);
  const data = { ...base, .../** @type {Data} */ (reading.data()), system: layout.system };
  const form = { data, base: of && !gone ? base : undefined };
  /** @param {AbortSignal} [signal] @returns {Promise<Checked>} */
  const check = (signal) =>
    table.client.ui("/draft", { body: { data: { ...form, name: form.base && of?.name } }, signal });
  const { value: checked, current } = useRead(JSON.stringify([form, last, refusals]), check, TYPING);
  // The points stay in view while a box is half typed.
  const sound = useRef(/** @type {Checked} */ ({}));
  if (checked && !checked.error) sound.current = checked;
  const { creating = !of, points = [], warnings = [], derived = {} } = sound.current;

  const error = checked?.error;
  const losses = reading.losses(base);
  const faults = [
    ...(refusals ? losses : []),
    ...(error?.path ? [{ path: error.path, problem: error.problem ?? "" }] : []),
  ];

  // Only a refused Save moves the focus, and only once.
  const shown = useRef(0);
  useLayoutEffect(() => {
    if (shown.current === refusals || !(current || losses.length)) return;
    shown.current = refusals;
    /** @type {HTMLElement | null | undefined} */
    const first = remarks.current?.closest("form")?.querySelector("[aria-invalid]");
    first?.focus({ preventScroll: true });
    (first ?? remarks.current)?.scrollIntoView({ block: "center" });
  });

  async function save() {
    if (gone) return;
    const { error, questions = [] } = losses.length ? { error: true } : await check();
    if (error) return setRefusals(refusals + 1);
    const question = { title: _("Replace it?"), text: notes(questions, "warning"), yes: _("Replace") };
    if (questions.length && !(await confirm(question))) return;
    const file = await upload(JSON.stringify({ ...form, agreed: questions }));
    setSaving(true); // a renamed character leaves the list before the answer is shown
    try {
      onDone((await table.play(line(words.sheet, of ? words.set : words.new, of?.word), file)).character);
    } finally {
      setSaving(false);
    }
  }

  const untouched = () =>
    JSON.stringify(reading.data()) === JSON.stringify(new Reading(layout, treeOf(layout, base)).data());
  const leave = async () =>
    ((untouched() && losses.every(({ row }) => !row)) ||
      (await confirm({ title: _("Drop these changes?"), yes: _("Drop them") }))) &&
    onDone();
  const fields = layout.fields.flatMap((field) =>
    field.key !== "npc" ? field : gm ? { ...field, label: _("NPC") } : [],
  );
  const said = error ? [error.message] : warnings;
  const enter = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  };
  return html`
    <${Form} class="editor stack" act=${save} onKeyDown=${enter}>
      <h2>${of?.name ?? _("New character")}<small> · ${layout.title}</small></h2>
      <${EditingContext.Provider} value=${{ reading, faults, derived, traits, advising: creating }}>
        <${Box} field=${{ ...rootOf(layout), fields }} held=${tree} path=${[]} onChange=${(/** @type {Branch} */ tree) => onChange({ ...draft, tree })} />
      <//>
      <datalist id=${traits}>${sound.current.traits?.map((name) => html`<option>${name}</option>`)}</datalist>
      <div class="stack" ref=${remarks}>${notes(said, "warning")}</div>
      <footer class="stack">
        <div class="left" role="status">${creating && pointsLeft(points)}</div>
        ${gone && html`<p class="problem" role="alert">${_("{name} was removed, renamed or given to someone else.", of)}</p>`}
        <${FormProblem} />
        <p class="buttons">
          ${
            said.length > 0 &&
            html`<button type="button" class="remarks" onClick=${() => remarks.current?.scrollIntoView({ block: "center" })}>${_("Remarks: {n}", { n: said.length })}</button>`
          }
          <${Action} act=${leave}>${_("Cancel")}<//>
          ${
            gone
              ? html`<${Action} key="anew" act=${() => onChange({ ...draft, of: undefined })}>${_("Make a new one of it")}<//>`
              : html`<${Submit}>${_("Save")}<//>`
          }
        </p>
      </footer>
    <//>`;
}
