// The table's characters and counters, and the ways to add a character.

import { _, given, line, words } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { useTableState } from "../core/table.js";
import { AtAGlance, Toolbar, useParty } from "../party/screen.js";
import { Action } from "../ui/actions.js";
import { Dialog } from "../ui/notices.js";
import { Counter } from "./counter.js";
import { hasPregens, Pregens } from "./pregens.js";

/** @import {Character} from "../core/types.d.ts" */

/** At a table with no game of its own, it first asks which. @param {{onNew: (system: string) => unknown}} props */
function NewCharacter({ onNew }) {
  const { system, games: added } = useTableState();
  const [asking, setAsking] = useState(false);
  const games = /** @type {{key: string, title: string, sheets: boolean}[]} */ (given.games).filter(
    (game) => game.sheets,
  );
  const own = added.find((game) => game.sheets) ?? games.find(({ key }) => key === system);
  return html`
    <${Action} class="primary" act=${() => (own ? onNew(own.key) : setAsking(true))}>${_("New character")}<//>
    ${
      asking &&
      html`
      <${Dialog} title=${_("The game")} onClose=${() => setAsking(false)}>
        <div class="stack">${games.map(({ key, title }) => html`<${Action} act=${() => onNew(key)}>${title}<//>`)}</div>
      <//>`
    }`;
}

/** @param {{onOpen: (name: string | null) => void, onNew: (system: string) => unknown, onImport: () => void}} props */
export function List({ onOpen, onNew, onImport }) {
  const { characters, counters, gm, system } = useTableState();
  const [picking, setPicking] = useState(false);
  const party = useParty();
  const row = (/** @type {Character} */ { name, owner, yours, status }) => {
    const about = [owner, status].filter(Boolean).join(" · ");
    const member = party?.members.find((one) => one.name === name);
    const said = html`<strong>${name}</strong>${about && html`<small>${about}</small>`}`;
    return html`
      <li key=${name}>
        ${yours ? html`<button type="button" class="grow" onClick=${() => onOpen(name)}>${said}</button>` : html`<span class="grow other">${said}</span>`}
        ${member && html`<${AtAGlance} member=${member} />`}
      </li>`;
  };
  const everything = {
    title: _("Download the secrets too?"),
    text: _("This file holds every sheet, with the NPCs and the GM's notes. Any table can import it."),
    yes: _("Download with secrets"),
  };
  const shared = Object.entries(counters).map(([label, value]) => {
    const step = (/** @type {string} */ by) => gm && line(words.sheet, words.set, words.table, `"${label}"`, by);
    return html`<${Counter} key=${label} label=${label} value=${value} more=${step("+1")} less=${step("-1")} />`;
  });
  return html`
    <div class="stack">
      <h2>${gm ? _("The GM's screen") : _("Characters")}</h2>
      <${Toolbar} party=${party} />
      ${
        characters.length
          ? html`<ul class="list">${[...characters].sort((one, other) => Number(Boolean(one.npc)) - Number(Boolean(other.npc))).map(row)}</ul>`
          : html`<p class="note">${_("No character yet. With a sheet, one tap rolls a skill.")}</p>`
      }
      <div class="buttons">
        <${NewCharacter} onNew=${onNew} />
        <button type="button" onClick=${onImport}>${_("Import")}</button>
        ${hasPregens(system) && html`<button type="button" onClick=${() => setPicking(true)}>${_("Ready-made characters")}</button>`}
        ${characters.filter(({ yours }) => yours).length > 1 && html`<${Action} line=${line(words.sheet, words.export, words.all)} ask=${gm ? everything : undefined}>${_("Download all")}<//>`}
      </div>
      ${picking && html`<${Pregens} onClose=${() => setPicking(false)} />`}
      ${shared.length > 0 && html`<h3>${_("The table's counters")}</h3><div class="counters">${shared}</div>`}
    </div>`;
}
