// One card for a call and all its answers. Importing this module adds it to the log's kinds of card.

import { _, capital } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { useTableState } from "../core/table.js";
import { Choosing, Offers, offersOf } from "../log/card.js";
import { cardKinds } from "../log/cards.js";
import { Action } from "../ui/actions.js";
import { Display, notes } from "../ui/display.js";
import { Icon } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";
import { AnswerForm, Stakes } from "./prompt.js";

/** @import {Entry} from "../core/types.d.ts" */
/** @import {Card} from "../log/cards.js" */
/** @import {Call, Due, Row} from "./types.d.ts" */

/** @param {{call: Call, due: Due}} props */
function RollFor({ call, due }) {
  const [open, setOpen] = useState(false);
  const [label, close] = [_("Roll for {name}", { name: due.name }), () => setOpen(false)];
  return html`
    <span class="for">
      ${due.ready && html`<${Action} line=${due.line} label=${label}>${_("Roll")}<//>`}
      <button type="button" class=${due.ready ? "plain" : null} aria-label=${due.ready ? _("{name}: options", { name: due.name }) : label} onClick=${() => setOpen(true)}>
        ${due.ready ? html`<${Icon} name="more" />` : `${_("Roll")}…`}
      </button>
      ${open && html`<${Dialog} title=${label} onClose=${close}><${AnswerForm} call=${call} due=${due} done=${close} /><//>`}
    </span>`;
}

/** @param {{call: Call, row: Row, due?: Due, entry?: Entry, offered: boolean}} props */
function Answer({ call, row, due, entry, offered }) {
  const state = useTableState();
  const offers = offered ? offersOf(state).filter(({ id }) => id === row.entry) : [];
  const head = html`
    <span class="name">${row.name}${row.trait && html` <small>${row.trait}</small>`}</span>
    ${entry?.typed && html`<span class="badge">${_("real dice")}</span>`}
    ${row.tone ? html`<strong class=${`verdict ${row.tone}`}><${Icon} name=${row.tone} />${row.said}</strong>` : html`<span class="awaited">${row.said}</span>`}`;
  // The row has the verdict and the stake, and buttons stand for the hints.
  const rest = (/** @type {Entry} */ { display, hints = [] }) => ({
    ...display,
    verdict: "",
    notes: display.notes.filter((note) => !hints.includes(note) && note !== `→ ${row.stake}`),
  });
  const told = entry?.display.title ? rest(entry) : null; // never to a player, in a hidden call
  // What a roll raised, like a complication, is for the GM to act on: it stays out of the fold.
  const raised = told && entry?.flags?.length ? told.notes : [];
  const open = entry?.seat === state.seat || call.asked.length === 1;
  return html`
    <li data-name=${row.name}>
      ${
        told
          ? html`<details open=${open}><summary class="head">${head}</summary><${Display} shown=${raised.length ? { ...told, notes: [] } : told} /></details>`
          : html`<div class="head">${head}${due && state.gm && html`<${RollFor} call=${call} due=${due} />`}</div>`
      }
      ${notes(raised, "flagged")}
      ${told && offered && html`<${Choosing} entry=${entry} />`}
      ${row.stake && html`<p class="came-true">→ ${row.stake}</p>`}
      ${offers.length > 0 && html`<${Offers} offers=${offers} realDice=${!entry?.outcome && entry?.typed && state.may.typeDice} />`}
    </li>`;
}

/** @param {{card: Card}} props */
function Gathered({ card: { entries, shown } }) {
  /** @type {Call[]} */
  const kept = useTableState().calls;
  /** @type {Call} */
  const call = kept.find(({ id }) => id === shown.call.id) ?? (entries.findLast((one) => !one.undone) ?? shown).call;
  const answer = (/** @type {Row} */ row, /** @type {number} */ place) => html`
    <${Answer} key=${place} call=${call} row=${row} due=${call.due?.find((due) => due.place === place)}
      entry=${entries.find(({ id }) => id === row.entry)} offered=${row.entry !== shown.id} />`;
  return html`
    <div class="call">
      <p class="prose"><strong>${capital(call.title)}</strong>${call.hidden && html`<span class="badge secret">${_("hidden")}</span>`}</p>
      <${Stakes} call=${call} />
      ${!shown.undone && html`<ul class="answers">${call.asked.map(answer)}</ul>`}
      ${call.end && html`<${Action} class="close" line=${call.end}>${_("Close the call")}<//>`}
    </div>`;
}

cardKinds.push({
  gathers: (entry, { shown }) => Boolean(entry.call) && entry.call.id === shown.call?.id,
  shows: (entries) => entries[0].call && (entries.find((one) => !one.undone) ?? entries[0]),
  draws: ({ shown }) => Boolean(shown.call),
  Body: Gathered,
});
