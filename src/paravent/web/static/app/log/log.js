// The log: a card for each result, the newest at the bottom.

import { useCell } from "../core/cell.js";
import { _, words } from "../core/given.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../core/preact.js";
import { MOST_ENTRIES, PAGE, useTable } from "../core/table.js";
import { Action } from "../ui/actions.js";
import { Charted } from "../ui/chart.js";
import { Display } from "../ui/display.js";
import { IconButton, spoken } from "../ui/notices.js";
import { LogCard } from "./card.js";
import { cardsOf } from "./cards.js";

/** @import {View} from "../core/preact.js" */
/** @import {Aside} from "../core/table.js" */
/** @import {Entry, Result} from "../core/types.d.ts" */

const NEAR = 40; // px from the bottom, within which the reader is at it

/** An answer that is in no log: it is for this page alone. @param {{aside: Aside}} props */
function AsideCard({ aside }) {
  const { asides, client } = useTable();
  const { line, result } = aside;
  const help = [words.help, "help"].includes(line.trim().toLowerCase().split(" ")[0]);
  const close = () => asides.set(asides.value.filter((other) => other !== aside));
  return html`
    <li class="card aside fresh" data-tone=${result.display.tone}>
      <header>
        ${client.id && html`<span class="badge">${_("for you only")}</span>`}
        <${IconButton} icon="close" label=${_("Close")} onClick=${close} />
      </header>
      ${result.figure ? html`<div class="answer stack"><${Charted} result=${result} /></div>` : html`<${Display} shown=${result.display} help=${help} />`}
    </li>`;
}

/** The entries in view: the newest, or as many from further back. @param {Entry[]} past @param {Entry[]} live */
function inView(past, live) {
  const last = past.at(-1)?.id;
  if (!last) return live;
  const undone = new Set(live.flatMap((entry) => entry.undoes ?? []));
  const older = past.map((entry) => (undone.has(entry.id) ? { ...entry, undone: true } : entry));
  return [...older, ...(live[0].id <= last + 1 ? live.filter(({ id }) => id > last) : [])].slice(0, MOST_ENTRIES);
}

/** Keeps a reader who is at the bottom there as cards come. */
function usePinned() {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [pinned, setPinned] = useState(true);
  const now = useRef({ pinned, top: 0, size: "" }).current;
  const measured = (/** @type {HTMLElement} */ { scrollTop, scrollHeight, clientHeight }) => ({
    top: scrollTop,
    size: `${scrollHeight} ${clientHeight}`,
  });
  const pin = (/** @type {boolean} */ yes) => {
    now.pinned = yes;
    setPinned(yes);
    if (!(yes && box.current?.querySelector(".card"))) return;
    box.current.scrollTop = box.current.scrollHeight;
    Object.assign(now, measured(box.current));
  };
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (box.current);
    const watcher = new ResizeObserver(() => now.pinned && pin(true));
    for (const one of [element, ...element.querySelectorAll(".cards")]) watcher.observe(one);
    element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = element;
      if (!clientHeight) return;
      // Only the reader going up lets go of the bottom. The browser too scrolls up, when the log or a card is resized.
      const up = scrollTop < now.top && measured(element).size === now.size;
      now.pinned = scrollHeight - scrollTop - clientHeight < NEAR || (now.pinned && !up);
      Object.assign(now, measured(element));
      setPinned(now.pinned);
    });
    return () => watcher.disconnect();
  }, []);
  return { box, pinned, pin };
}

/** @param {Result | null | undefined} result */
function announce(result) {
  if (!result) return;
  const { title, verdict } = result.display;
  /** @type {string[]} */
  const hints = result.hints ?? []; // on what to type next, for which the page has buttons
  const text = hints.reduce((rest, hint) => rest.replace(hint, ""), result.text).slice(0, 300);
  spoken.set([result.who, verdict ? `${title}. ${verdict}` : text].filter(Boolean).join(", "));
}

/** @param {{welcome: View}} props what an empty log shows */
export function Log({ welcome }) {
  const table = useTable();
  const [live, asides] = [useCell(table.entries), useCell(table.asides)];
  const [news, played] = [useCell(table.news), useCell(table.played)];
  const [past, setPast] = useState(/** @type {Entry[]} */ ([]));
  const { box, pinned, pin } = usePinned();
  const entries = useMemo(() => inView(past, live), [past, live]);
  const cards = useMemo(() => cardsOf(entries), [entries]);
  const [opening] = useState(table.state.value?.last ?? 0);
  const behind = entries.at(-1)?.id !== live.at(-1)?.id;

  function toBottom() {
    setPast([]);
    pin(true);
  }

  const below = useRef(0); // what was under the reader's eyes when earlier cards came
  async function readEarlier() {
    const after = Math.max(0, entries[0].id - 1 - PAGE);
    const read = await table.client.api(`/log?after=${after}&limit=${entries[0].id - 1 - after}`);
    below.current = entries[0].id;
    pin(false);
    setPast([...read.entries, ...entries].slice(0, MOST_ENTRIES));
  }
  useLayoutEffect(() => {
    if (past.length) box.current?.querySelector(`[data-id="${below.current}"]`)?.scrollIntoView({ block: "center" });
  }, [past]);

  useLayoutEffect(() => {
    if (!played || played.file) return;
    toBottom();
    const [element, card] = [box.current, box.current?.querySelector(".aside:last-child")];
    if (played.id || !element || !(card instanceof HTMLElement) || card.offsetHeight <= element.clientHeight) return;
    pin(false); // a long answer is read from its top
    element.scrollTop = card.offsetTop - 16;
  }, [played]);
  useEffect(() => announce(news), [news]);
  useEffect(() => announce(played?.id ? null : played), [played]);

  const rows = [
    ...cards.map((card) => {
      const { id } = card.entries[0];
      return { at: id, view: html`<${LogCard} key=${id} card=${card} look=${id > opening ? "fresh" : ""} />` };
    }),
    ...(behind ? [] : asides).map((aside) => ({
      at: aside.after + 0.5,
      view: html`<${AsideCard} key=${`aside ${aside.key}`} aside=${aside} />`,
    })),
  ].sort((one, other) => one.at - other.at);
  return html`
    <div id="log" ref=${box} tabindex="0" role="region" aria-label=${_("Log")}>
      ${!rows.length && !opening && html`<div class="welcome">${welcome}</div>`}
      ${entries[0]?.id > 1 && html`<${Action} act=${readEarlier}>${_("Earlier entries")}<//>`}
      <ol class="cards">${rows.map(({ view }) => view)}</ol>
    </div>
    ${rows.length > 0 && (behind || !pinned) && html`<button type="button" id="below" onClick=${toBottom}>↓ ${_("More below")}</button>`}`;
}
