// The home page's way to a table: those that this browser knows, and a new one.

import { useCell } from "../core/cell.js";
import { _, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { Client, newKey, once } from "../core/server.js";
import { useDraft } from "../core/table.js";
import { doors } from "../host/host.js";
import { SavedTables, Stop } from "../host/tables.js";
import { keepSeat, keptSeats } from "../seats/kept.js";
import { games, RulesetMenu, rulesetsOf, settingLine, starterOf } from "../seats/rules.js";
import { hasPregens } from "../sheets/pregens.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { Fields, typed } from "../ui/fields.js";

function Known() {
  const known = Object.entries(useCell(keptSeats) ?? {}).reverse();
  const row = (/** @type {(typeof known)[0]} */ [id, seat]) => {
    const label = _("Forget “{name}”", seat);
    const ask = { title: label, text: _("This browser will lose its seat at “{name}”.", seat), yes: _("Forget") };
    return html`
      <li key=${id}>
        <a class="grow" href=${`/t/${id}`}><strong>${seat.name}</strong><small>${seat.as}</small></a>
        <${Action} icon="close" label=${label} ask=${ask} act=${() => keepSeat(id, undefined)} />
      </li>`;
  };
  return (
    known.length > 0 && html`<div id="known"><h2>${_("Your tables")}</h2><ul class="list">${known.map(row)}</ul></div>`
  );
}

/**
 * @typedef {object} NewTable
 * @property {string} name
 * @property {string} gm
 * @property {string} system
 * @property {string} ruleset
 * @property {Record<string, string>} variants
 * @property {string} key the same until a name or the game changes: after a lost answer or a refused variant, trying again makes no second table
 */

/** @type {NewTable} */
const BLANK = { name: "", gm: "", system: "", ruleset: "", variants: {}, key: "" };

/** Make the table, and give its GM's client. @param {NewTable} table */
async function newTable({ name, system, gm, ruleset, key }) {
  const { id, token } = await once("/api/tables", { body: { name, system, gm: gm.trim() || null } }, key);
  keepSeat(id, { token, name });
  const client = new Client(id, token);
  if (ruleset) await client.play(`${words.ruleset} ${words.use} ${ruleset}`);
  return client;
}

/** A table with heroes and foes, to try alone: of the game picked in the form, or else of the first with a starter. */
export function SampleTable() {
  const [{ system: picked }] = useDraft("new-table", BLANK);
  const system = picked || (games.find(({ key }) => starterOf(key)) ?? games[0]).key;
  async function open() {
    const name = _("Sample table");
    const gm = await newTable({ ...BLANK, name, system, ruleset: starterOf(system), key: newKey() });
    if (hasPregens(system)) await gm.play(`${words.pregen} ${words["pregen all"]}`);
    location.assign(`/t/${gm.id}#tab=sheets`);
  }
  return html`<${Action} act=${open}>${_("Try a sample table")}<//>`;
}

function Creation() {
  const [draft, setDraft] = useDraft("new-table", BLANK);
  const { name, system, ruleset, variants } = draft;
  const edit = (/** @type {Partial<NewTable>} */ change) => setDraft({ ...draft, ...change });
  const settings = games.find(({ key }) => key === system)?.settings ?? [];
  const [chief, folded] = [settings.filter(({ chief }) => chief), settings.filter(({ chief }) => !chief)];
  const vary = (/** @type {Record<string, string>} */ variants) => edit({ variants });
  const rulesets = system ? rulesetsOf(system) : [];

  async function create() {
    const gm = await newTable(draft);
    for (const option of settings)
      if (variants[option.key]?.trim()) await gm.play(settingLine(option, variants[option.key]));
    setDraft(undefined);
    location.assign(`/t/${gm.id}`);
  }

  const game = (/** @type {(typeof games)[0]} */ { key, title, summary }) => html`
    <label key=${key}>
      <input type="radio" name="system" value=${key} required checked=${key === system}
        onChange=${() => edit({ system: key, ruleset: starterOf(key), key: newKey() })} />
      <span><strong>${title}</strong> <small>${summary}</small></span>
    </label>`;
  return html`
    <${Form} id="create" class="stack" act=${create}>
      <h2>${_("Start a table")}</h2>
      <div class="pair">
        <label>${_("Table name")}
          <input name="title" required maxlength="60" autocomplete="off" value=${name} onInput=${typed((name) => edit({ name, key: newKey() }))} />
        </label>
        <label>${_("Your name")}
          <input name="gm" maxlength="60" placeholder=${_("GM")} autocomplete="nickname" value=${draft.gm} onInput=${typed((gm) => edit({ gm, key: newKey() }))} />
        </label>
      </div>
      <fieldset class="games"><legend>${_("The game")}</legend>${games.map(game)}</fieldset>
      ${chief.length > 0 && html`<div id="chief" ref=${reveal}><${Fields} options=${chief} values=${variants} onChange=${vary} /></div>`}
      ${
        rulesets.length > 0 &&
        html`<div id="ready-made" class="options" ref=${reveal} key=${system}>
          <${RulesetMenu} rulesets=${rulesets} value=${ruleset} onChange=${(/** @type {string} */ ruleset) => edit({ ruleset })} />
        </div>`
      }
      ${
        folded.length > 0 &&
        html`<details id="variants" ref=${reveal}>
          <summary>${_("Variants")}</summary>
          <${Fields} options=${folded} values=${variants} onChange=${vary} />
        </details>`
      }
      <${FormProblem} />
      <${Submit} class="primary floating">${_("Start the table")}<//>
    <//>`;
}

/** What picking a game adds would be under the floating button. @param {HTMLElement | null} part */
function reveal(part) {
  if (document.activeElement?.matches("[name=system]")) part?.scrollIntoView({ block: "nearest" });
}

/** @type {import("../ui/shell.js").Tab} */
export const START = {
  name: "start",
  icon: "screen",
  label: _("Tables"),
  Panel: () =>
    useCell(doors)
      ? html`<${SavedTables} /><p class="buttons" id="sample"><${SampleTable} /></p><${Creation} /><${Stop} />`
      : html`<${Known} /><${Creation} />`,
};
