// The rules in force: the ruleset and the variants. The GM changes them, and the others read them.

import { _, given, words } from "../core/given.js";
import { html, useId, useState } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { GameRules, usePlayed } from "../party/rules.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { Fields, FileButton, typed, written } from "../ui/fields.js";
import { upload } from "../ui/files.js";
import { Dialog, Problem } from "../ui/notices.js";

/** @import {Option, Result, Upload} from "../core/types.d.ts" */
/** @typedef {{name: string, title: string, system?: string, own?: boolean, description?: string}} Ruleset */
/** @typedef {{key: string, title: string, summary: string, settings: Option[]}} Game */

const STARTER = "starter";

/** @type {Game[]} */
export const games = given.games;

/** Those that come with a game, or with any. @param {string | null} system @returns {Ruleset[]} */
export const rulesetsOf = (system) =>
  /** @type {Ruleset[]} */ (given.rulesets)
    .filter((one) => !system || one.system === system)
    .sort((one, other) => Number(other.name === STARTER) - Number(one.name === STARTER));

/** The ruleset that a new table of that game starts with, if it ships one. @param {string} system */
export const starterOf = (system) => (rulesetsOf(system)[0]?.name === STARTER ? STARTER : "");

/** @param {{rulesets: Ruleset[], value: string, onChange: (name: string) => void}} props */
export function RulesetMenu({ rulesets, value, onChange }) {
  const id = useId();
  const chosen = rulesets.find(({ name }) => name === value);
  return html`
    <div class="field wide">
      <label for=${id}>${_("Ruleset")}<span class="badge">${_("house rules")}</span></label>
      <select id=${id} data-key="ruleset" value=${value} onChange=${typed(onChange)}>
        <option value="">–</option>
        ${rulesets.map(({ name, title }) => html`<option key=${name} value=${name}>${title}</option>`)}
      </select>
      <small>${chosen?.description ?? _("A ready-made set of skills, formulas and variants.")}</small>
    </div>`;
}

/** The line that makes a field's text the table's. Under a ruleset, `unset` would bring back the ruleset's value, not the game's. @param {Option} option @param {string} value */
export function settingLine(option, value, underRuleset = false) {
  if (value.trim()) return `${words.set} ${written(option, value)}`;
  if (!underRuleset || option.default === null) return `${words.unset} ${option.word}`;
  return `${words.set} ${option.word} ${option.type === "switch" ? (option.default ? "yes" : "no") : option.default}`;
}

/** What taking that ruleset, that file, or none would do to the table. @param {{name?: string, file?: Upload, title: string, onClose: () => void, onDone?: (result: Result) => void}} props */
export function RulesetChange({ name, file, title, onClose, onDone }) {
  const [table, { last }] = [useTable(), useTableState()];
  /** @type {{value?: {ways: {line: string, label: string, notes: string[]}[]}, problem?: import("../core/server.js").Refusal}} */
  const { value, problem } = useRead(`${last} ${name}`, (signal) =>
    table.client.ui(file ? "/ruleset-file-changes" : "/ruleset-changes", { body: file ?? { name }, signal }),
  );
  const ways = value?.ways.map(
    (way, rank) => html`
      <div class="stack" key=${way.line}>
        ${notes(way.notes)}
        <${Action} class=${rank ? null : "primary"} act=${() => table.play(way.line, file).then(onDone).then(onClose)}>${way.label}<//>
      </div>`,
  );
  return html`<${Dialog} title=${title} onClose=${onClose}><div class="stack">${ways}<${Problem} of=${problem} /></div><//>`;
}

function RulesetInForce() {
  const { system, ruleset } = useTableState();
  const [picked, pick] = useState(/** @type {string | null} */ (null));
  const shipped = [...new Set([...rulesetsOf(system), ...rulesetsOf(null).filter(({ own }) => own)])];
  const known =
    !ruleset || shipped.some(({ title }) => title === ruleset) ? shipped : [...shipped, { name: "?", title: ruleset }];
  if (!known.length) return null;
  const current = known.find(({ title }) => title === ruleset)?.name ?? "";
  const title = known.find(({ name }) => name === picked)?.title ?? _("Take off “{name}”", { name: ruleset });
  return html`
    <div class="options"><${RulesetMenu} rulesets=${known} value=${picked ?? current} onChange=${pick} /></div>
    ${picked !== null && html`<${RulesetChange} name=${picked} title=${title} onClose=${() => pick(null)} />`}`;
}

/** Each change is a line in the log, so they wait for a button. @param {{options: Option[]}} props */
function Variants({ options }) {
  const [table, { defaults, ruleset }] = [useTable(), useTableState()];
  const [edits, setEdits] = useDraft("variants", /** @type {Record<string, string>} */ ({}));
  const differs =
    (/** @type {Record<string, string>} */ values) =>
    (/** @type {Option} */ { key }) =>
      key in values && values[key] !== (defaults[key] ?? "");
  const changed = options.filter(differs(edits));
  const edit = (/** @type {Record<string, string>} */ values) =>
    setEdits(Object.fromEntries(options.filter(differs(values)).map(({ key }) => [key, values[key]])));
  async function apply() {
    for (const option of changed) await table.play(settingLine(option, edits[option.key], Boolean(ruleset)));
    setEdits(undefined);
  }
  return html`
    <${Form} act=${apply}>
      <${Fields} options=${options} values=${{ ...defaults, ...edits }} onChange=${edit} />
      <${FormProblem} />
      ${
        changed.length > 0 &&
        html`<p class="buttons floating">
          <button type="button" onClick=${() => setEdits(undefined)}>${_("Cancel")}</button>
          <${Submit}>${_("Apply the changes")}<//>
        </p>`
      }
    <//>`;
}

export function Rules() {
  const { gm, defaults, ruleset } = useTableState();
  const [file, setFile] = useState(/** @type {Upload | null} */ (null));
  /** @type {Option[]} */
  const general = [given.tableLanguage, ...(given.permissions ?? [])];
  const set = [...games.flatMap((game) => game.settings), ...general].filter(({ key }) => key in defaults);
  const own = usePlayed().flatMap(({ key }) => games.find((game) => game.key === key)?.settings ?? []);
  const options = [...new Map([...(gm ? [...own, ...general] : []), ...set].map((one) => [one.key, one])).values()];

  const load = async (/** @type {File[]} */ [picked]) => setFile(await upload(picked));
  const none = !gm && !ruleset && !options.length;
  return html`
    <h2>${_("Rules in force")}</h2>
    <fieldset id="settings" disabled=${!gm} aria-label=${_("Rules in force")}>
      ${(gm || ruleset) && html`<${RulesetInForce} />`}
      ${none ? html`<p class="note">${_("The game's own, with no variant.")}</p>` : html`<${Variants} options=${options} />`}
    </fieldset>
    <div class="buttons">
      <${GameRules} />
      ${gm && html`<${FileButton} id="ruleset" act=${load}>${_("Load a ruleset from a file")}<//>`}
    </div>
    ${file && html`<${RulesetChange} file=${file} title=${file.name} onClose=${() => setFile(null)} />`}`;
}
