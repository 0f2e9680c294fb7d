// One card of the log: who, when, what was rolled, and the buttons that the table says will work.

import { useCell } from "../core/cell.js";
import { _, language, line, words } from "../core/given.js";
import { html, useMemo } from "../core/preact.js";
import { useDraft, useTable, useTableState } from "../core/table.js";
import { useSecret } from "../roller/secret.js";
import { Action } from "../ui/actions.js";
import { Display, notes } from "../ui/display.js";
import { RealDice, writtenDice } from "../ui/fields.js";
import { cardKinds, mute } from "./cards.js";

/** @import {Display as Shown, Entry, State} from "../core/types.d.ts" */
/** @import {Card} from "./cards.js" */
/** @typedef {{id: number, chooser: number, label: string, help: string, line: string}} Offer */

const locale = navigator.language.startsWith(language) ? navigator.language : language;
/** @type {Intl.DateTimeFormatOptions} */
const TIME = { hour: "numeric", minute: "2-digit", timeZoneName: "short" };
const today = new Intl.DateTimeFormat(locale, TIME);
const otherDay = new Intl.DateTimeFormat(locale, { ...TIME, day: "numeric", month: "short" });

/** @param {Date} date */
const when = (date) => (date.toDateString() === new Date().toDateString() ? today : otherDay).format(date);

/** Without what the page shows better elsewhere: a whole sheet or ruleset, and hints on what to type next, and whose turn it was. @param {Entry} entry @returns {Shown} */
function shortened({ display: shown, hints = [], status = [], kind, characters, ruleset }) {
  const notes = shown.notes.filter((note) => !(hints.includes(note) || status.includes(note)));
  if (kind === "change" && ruleset) return { ...shown, body: ruleset.description, notes };
  return kind === "change" && characters && notes.length
    ? { ...shown, title: "", body: notes.join("\n"), notes: [] }
    : { ...shown, notes };
}

/** What this seat may choose. @param {State} state @returns {Offer[]} */
export const offersOf = (state) => state.waiting;

/** @param {number} id */
export const undoLine = (id) => line(words.undo, words.id, id);

/** The buttons of one entry's choice. @param {{offers: Offer[], realDice?: boolean}} props */
export function Offers({ offers, realDice }) {
  const [table, state] = [useTable(), useTableState()];
  const [dice, setDice] = useDraft(`choice:${offers[0].id}`, "");
  const button = (/** @type {Offer} */ offer) => {
    const rating = state.fight?.ratings?.[offer.line];
    const choose = async () => {
      await table.play(line(offer.line, writtenDice(dice)));
      setDice(undefined);
    };
    return html`
      <${Action} key=${offer.line} class="choice" meaning=${offer.line} act=${choose}>
        ${line(offer.help || offer.label, rating != null && `(${rating})`)}
      <//>`;
  };
  return html`
    <div class="offers">
      ${realDice && html`<${RealDice} value=${dice} onChange=${setDice} placeholder=${_("Your real dice, if you throw them")} />`}
      ${offers.map(button)}
    </div>`;
}

/** The other seats that have a choice open on this entry. @param {{entry: Entry}} props */
export function Choosing({ entry }) {
  const state = useTableState();
  /** @type {{id: number, seat: number}[]} */
  const awaited = state.awaited;
  const others = state.seats.filter(
    ({ number }) => number !== state.seat && awaited.some(({ id, seat }) => id === entry.id && seat === number),
  );
  const who = others.map(({ name }) => name).join(", ");
  const text = entry.outcome ? _("{who} may still choose.", { who }) : _("Waiting for {who} to choose…", { who });
  return who && html`<p class="awaited">${text}</p>`;
}

/** @param {{card: Card}} props */
function Tools({ card: { entries, shown } }) {
  const [state, { hidden }] = [useTableState(), useSecret()];
  const { again, seat, character } = entries[0];
  const repeatable =
    again && seat === state.seat && (!character || state.characters.some((one) => one.yours && one.name === character));
  const undoable = entries.findLast(({ id }) => state.undoable.includes(id));
  return html`
    <span class="tools">
      ${shown.undone && html`<span class="badge">${_("undone")}</span>`}
      ${repeatable && html`<${Action} key="again" icon="again" label=${_("Roll again")} line=${hidden(again)} />`}
      ${undoable && !shown.undone && html`<${Action} key="undo" icon="undo" label=${_("Undo entry {id}", { id: undoable.id })} line=${undoLine(undoable.id)} />`}
    </span>`;
}

/** @param {{card: Card, look?: string}} props */
export function LogCard({ card, look = "" }) {
  const [state, all] = [useTableState(), useCell(useTable().entries)];
  const { entries, shown } = card;
  const [first] = entries;
  const offers = offersOf(state).filter(({ id }) => id === shown.id && !shown.undone);
  const secret = shown.secret || (shown.undoes && all.some((one) => one.secret && shown.undoes.includes(one.id)));
  const Body = cardKinds.find(({ draws }) => draws?.(card))?.Body;
  const said = useMemo(() => html`<${Display} shown=${shortened(shown)} />`, [shown]);
  const time = useMemo(() => when(new Date(first.at)), [first]);
  const asking = offers.length > 0 && !shown.outcome;
  const looks = line(
    "card",
    first.kind,
    look,
    shown.fighters && "fighting",
    shown.undone && "undone",
    asking && "asking",
  );
  return html`
    <li class=${looks} data-id=${first.id} data-tone=${shown.display.tone}>
      <header>
        <div class="about">
          <strong>${[...new Set(entries.map((one) => one.who ?? _("GM")))].join(", ")}</strong>
          ${secret && html`<span class="badge secret">${_("secret")}</span>`}
          ${shown.typed && html`<span class="badge">${_("real dice")}</span>`}
          ${mute(first) && entries.length > 1 && html`<span class="badge">× ${entries.length}</span>`}
          <span class="number">${(mute(first) ? [first] : entries).map(({ id }) => `#${id}`).join(" ")}</span>
          <time datetime=${first.at}>${time}</time>
        </div>
        <${Tools} card=${card} />
      </header>
      <div class="said">${Body ? html`<${Body} card=${card} />` : said}</div>
      ${notes([...new Set(entries.flatMap((one) => one.gm_notes ?? []))])}
      <${Choosing} entry=${shown} />
      ${offers.length > 0 && html`<${Offers} offers=${offers} realDice=${asking && shown.typed && state.may.typeDice && shown.seat === state.seat} />`}
    </li>`;
}
