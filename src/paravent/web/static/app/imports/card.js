// One character of a preview: what was read, to correct, beside the text that it was read from.

import { _, capital, unbroken } from "../core/given.js";
import { html } from "../core/preact.js";
import { notes } from "../ui/display.js";
import { typed, VERBATIM } from "../ui/fields.js";

/** @import {Card, Changes, Data, Value} from "./types.d.ts" */

/** The sheet to save. An emptied value is left out. @param {Card} card @param {Changes} changes @returns {Data} */
export function corrected(card, changes) {
  /** @type {Data} */
  const data = structuredClone({ ...card.data, name: changes.name ?? card.name });
  if (changes.npc ?? card.npc) data.npc = true;
  else delete data.npc;
  for (const { path } of card.values) {
    const text = changes.values?.[JSON.stringify(path)]?.trim();
    if (!path || text === undefined) continue;
    const holder = path.slice(0, -1).reduce((held, key) => /** @type {Data} */ (held[key]), data);
    if (text) holder[path[path.length - 1]] = text;
    else delete holder[path[path.length - 1]];
  }
  return data;
}

/** @param {{card: Card}} props */
function Source({ card }) {
  const row = (/** @type {Card["source"][0]} */ { pieces, warnings }) => html`
    <div>${pieces.map((piece, place) => (place % 2 ? html`<mark>${piece}</mark>` : piece))}</div>
    ${notes(warnings, "warning")}`;
  return (
    card.source.length > 0 &&
    html`<div class="source" role="group" aria-label=${_("Source")}>${card.source.map(row)}</div>`
  );
}

/** @param {{card: Card}} props */
export const Refused = ({ card }) => html`
  <article class="found stack">
    ${card.name && html`<h4>${card.name}</h4>`}
    <p class="problem">${unbroken(card.refusal)}</p>
    <${Source} card=${card} />
  </article>`;

/**
 * `checked` is the server's word on the character as corrected.
 * @param {{card: Card, checked?: Card, changes: Changes, onChange: (changes: Changes) => void, gm: boolean, open: boolean}} props
 */
export function Found({ card, checked, changes, onChange, gm, open }) {
  const change = (/** @type {Changes} */ more) => onChange({ ...changes, ...more });
  const npc = changes.npc ?? card.npc;
  const doubts = card.warnings.length + card.source.flatMap((row) => row.warnings).length;

  const value = (/** @type {Value} */ { label, depth, text, path, wide }) => {
    const look = `value depth-${depth}${wide ? " wide" : ""}`;
    if (text === undefined) return html`<p class=${`heading depth-${depth}`}>${capital(label)}</p>`;
    if (!path) return html`<p class=${look}>${capital(label)}<span>${text}</span></p>`;
    const key = JSON.stringify(path);
    const correct = typed((now) => change({ values: { ...changes.values, [key]: now } }));
    const now = changes.values?.[key] ?? text;
    return html`<label key=${key} class=${look}>${capital(label)}<input value=${now} placeholder=${_("left out")} onInput=${correct} ...${VERBATIM} /></label>`;
  };

  return html`
    <article class="found stack" aria-label=${card.name}>
      <header>
        <label class="tick"><input type="checkbox" aria-label=${_("Import {name}", { name: card.name })} checked=${!changes.skipped} onChange=${() => change({ skipped: !changes.skipped })} /></label>
        <input class="name" aria-label=${_("Name")} value=${changes.name ?? card.name} disabled=${changes.skipped} onInput=${typed((name) => change({ name }))} ...${VERBATIM} />
        ${gm && html`<label class="tick"><input type="checkbox" checked=${npc} disabled=${changes.skipped} onChange=${() => change({ npc: !npc })} />${_("NPC")}</label>`}
      </header>
      ${checked?.refusal && html`<p class="problem" role="alert">${unbroken(checked.refusal)}</p>`}
      ${
        checked?.replaces &&
        html`<div class="warning stack replaces">
          <p>${unbroken(checked.replaces)}</p>
          ${
            checked.keepable &&
            html`<label class="ticked">
              <input type="checkbox" checked=${Boolean(changes.keeping)} onChange=${() => change({ keeping: !changes.keeping })} />
              ${_("Keep the present wounds and counters: {status}", { status: checked.keepable })}
            </label>`
          }
          <button type="button" onClick=${() => change({ name: checked.free ?? "" })}>${_("Keep both")}</button>
        </div>`
      }
      <details open=${open || doubts > 0} hidden=${changes.skipped}>
        <summary>${_("As read")}${doubts > 0 && html`<span class="badge">${_("To check: {n}", { n: doubts })}</span>`}</summary>
        <div class="beside">
          <div class="stack">${notes(card.warnings, "warning")}<${Source} card=${card} /></div>
          <div class="values">
            ${card.values.map(value)}
            ${card.notes && html`<p class="heading depth-0">${_("Notes")}</p><p class="note kept">${card.notes}</p>`}
          </div>
        </div>
      </details>
    </article>`;
}
