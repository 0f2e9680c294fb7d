// Ready-made characters: offered to a player who has none, and always within reach in the Sheets tab.

import { _, capital, given, line, words } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { typed } from "../ui/fields.js";
import { Dialog, IconButton, Problem } from "../ui/notices.js";
import { tab } from "../ui/shell.js";

/** @typedef {{label: string, pool: string}} Pool */
/** @typedef {{name: string, game: string, npc: boolean, about: string, traits: Pool[][], details: {label: string, text: string}[], line: string, free: boolean}} Pregen */

/** Whether the table's game has any. @param {string | null} system */
export const hasPregens = (system) =>
  given.games.some(
    (/** @type {{key: string, pregens: boolean}} */ game) => game.pregens && (!system || game.key === system),
  );

/** @param {Pool} trait */
const pool = (trait) => html`<span>${capital(trait.label)} <strong>${trait.pool}</strong></span>`;

/** @param {{one: Pregen, onBack: () => void, onTaken: () => void}} props */
function Taking({ one, onBack, onTaken }) {
  const [table, { gm }] = [useTable(), useTableState()];
  const [name, setName] = useDraft(`pregen:${one.name}`, one.free ? one.name : "");
  async function take() {
    await table.play(line(one.line, name.trim() !== one.name && `${words.name} "${name.replaceAll('"', "'")}"`));
    setName(undefined);
    onTaken();
  }
  return html`
    <${Form} class="stack" act=${take}>
      <p class="prose">${one.about}</p>
      <div class="preview">${one.traits.map((row) => html`<p class="pools">${row.map(pool)}</p>`)}</div>
      <dl class="details">${one.details.map(({ label, text }) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>
      <label>${_("Name")}<input required maxlength="60" autocomplete="off" value=${name} onInput=${typed(setName)} /></label>
      <${FormProblem} />
      <p class="buttons">
        <button type="button" onClick=${onBack}>${_("See the others")}</button>
        <${Submit}>${gm ? _("Add to the table") : _("Play this character")}<//>
      </p>
    <//>`;
}

/** @param {{onClose: () => void}} props */
export function Pregens({ onClose }) {
  const [{ client }, { gm, last, system }] = [useTable(), useTableState()];
  const { value, problem } = useRead(
    String(last),
    (signal) => /** @type {Promise<Pregen[]>} */ (client.ui("/pregens", { signal })),
  );
  const [picked, pick] = useState("");
  const one = value?.find(({ name }) => name === picked);
  const taken = () => {
    if (gm) return pick("");
    onClose();
    tab.set("sheets");
  };
  const row = (/** @type {Pregen} */ { name, game, about, free, line }) => html`
    <li key=${name}>
      <button type="button" class="grow" onClick=${() => pick(name)}>
        <strong>${name}${!free && html`<span class="badge">${_("at the table")}</span>`}</strong>
        <small>${system ? about : `${game} · ${about}`}</small>
      </button>
      ${gm && free && html`<${Action} icon="plus" label=${_("Add {name}", { name })} line=${line} />`}
    </li>`;
  const list = (/** @type {boolean} */ npc) =>
    html`<ul class="list">${value?.filter((other) => other.npc === npc).map(row)}</ul>`;
  return html`
    <${Dialog} title=${one?.name ?? _("Ready-made characters")} onClose=${onClose}>
      <div class="pregens stack">
        ${one ? html`<${Taking} one=${one} onBack=${() => pick("")} onTaken=${taken} />` : [list(false), gm && html`<h3>${_("Foes")}</h3>${list(true)}`]}
        <${Problem} of=${problem} />
      </div>
    <//>`;
}

/** On any tab, until the player has a character or waves it away. */
export function PregenOffer() {
  const { gm, characters, system, seat } = useTableState();
  const [declined, decline] = useDraft(`pregens-declined:${seat}`, false);
  const [open, setOpen] = useState(false);
  const wanted = !gm && !declined && hasPregens(system) && !characters.some(({ yours }) => yours);
  return html`
    ${
      wanted &&
      html`
      <div id="pregen-offer">
        <button type="button" class="primary grow" onClick=${() => setOpen(true)}>${_("Pick a ready-made character")}</button>
        <${IconButton} icon="close" label=${_("No, thank you")} onClick=${() => decline(true)} />
      </div>`
    }
    ${open && html`<${Pregens} onClose=${() => setOpen(false)} />`}`;
}
