// The short rules of the games played here.

import { _, given, unbroken } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { useRead, useTable, useTableState } from "../core/table.js";
import { Dialog, Problem } from "../ui/notices.js";

/** @typedef {{key: string, title: string}} Game */

/** A ruleset's own, the table's, and those of its characters. With none of these, every game. @returns {Game[]} */
export function usePlayed() {
  const { system, characters, games: added } = useTableState();
  const keys = [system, ...characters.map((one) => one.system)];
  const known = [...new Set(keys)].flatMap((key) =>
    /** @type {Game[]} */ (given.games).filter((game) => game.key === key),
  );
  const played = [...added, ...known.filter(({ key }) => !added.some((game) => game.key === key))];
  return played.length ? played : given.games;
}

/** @param {{onClose: () => void}} props */
function Manual({ onClose }) {
  const [{ client }, games] = [useTable(), usePlayed()];
  const [key, pick] = useState(games[0].key);
  const { value, problem } = useRead(key, (signal) => client.ui(`/rules?game=${encodeURIComponent(key)}`, { signal }));
  const rule = (/** @type {{text: string, origin: string}} */ { text, origin }) =>
    html`<li>${unbroken(text)}${origin && html`<span class="badge">${origin}</span>`}</li>`;
  const chip = (/** @type {Game} */ game) =>
    html`<button type="button" key=${game.key} aria-pressed=${game.key === key} onClick=${() => pick(game.key)}>${game.title}</button>`;
  return html`
    <${Dialog} title=${_("The game's rules")} onClose=${onClose}>
      <div class="stack">
        ${games.length > 1 && html`<div class="chips">${games.map(chip)}</div>`}
        ${value ? html`<div class="stack" tabindex="0"><p>${unbroken(value.summary)}</p><ul class="rules">${value.rules.map(rule)}</ul><small>${value.credit}</small></div>` : html`<${Problem} of=${problem} />`}
      </div>
    <//>`;
}

export function GameRules() {
  const [open, setOpen] = useState(false);
  return html`
    <button type="button" onClick=${() => setOpen(true)}>${_("The game's rules")}</button>
    ${open && html`<${Manual} onClose=${() => setOpen(false)} />`}`;
}
