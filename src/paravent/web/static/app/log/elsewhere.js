// What the log shows on the other tabs: its news, a choice that waits for this seat, and undo.

import { useCell } from "../core/cell.js";
import { _, line } from "../core/given.js";
import { html, useEffect } from "../core/preact.js";
import { useTable, useTableState } from "../core/table.js";
import { Action } from "../ui/actions.js";
import { confirm, toast } from "../ui/notices.js";
import { tab, wide } from "../ui/shell.js";
import { LogCard, Offers, offersOf, undoLine } from "./card.js";
import { cardOf } from "./cards.js";

const TO_DECLINE = 90;

/** @param {{id: number}} props */
function News({ id }) {
  const state = useTableState();
  const card = cardOf(useCell(useTable().entries), id);
  const whole = card && (card.shown.fighters || card.shown.seat === state.seat);
  return card && html`<ol class="cards"><${LogCard} card=${card} look=${whole ? "" : "brief"} /></ol>`;
}

/** For the `banners` of `Main`. */
export function LogBanners() {
  const [table, state] = [useTable(), useTableState()];
  const [entries, news, picked, beside] = [useCell(table.entries), useCell(table.news), useCell(tab), useCell(wide)];
  const away = !beside && picked !== "play";
  // A roll that has its verdict holds nobody up, whatever may still be chosen.
  const settled = (/** @type {number} */ id) => entries.find((entry) => entry.id === id)?.outcome;
  const asked = offersOf(state).findLast(({ id, chooser }) => chooser === state.seat && !settled(id))?.id;

  useEffect(() => {
    if (!(news && away)) return;
    const own = news.chooser === state.seat && !news.outcome; // the banner shows it
    // A result that this seat may still decline stays long enough to be talked over.
    const seconds = news.chooser === state.seat && picked !== "fight" ? TO_DECLINE : undefined;
    // A step with no dice is in the tracker already, where a toast would only take the room of the moves.
    const tracked = picked === "fight" && news.awaited; // the fight's end awaits nobody, and has no tracker
    if (own) toast();
    else if (news.kind !== "change" || (news.fighters && !tracked)) toast(html`<${News} id=${news.id} />`, seconds);
  }, [news]);

  if (!(asked && entries.length)) return null;
  const card = cardOf(entries, asked);
  if (card) {
    const shown = away && !(picked === "fight" && card.shown.fighters);
    return shown && html`<ol id="asked" class="cards"><${LogCard} card=${card} /></ol>`;
  }
  if (asked > entries[0].id) return null; // its entry is on its way
  return html`
    <div id="asked" class="card asking">
      <p>${_("Entry {id} waits for your choice.", { id: asked })}</p>
      <${Offers} offers=${offersOf(state).filter(({ id }) => id === asked)} />
    </div>`;
}

/** It says what it would take back, which may be out of sight. In a player's tracker, that is only ever a step of the fight. @param {{tracker?: boolean}} props */
export function UndoLast({ tracker }) {
  const table = useTable();
  const [state, entries] = [useCell(table.state), useCell(table.entries)];
  const [id, gm] = [state?.undo, state?.gm];
  if (!id) return null;
  const held = entries.find((one) => one.id === id);
  async function undo() {
    const entry = held ?? (await table.client.api(`/log?after=${id - 1}&limit=1`)).entries[0];
    const { title, verdict, body } = entry.display;
    const text = line(
      `${entry.who ?? _("GM")} ·`,
      title || body.slice(0, 200) || entry.line,
      verdict && `▶ ${verdict}`,
    );
    if (await confirm({ title: _("Undo entry {id}?", { id }), text, yes: _("Undo") })) await table.play(undoLine(id));
  }
  if (!tracker)
    return html`<${Action} id="undo" icon="undo" label=${_("Take back the last move")} meaning=${id} act=${undo} />`;
  const coming = id > (entries.at(-1)?.id ?? 0); // the button must not blink while its entry is on its way
  return (gm || held?.fighters || coming) && html`<${Action} icon="undo" meaning=${id} act=${undo}>${_("Undo")}<//>`;
}
