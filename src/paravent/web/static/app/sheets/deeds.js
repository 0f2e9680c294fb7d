// What a sheet says that its character can do between fights: each is a small form that writes one line.

import { line } from "../core/given.js";
import { html } from "../core/preact.js";
import { useDraft, useTable, useTableState } from "../core/table.js";
import { useRollable } from "../roller/subjects.js";
import { Form, FormProblem, Submit } from "../ui/actions.js";
import { Field, typed, written } from "../ui/fields.js";

/** @import {Option} from "../core/types.d.ts" */
/** @typedef {{label: string, words: string}} Item */
/** @typedef {{label: string, line: string, picks: Item[], opposed: boolean, fields: Option[]}} Deed */

/** @param {{deed: Deed, name: string}} props */
function DeedForm({ deed, name }) {
  const [table, { characters }] = [useTable(), useTableState()];
  const [draft, setDraft] = useDraft(`deed:${deed.line}`, /** @type {Record<string, string>} */ ({}));
  const set = (/** @type {string} */ key) => (/** @type {string} */ value) => setDraft({ ...draft, [key]: value });
  const chosen = (/** @type {string} */ key, /** @type {Item[]} */ picks) =>
    picks.find(({ words }) => words === draft[key]) ?? picks.at(0);

  const system = characters.find((one) => one.name === name)?.system;
  const others = characters
    .filter((one) => deed.opposed && one.system === system && one.yours && one.name !== name)
    .map((one) => ({ label: one.name, words: `"${one.name}"` }));
  const rival = useRollable(chosen("@whom", others)?.label);
  const traits = (rival?.traits ?? []).map((one) => ({ label: `${one.name} (${one.pool})`, words: `"${one.name}"` }));
  if (deed.opposed && !others.length) return null;

  const menus = Object.entries({ "@own": deed.picks, "@whom": others, "@theirs": traits }).filter(
    ([, some]) => some.length,
  );
  const picked = menus.map(([key, picks]) => chosen(key, picks)?.words);
  const whole = line(deed.line, ...picked, ...deed.fields.map((option) => written(option, draft[option.key])));
  const lacking = deed.fields.some(({ key, required }) => required && !draft[key]?.trim());
  const menu = (/** @type {[string, Item[]]} */ [key, picks]) => html`
    <select key=${key} aria-label=${deed.label} value=${chosen(key, picks)?.words} onChange=${typed(set(key))}>
      ${picks.map(({ label, words }) => html`<option key=${words} value=${words}>${label}</option>`)}
    </select>`;
  async function play() {
    await table.play(whole);
    setDraft(Object.fromEntries(Object.entries(draft).filter(([key]) => key.startsWith("@"))));
  }
  return html`
    <details class="deed">
      <summary>${deed.label}</summary>
      <${Form} class="stack" act=${play} about=${whole}>
        ${menus.map(menu)}
        <div class="options">
          ${deed.fields.map((option) => html`<${Field} key=${option.key} option=${option} value=${draft[option.key]} onChange=${set(option.key)} />`)}
        </div>
        <${FormProblem} />
        <${Submit} meaning=${picked.join()} disabled=${lacking}>${deed.label}<//>
      <//>
    </details>`;
}

/** @param {{sheet: {name: string, deeds?: Deed[]}}} props */
export const Deeds = ({ sheet: { name, deeds = [] } }) =>
  deeds.map((deed) => html`<${DeedForm} key=${deed.line} deed=${deed} name=${name} />`);
