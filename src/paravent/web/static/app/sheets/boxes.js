// The controls for the fields of a sheet's layout, whatever its game.

import { _, capital, unbroken } from "../core/given.js";
import { createContext, html, useContext, useId, useLayoutEffect, useRef } from "../core/preact.js";
import { newKey } from "../core/server.js";
import { Stepper, typed } from "../ui/fields.js";
import { IconButton } from "../ui/notices.js";
import { heldOf, rowField } from "./draft.js";

/** @import {View} from "../core/preact.js" */
/** @import {Reading} from "./draft.js" */
/** @import {Branch, Fault, Field, Group, Held, Row, Value} from "./types.d.ts" */
/** @typedef {{reading: Reading, faults: Fault[], derived: Record<string, number>, traits: string, advising: boolean}} Editing `traits` is the id of a list of the sheet's traits */
/** @template F, H @typedef {{field: F, held: H, path: string[], onChange: (held: Held) => void}} Props */

export const EditingContext = createContext(/** @type {Editing} */ ({}));

/** What is wrong at a place: the words to show there, and the attributes that tie its box to them. @param {(fault: Fault) => boolean} here @returns {[View, object]} */
function useFault(here) {
  const [fault, id] = [useContext(EditingContext).faults.find(here), useId()];
  if (!fault) return [null, {}];
  const said = html`<p class="problem" id=${id}>${unbroken(capital(fault.problem))}</p>`;
  return [said, { "aria-invalid": true, "aria-describedby": id }];
}

/** @param {string[]} path */
const isAt = (path) => (/** @type {Fault} */ fault) => fault.path.join("\n") === path.join("\n");

/** `usual` is what an empty box stands for. @param {{field: Value, held: Held, onChange: (held: Held) => void, name: string, usual?: string, [key: string]: unknown}} props */
function Control({ field, held, onChange, name, usual, ...more }) {
  const { traits } = useContext(EditingContext);
  if (field.type === "switch")
    return html`<input type="checkbox" role="switch" checked=${held} onChange=${() => onChange(!held)} ...${more} />`;
  if (field.choices)
    return html`
      <select value=${held} onChange=${typed(onChange)} ...${more}>
        <option value="">–</option>
        ${field.choices.map(({ value, label }) => html`<option value=${value}>${label}</option>`)}
      </select>`;
  if (field.type === "prose" || field.many)
    return html`<textarea rows="3" placeholder=${field.many ? _("One to a line") : null} value=${held} onInput=${typed(onChange)} ...${more} />`;
  if (field.type === "number" || field.first) {
    const pad = field.type === "number" && (field.low ?? 0) >= 0 ? "numeric" : null;
    return html`<${Stepper} value=${held} onChange=${onChange} name=${name} range=${{ ...field, usual }} inputmode=${pad} ...${more} />`;
  }
  const naming = field.names_trait && { list: traits, placeholder: _("which trait?") };
  return html`<input value=${held} onInput=${typed(onChange)} autocomplete="off" placeholder=${field.example} ...${naming} ...${more} />`;
}

/** @param {Props<Value, Held> & {row?: string}} props */
function Labelled({ field, held, path, onChange, row }) {
  const { derived, advising } = useContext(EditingContext);
  const id = useId();
  const [fault, tie] = useFault((one) => (one.row ? one.row === row : isAt(path)(one)));
  const formula = field.type === "number" && Object.hasOwn(derived, field.key) ? String(derived[field.key]) : undefined;
  const shape = field.type === "prose" || field.many ? "tall" : field.type === "text" && !field.first ? "wide" : "";
  return html`
    <div class=${`box ${shape}`}>
      <span><label for=${id}>${capital(field.label)}</label>${formula && html`<span class="badge">${_("by formula")}</span>`}</span>
      <${Control} field=${field} held=${held} onChange=${onChange} name=${field.label} usual=${formula} id=${id} ...${tie} />
      ${fault}
      ${advising && field.help && html`<small>${field.help}</small>`}
    </div>`;
}

/** @param {{group: Group, row: Row, path: string[], names?: string, fresh: boolean, onChange: (row?: Row) => void}} props */
function Named({ group, row, path, names, fresh, onChange }) {
  const { reading } = useContext(EditingContext);
  const field = /** @type {Field} */ (rowField(group));
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => void (fresh && input.current?.focus()), []);
  const [fault, tie] = useFault((one) => (one.row ? one.row === row.id : isAt(path)(one)));
  const head = group.under ? reading.head(group, row) : undefined;
  const hold = (/** @type {Held} */ held) => onChange({ ...row, held });
  const name = row.name.trim() || field.label;
  // A code is a total, so its plus starts from what it is filed under.
  const value =
    field.type === "group"
      ? html`<${Box} field=${field} held=${row.held} path=${path} onChange=${hold} />`
      : html`<${Control} field=${field} held=${row.held} onChange=${hold} name=${name} usual=${(field.first && head?.text) || undefined}
          aria-label=${_("{name}: value", { name })} ...${row.name.trim() && tie} />`;
  return html`
    <div class=${`named ${group.under ? "filed" : field.type === "group" ? "record" : ""}`}>
      <input ref=${input} value=${row.name} onInput=${typed((name) => onChange({ ...row, name }))} list=${names}
        aria-label=${capital(field.label)} placeholder=${field.label} autocomplete="off" autocapitalize="off" ...${tie} />
      ${
        group.under &&
        html`
        <select aria-label=${capital(group.each?.label ?? "")} value=${head?.value ?? ""}
          onChange=${typed((head) => onChange({ ...row, head, loose: false }))}>
          ${!head && html`<option value="">–</option>`}
          ${reading.heads(group).map(({ value, label }) => html`<option key=${value} value=${value}>${label}</option>`)}
        </select>`
      }
      ${value}
      <${IconButton} icon="close" label=${_("Remove {name}", { name })} onClick=${() => onChange()} />
      ${fault}
    </div>`;
}

/** @param {Props<Group, Branch>} props */
function Rows({ field: group, held, path, onChange }) {
  const { reading } = useContext(EditingContext);
  const [added, names] = [useRef(""), useId()];
  const field = /** @type {Field} */ (rowField(group));
  const usual = reading.layout.usual.filter(({ section }) => section === group.key);
  const pathOf = (/** @type {Row} */ row) => [...path, ...reading.place(group, row)];
  const replace = (/** @type {Row} */ row, /** @type {Row | undefined} */ next) =>
    onChange({ ...held, rows: held.rows.flatMap((one) => (one.id === row.id ? (next ?? []) : one)) });

  function add() {
    const last = held.rows.at(-1);
    const head = (last && reading.head(group, last)) ?? reading.heads(group)[0];
    const start = heldOf(field, field.type === "number" ? Math.max(1, field.low ?? 1) : undefined);
    added.current = newKey();
    onChange({
      ...held,
      rows: [...held.rows, { id: added.current, name: "", held: start, head: head?.value, loose: true }],
    });
  }

  const given = (/** @type {Row} */ row, /** @type {number} */ index, /** @type {Row[]} */ all) => html`
    ${row.head !== all[index - 1]?.head && html`<h3>${reading.head(group, row)?.label}</h3>`}
    <${Labelled} field=${{ ...field, key: row.name, label: row.name, required: true }} held=${row.held} row=${row.id}
      path=${pathOf(row)} onChange=${(/** @type {Held} */ held) => replace(row, { ...row, held })} />`;
  const named = (/** @type {Row} */ row) => html`
    <${Named} key=${row.id} group=${group} row=${row} path=${pathOf(row)} names=${usual.length ? names : null}
      fresh=${row.id === added.current} onChange=${(/** @type {Row | undefined} */ next) => replace(row, next)} />`;
  return html`
    <div class="rows-named">${held.rows.filter((row) => row.given).map(given)}</div>
    <div class="rows-named">${held.rows.filter((row) => !row.given).map(named)}</div>
    ${usual.length > 0 && html`<datalist id=${names}>${usual.map(({ name }) => html`<option>${name}</option>`)}</datalist>`}
    <button type="button" class="add" onClick=${add} disabled=${group.under && !reading.heads(group).length}>
      ${_("Add: {what}", { what: field.label })}
    </button>`;
}

/** The boxes of one field. A section of the sheet has its heading. @param {Props<Field, Held>} props @returns {View} */
export function Box({ field, held, path, onChange }) {
  const { advising } = useContext(EditingContext);
  if (field.type !== "group")
    return html`<${Labelled} field=${field} held=${held} path=${path} onChange=${onChange} />`;
  const branch = /** @type {Branch} */ (held);
  const own = (/** @type {Field} */ one) => html`
    <${Box} key=${one.key} field=${one} held=${branch.fields[one.key] ?? heldOf(one)} path=${[...path, one.key]}
      onChange=${(/** @type {Held} */ next) => onChange({ ...branch, fields: { ...branch.fields, [one.key]: next } })} />`;
  if (!path.length) return field.fields.map(own);
  const rows = field.each && html`<${Rows} field=${field} held=${branch} path=${path} onChange=${onChange} />`;
  const boxes = html`<div class="group">${field.fields.map(own)}${rows}</div>`;
  if (path.length > 1) return boxes;
  return html`
    <fieldset>
      <legend>${capital(field.label)}</legend>
      ${advising && field.help && html`<p class="note">${field.help}</p>`}
      ${boxes}
    </fieldset>`;
}
