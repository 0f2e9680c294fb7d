// A result's `display`: its dice as the game groups them, and its verdict.

import { _, unbroken } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { Die } from "./dice.js";
import { Icon } from "./icons.js";

/** @import {View} from "../core/preact.js" */
/** @typedef {import("../core/types.d.ts").Display} Shown */

const MOST_DICE = 60; // drawn in one heap before the reader asks for the rest
const MOST_ROWS = 30;

/** The first `most` items, and a button for the others. @template T @param {{items: T[], most: number, draw: (item: T) => View}} props */
function Some({ items, most, draw }) {
  const [all, setAll] = useState(false);
  if (all || items.length <= most) return items.map(draw);
  const more = html`<button type="button" onClick=${() => setAll(true)}>${_("{n} more", { n: items.length - most })}</button>`;
  return [...items.slice(0, most).map(draw), more];
}

/** An item of a list is a word, which no die could hold. @param {import("../core/types.d.ts").Die} one */
const die = (one) =>
  typeof one[0] === "string" && one[0].length > 3
    ? html`<span class=${`word ${one[2]}`}>${one[0]}</span>`
    : html`<${Die} die=${one} />`;

/** @param {Shown["rows"][0]["heaps"][0]} heap */
const heap = ({ dice, note }) =>
  html`<span class="heap"><${Some} items=${dice} most=${MOST_DICE} draw=${die} />${note && html`<span class="worth">${note}</span>`}</span>`;

/** A word joiner keeps a group's “Guard-1…5” on one line. @param {Shown["rows"][0]} row */
const row = ({ label, heaps, note }) => html`
  <div class="row">
    <span class="label">${label.replace(/[-…](?=\d)/g, "$&\u2060")}</span>
    <span class="thrown">${heaps.map(heap)}${note && html`<span class="sum">${note}</span>`}</span>
  </div>`;

/** Columns keep their fixed-width font; sentences do not. @param {string} text */
export const body = (text) =>
  /\S {2}/.test(text)
    ? html`<pre class="columns" tabindex="0">${text}</pre>`
    : html`<p class="prose">${unbroken(text)}</p>`;

/** A page of `help` is wrapped for a terminal. Its rows are put back together, for the page to wrap them. @param {string} text */
export function manual(text) {
  const rows = text
    .replace(/\n {3,}(?=\S)/g, " ")
    .replace(/^(\S.{75,})\n(?=\S)/gm, "$1 ")
    .split("\n");
  const drawn = (/** @type {string} */ row) => {
    const [, term, meaning] = row.match(/^ {2}(\S.*?) {2,}(\S.*)$/) ?? [];
    return term ? html`<p><code>${term}</code>${meaning}</p>` : html`<p>${row}</p>`;
  };
  return html`<div class="manual">${rows.filter((row) => row.trim()).map(drawn)}</div>`;
}

/** @param {string[]} texts @param {"note" | "warning" | "flagged"} look */
export const notes = (texts, look = "note") => texts.map((text) => html`<p class=${look}>${unbroken(text)}</p>`);

/** @param {{shown: Shown, help?: boolean}} props */
export function Display({ shown, help = false }) {
  const { title, rows, verdict, tone } = shown;
  const size = verdict.length > 40 ? "long" : verdict.length > 15 ? "wordy" : "";
  return html`
    ${title && html`<p class="title">${title}</p>`}
    ${rows.length > 0 && html`<div class="rows"><${Some} items=${rows} most=${MOST_ROWS} draw=${row} /></div>`}
    ${shown.body && (help ? manual : body)(shown.body)}
    ${verdict && html`<p class=${`verdict ${tone} ${size}`}>${tone && html`<${Icon} name=${tone} />`}${verdict}</p>`}
    ${notes(shown.notes)}`;
}
