// The chances of the roll that a form holds, and the game's advice, kept up to date.

import { useCell } from "../core/cell.js";
import { _, fraction, language, percent, words } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { useRead, useTable } from "../core/table.js";
import { notes } from "../ui/display.js";

/** @import {Display} from "../core/types.d.ts" */
/** @typedef {{label: string, tone: string, chance: number}} Bar */
/** @typedef {{success: string | null, mean: string | null, method: string, automatic?: boolean, bars: Bar[], display: Display}} Chances */

/** @param {Chances} odds @param {string} about */
function headline({ success, mean }, about) {
  if (success != null) return _("Success: {chance}", { chance: about + percent(fraction(success)) });
  if (mean == null) return _("Odds");
  return _("Mean: {mean}", { mean: about + fraction(mean).toLocaleString(language, { maximumFractionDigits: 1 }) });
}

/** @param {{odds: Chances}} props */
function Bars({ odds }) {
  const [open, setOpen] = useState(matchMedia("(min-width: 1100px)").matches);
  const about = odds.method === "exact" ? "" : "≈ ";
  const [advice, ...more] = notes(odds.display.notes);
  const share = (/** @type {Bar} */ { tone, chance }) =>
    html`<span class=${`share ${tone}`} style=${{ flexGrow: 100 * chance }}></span>`;
  const row = (/** @type {Bar} */ { label, tone, chance }) => html`
    <span>${label}</span>
    <span class=${`share ${tone}`} style=${{ width: `${100 * chance}%` }}></span>
    <span>${about + percent(chance)}</span>`;
  const toggled = (/** @type {Event} */ event) => setOpen(/** @type {HTMLDetailsElement} */ (event.target).open);
  return html`
    <details open=${open} onToggle=${toggled}>
      <summary><strong>${headline(odds, about)}</strong><span class="bar">${odds.bars.map(share)}</span></summary>
      <div class="chances">${odds.bars.map(row)}</div>
      ${more}
    </details>
    <div class="advice">${advice}</div>`;
}

/** `context` is whatever the odds depend on, beyond the table's defaults and sheets. @param {string} line @param {unknown} [context] */
export function useOdds(line, context) {
  const table = useTable();
  const state = useCell(table.state);
  const key = line ? JSON.stringify([line, state?.defaults, state?.characters.map((one) => one.stamp), context]) : null;
  // Withdrawing a question stops its worker, which costs more than letting a small one end.
  const { value, problem, current } = useRead(key, () => table.client.ask(`${words.odds} ${line}`), 0.15);
  return { value: /** @type {Chances | undefined} */ (value), problem, stale: Boolean(key && !current) };
}

/** With `quiet`, a line that has no odds shows nothing. @param {ReturnType<typeof useOdds> & {quiet?: boolean}} props */
export const Odds = ({ value, problem, stale, quiet }) => html`
  <div class=${stale ? "odds stale" : "odds"} aria-live="polite">
    ${value ? html`<${Bars} odds=${value} />` : problem && !quiet && notes([problem.message])}
  </div>`;

/** @param {{line: string, quiet?: boolean, context?: unknown}} props */
export const LiveOdds = ({ line, quiet, context }) => html`<${Odds} ...${useOdds(line, context)} quiet=${quiet} />`;
