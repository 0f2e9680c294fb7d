// What a player sets for one roll, and the line that it makes. Any form that rolls is made of these.

import { useCell } from "../core/cell.js";
import { _, line } from "../core/given.js";
import { html, useId } from "../core/preact.js";
import { useDraft, useTable } from "../core/table.js";
import { Field, RealDice, typed, written, writtenDice } from "../ui/fields.js";
import { Icon } from "../ui/icons.js";
import { Helpers, writtenTeam } from "./helpers.js";

/** @import {View} from "../core/preact.js" */
/** @import {Option} from "../core/types.d.ts" */
/** @import {Team} from "./helpers.js" */
/** @import {Subject} from "./subjects.js" */

/**
 * @typedef {object} Draft
 * @property {Record<string, string>} values by option
 * @property {{to: string, words: string[]}} [joined] the traits added, and the line of the one that they were added to
 * @property {Team} [team]
 * @property {string} [dice]
 * @property {string} [label]
 */

/** Whether this seat may give the faces of real dice. */
const useTypeDice = () => useCell(useTable().state)?.may.typeDice !== false;

/** @typedef {ReturnType<typeof useRoll>} Roll */

/**
 * `asked` is the line for its odds and `whole` the one to play; `options` and `joined` are their parts.
 * Call `rolled` once it is played. @param {Subject} subject
 */
export function useRoll(subject) {
  const [draft, setDraft] = useDraft(`roll:${subject.form}`, /** @type {Draft} */ ({ values: subject.start }));
  const change = (/** @type {Partial<Draft>} */ part) => setDraft({ ...draft, ...part });
  const team = subject.helping?.option;
  const values = team ? { ...draft.values, [team]: writtenTeam(draft.team ?? {}) } : draft.values;
  const picked = draft.joined?.to === subject.line ? draft.joined.words : [];
  const joined = picked.filter((word) => subject.joins?.traits.some((trait) => trait.word === word));
  const options = line(...subject.options.map((option) => written(option, values[option.key])));
  const asked = line([subject.line, ...joined].join("+"), options);
  const label = draft.label?.trim();
  const extras = line(useTypeDice() && writtenDice(draft.dice ?? ""), label && `# ${label}`);
  /** A rule in force stays for the next roll, as does what a bare roll cannot do without. @param {Option} option */
  const kept = ({ key, setting, required }) => Boolean(setting || required || (key === "vs" && key in subject.start));
  const rolled = () => {
    const staying = subject.options.filter(kept).map(({ key }) => [key, values[key] ?? ""]);
    setDraft({ values: Object.fromEntries(staying) });
  };
  const unseen = subject.options.filter(({ key, common }) => !common && values[key]?.trim());
  const set = (/** @type {string} */ key, /** @type {string} */ value) =>
    change({ values: { ...draft.values, [key]: value } });
  const whole = line(asked, extras);
  return { subject, draft, change, set, values, joined, options, extras, asked, whole, kept, unseen, rolled };
}

/** @param {{roll: Roll, option: Option}} props */
function RollField({ roll, option }) {
  const defaults = useCell(useTable().state)?.defaults;
  const value = roll.values[option.key];
  const kept = value && roll.kept(option) && !option.subject;
  return html`<${Field} option=${option} value=${value} defaults=${defaults} explained=${!option.common}
    badge=${kept && _("kept")} onChange=${(/** @type {string} */ text) => roll.set(option.key, text)} />`;
}

/** @param {{roll: Roll}} props */
function Joins({ roll: { subject, joined, change } }) {
  if (!subject.joins) return null;
  const { label, several, traits } = subject.joins;
  const flip = (/** @type {string} */ word) => {
    const words = joined.includes(word) ? joined.filter((one) => one !== word) : [...(several ? joined : []), word];
    change({ joined: { to: subject.line, words } });
  };
  return html`
    <div class="chips joins" role="group" aria-label=${label}>
      <small aria-hidden="true">${label}</small>
      ${traits.map(({ name, word }) => html`<button type="button" key=${word} aria-pressed=${joined.includes(word)} onClick=${() => flip(word)}>${name}</button>`)}
    </div>`;
}

/** What is always in view. A kept option that is folded away shows here, and a tap drops it. @param {{roll: Roll}} props */
export function CommonOptions({ roll }) {
  const common = roll.subject.options.filter((option) => option.common);
  const drop = (/** @type {Option} */ option) => html`
    <button type="button" key=${option.key} onClick=${() => roll.set(option.key, "")}>
      ${written(option, roll.values[option.key])}<${Icon} name="close" />
    </button>`;
  const kept = roll.unseen.filter(roll.kept);
  return html`
    <${Joins} roll=${roll} />
    <div class="common">${common.map((option) => html`<${RollField} key=${option.key} roll=${roll} option=${option} />`)}</div>
    ${kept.length > 0 && html`<div class="chips kept" role="group" aria-label=${_("kept")}><small aria-hidden="true">${_("kept")}</small>${kept.map(drop)}</div>`}`;
}

/** @param {{roll: Roll, blind?: boolean}} props `blind` if the roller may not see the dice */
export function MoreOptions({ roll, blind }) {
  const { subject, draft, change } = roll;
  const id = useId();
  const typeDice = useTypeDice() && !blind;
  const extra = (
    /** @type {string} */ key,
    /** @type {string} */ label,
    /** @type {string} */ help,
    /** @type {View} */ box,
  ) => html`<div class="field wide"><label for=${id + key}>${label}</label>${box}<small>${help}</small></div>`;
  const dice = html`<${RealDice} id=${`${id}dice`} value=${draft.dice ?? ""} onChange=${(/** @type {string} */ dice) => change({ dice })} />`;
  const label = html`<input id=${`${id}label`} maxlength="200" autocomplete="off" value=${draft.label ?? ""} onInput=${typed((label) => change({ label }))} />`;
  const team = subject.options.find(({ key }) => key === subject.helping?.option);
  // What a player changes from one roll to the next comes before the table's rules.
  const others = subject.options
    .filter((option) => !option.common && option !== team)
    .sort((a, b) => Number(a.setting) - Number(b.setting));
  return html`
    <div class="options">
      ${team && html`<${Helpers} subject=${subject} option=${team} team=${draft.team ?? {}} onChange=${(/** @type {Team} */ team) => change({ team })} />`}
      ${typeDice && extra("dice", _("Real dice"), _("Threw them yourself? Give the faces, extra dice last."), dice)}
      ${extra("label", _("Label"), _("What the roll is for."), label)}
      ${others.map((option) => html`<${RollField} key=${option.key} roll=${roll} option=${option} />`)}
    </div>`;
}
