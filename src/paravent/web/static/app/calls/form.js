// The GM's form for a call: who, which trait, how hard and what is at stake, with each one's chance.

import { Cell, useCell } from "../core/cell.js";
import { _, capital, fraction, line, percent, words } from "../core/given.js";
import { html, useLayoutEffect } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Form, FormProblem, Submit } from "../ui/actions.js";
import { Field, Fields, typed, written } from "../ui/fields.js";
import { Icon } from "../ui/icons.js";
import { Dialog, Problem, toast } from "../ui/notices.js";
import { tab, wide } from "../ui/shell.js";

/** @import {View} from "../core/preact.js" */
/** @import {Refusal} from "../core/server.js" */
/** @import {Calling} from "./types.d.ts" */
/** @typedef {{who: string[], trait: string, values: Record<string, string>, yes: string, no: string, label: string, hidden: boolean}} Draft */

/** @type {Draft} */
const BLANK = { who: [], trait: "", values: {}, yes: "", no: "", label: "", hidden: false };
const CHIPS = 16; // traits; a menu has the rest
const CHANCES = 12; // each is a question to the server

const opened = new Cell(/** @type {{who?: string[], trait?: string} | null} */ (null));

/** Open the form over any tab. @param {string[]} [who] names; none means everyone @param {string} [trait] */
export const openCall = (who, trait) => opened.set({ who, trait });

/** For the Dice tab. */
export const CallButton = () =>
  useCell(useTable().state)?.gm &&
  html`<button type="button" class="toggle" id="call" onClick=${() => openCall()}><${Icon} name="call" /><span>${_("Call")}</span></button>`;

/** @param {Calling} form */
const usual = ({ traits }) =>
  traits
    .filter((one) => one.listed)
    .toSorted((one, other) => Number(other.chief) - Number(one.chief))
    .slice(0, CHIPS);

/** @param {string[]} names @param {string} trait @returns {{value?: Calling, problem?: Refusal}} */
function useCalling(names, trait) {
  const [table, state] = [useTable(), useTableState()];
  const key = JSON.stringify([names, trait, state.seats, state.characters.map((one) => [one.stamp, one.owner])]);
  return useRead(key, () => table.client.ui("/call", { body: { names, trait } }));
}

function PartyTraits() {
  const { value: form } = useCalling([], "");
  if (!form?.traits.length) return null;
  return html`
    <div id="quick-call" class="chips" role="group" aria-label=${_("Call everyone")}>
      <small aria-hidden="true">${_("Call")}</small>
      ${usual(form).map(({ name }) => html`<button type="button" key=${name} onClick=${() => openCall([], name)}>${name}</button>`)}
    </div>`;
}

/** For the Dice tab: the first tap of a usual call is on its trait. */
export const QuickCall = () => useCell(useTable().state)?.gm && html`<${PartyTraits} />`;

export function CallDialog() {
  const [wish, { gm }] = [useCell(opened), useTableState()];
  const close = () => opened.set(null);
  function done() {
    close();
    // Where the log is out of sight, nothing else says that it went.
    if (!wide.value && tab.value !== "play") toast(html`<p role="status">${_("The call is sent.")}</p>`);
  }
  return (
    wish &&
    gm &&
    html`<${Dialog} title=${_("Call for a test")} onClose=${close}><${CallForm} ...${wish} done=${done} /><//>`
  );
}

/** @param {{label: string, children: View}} props */
const Chips = ({ label, children }) =>
  html`<fieldset><legend>${label}</legend><div class="chips">${children}</div></fieldset>`;

/** @param {string} key @param {View} label @param {boolean} on @param {() => void} pick */
const chip = (key, label, on, pick) =>
  html`<button type="button" key=${key} aria-pressed=${on} onClick=${pick}>${label}</button>`;

/** A menu for what has no chip. @param {{label: string, names: string[], pick: (name: string) => void}} props */
const Others = ({ label, names, pick }) =>
  names.length > 0 &&
  html`<select aria-label=${label} value="" onChange=${typed(pick)}>
    <option value="">${label}</option>${names.map((name) => html`<option key=${name}>${name}</option>`)}
  </select>`;

/** @param {{one: Calling["asked"][0], terms: string, trait: string}} props */
function Chance({ one, terms, trait }) {
  const [table, state] = [useTable(), useTableState()];
  const asked = one.line && line(words.odds, one.line, terms);
  const stamp = state.characters.find(({ name }) => name === one.name)?.stamp;
  const key = asked && JSON.stringify([asked, stamp, state.defaults]);
  const { value, problem, current } = useRead(key, () => table.client.ask(asked ?? ""), 0.15);
  const chance = current && value?.success != null ? fraction(value.success) : null;
  const said = chance === null ? "–" : (value?.method === "exact" ? "" : "≈ ") + percent(chance);
  return html`
    <li>
      <span>${one.name}${one.trait !== trait && html` <small>${one.trait ?? _("any trait")}</small>`}</span>
      <span class="bar"><span class="share good" style=${{ width: `${100 * (chance ?? 0)}%` }}></span></span>
      <strong>${said}</strong>
      ${current && problem && html`<small class="why">${problem.message}</small>`}
    </li>`;
}

/** A line cannot hold a double quote inside a stake. @param {string} word @param {string} text */
const stake = (word, text) => text.trim() && `${word} "${text.trim().replace(/«\s*|\s*»|["“”„‟]/g, "'")}"`;

/** @param {{who?: string[], trait?: string, done?: () => void}} props what it opens on, and what follows a call */
export function CallForm({ who, trait, done }) {
  const table = useTable();
  const [draft, setDraft] = useDraft("call", BLANK);
  const change = (/** @type {Partial<Draft>} */ part) => setDraft({ ...draft, ...part });
  useLayoutEffect(() => {
    if (who || trait) change({ who: who ?? [], trait: trait ?? draft.trait });
  }, [String(who), trait]);
  const { value: form, problem } = useCalling(draft.who, draft.trait);
  if (!form) return html`<${Problem} of=${problem} />`;
  if (!form.people.length) return html`<p>${_("There is nobody to ask yet. Invite your players first.")}</p>`;

  const picked = form.people.filter(({ name }) => draft.who.includes(name));
  const names = picked.map(({ name }) => name);
  const flip = (/** @type {string} */ name) =>
    change({ who: names.includes(name) ? names.filter((one) => one !== name) : [...names, name] });
  const called = form.traits.find(({ name }) => name === draft.trait);
  const first = usual(form);
  const chips = called && !first.includes(called) ? [...first, called] : first;
  const { difficulty } = form;
  const level = difficulty ? (draft.values[difficulty.key] ?? "") : "";
  const setLevel = (/** @type {string} */ text) =>
    change({ values: { ...draft.values, [difficulty?.key ?? ""]: text } });
  const terms = line(...[difficulty, ...form.options].map((one) => one && written(one, draft.values[one.key])));
  const whole = line(
    form.words.ask,
    picked.map(({ word }) => word).join(", ") || form.words.all,
    called?.word,
    terms,
    draft.hidden && form.words.hidden,
    stake(form.words.yes, draft.yes),
    stake(form.words.no, draft.no),
    draft.label.trim() && `# ${draft.label.trim()}`,
  );
  async function call() {
    await table.play(whole);
    setDraft(undefined);
    done?.();
  }
  const text = (/** @type {"yes" | "no" | "label"} */ name, /** @type {string} */ label) => html`
    <label>${label}<input name=${name} maxlength=${form.stake} autocomplete="off" value=${draft[name]} onInput=${typed((value) => change({ [name]: value }))} /></label>`;
  const options = html`<${Fields} options=${form.options} values=${draft.values} onChange=${(/** @type {Draft["values"]} */ values) => change({ values })} />`;
  const unseen = difficulty && form.options.some((one) => draft.values[one.key]);
  return html`
    <${Form} act=${call} about=${whole} class="stack calling">
      <${Chips} label=${_("Who")}>
        ${chip("", _("Everyone"), !picked.length, () => change({ who: [] }))}
        ${form.people.filter((one) => !one.npc || picked.includes(one)).map(({ name }) => chip(name, name, names.includes(name), () => flip(name)))}
        <${Others} label=${_("An NPC…")} names=${form.people.filter((one) => one.npc && !picked.includes(one)).map(({ name }) => name)} pick=${flip} />
      <//>
      ${
        form.traits.length > 0 &&
        html`<${Chips} label=${_("Trait")}>
          ${chip("", _("Their choice"), !called, () => change({ trait: "" }))}
          ${chips.map(({ name }) => chip(name, name, name === draft.trait, () => change({ trait: name })))}
          <${Others} label=${_("Another trait…")} names=${form.traits
            .filter((one) => !chips.includes(one))
            .map(({ name }) => name)
            .sort()} pick=${(/** @type {string} */ name) => change({ trait: name })} />
        <//>`
      }
      ${
        difficulty
          ? html`<${Chips} label=${_("Difficulty")}>
              ${form.levels.map(({ value, name }) => chip(value, html`${value}${name && html` <small>${capital(name)}</small>`}`, value === level, () => setLevel(value === level ? "" : value)))}
              <div class="other"><${Field} option=${difficulty} value=${level} onChange=${setLevel} explained=${false} /></div>
            <//>`
          : options
      }
      ${called && html`<ul class="odds-each" aria-label=${_("Chances of success")}>${form.asked.slice(0, CHANCES).map((one) => html`<${Chance} key=${one.name} one=${one} terms=${terms} trait=${called.name} />`)}</ul>`}
      <div class="stakes-boxes">${text("yes", _("On a success"))}${text("no", _("On a failure"))}</div>
      <label class="hiding"><input type="checkbox" role="switch" checked=${draft.hidden} onChange=${() => change({ hidden: !draft.hidden })} />${_("Hidden: only you see the difficulty, the stakes and the results")}</label>
      ${draft.hidden && html`<p class="note">${_("Players see which of them roll, and which trait.")}</p>`}
      <details open=${unseen || draft.label ? true : undefined}><summary>${_("Options")}</summary>${text("label", _("Label"))}${difficulty && options}</details>
      <div class="send"><${FormProblem} /><${Submit}>${draft.hidden ? _("Call in secret") : _("Call for the test")}<//></div>
    <//>`;
}
