// A call that waits for this seat, shown over any tab; and the same form for a GM who rolls for someone.

import { _, line } from "../core/given.js";
import { html, useEffect, useRef, useState } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Odds, useOdds } from "../roller/odds.js";
import { CommonOptions, MoreOptions, useRoll } from "../roller/options.js";
import { ofRoll, ofTrait, useGames } from "../roller/subjects.js";
import { Form, FormProblem, Submit } from "../ui/actions.js";
import { typed } from "../ui/fields.js";
import { Icon } from "../ui/icons.js";
import { IconButton, Problem } from "../ui/notices.js";

/** @import {Game, Subject} from "../roller/subjects.js" */
/** @import {Answering, Call, Due} from "./types.d.ts" */

const BUZZ = [120, 60, 120]; // ms

/** What a success and a failure will mean. @param {{call: Call}} props */
export const Stakes = ({ call: { yes, no } }) =>
  (yes || no) &&
  html`<ul class="stakes">
    ${yes && html`<li class="good"><small>${_("On a success")}</small> ${yes}</li>`}
    ${no && html`<li class="bad"><small>${_("On a failure")}</small> ${no}</li>`}
  </ul>`;

/** The rolls that would answer the call, less what is the GM's to say. @param {Answering} form @param {Game[]} games @returns {Subject[]} */
function subjectsOf({ line: start, called, fixed, character, rolls }, games) {
  const forms = games.flatMap((game) => game.rolls);
  const found = character
    ? character.traits
        .toSorted((one, other) => Number(other.listed) - Number(one.listed))
        .map((trait) => ({
          ...ofTrait(character, trait, games),
          title: `${trait.name} (${trait.pool})`,
          line: line(start, called || `"${trait.name}"`),
        }))
    : rolls
        .flatMap((key) => forms.filter((form) => form.key === key))
        .map((form) => ({ ...ofRoll(form, true), line: line(start, form.words) }));
  return found.map((one) => ({
    ...one,
    form: line(start, !character && one.form),
    options: one.options.filter(({ key }) => !fixed.includes(key)),
  }));
}

/** @param {{call: Call, form: Answering, subjects: Subject[], done?: () => void}} props */
function Rolling({ call, form, subjects, done }) {
  const [table, state] = [useTable(), useTableState()];
  const [picked, pick] = useDraft(`answer:${form.line}`, "");
  const [open, setOpen] = useState(false);
  const roll = useRoll(subjects.find((one) => one.line === picked) ?? subjects[0]);
  const [, forget] = useDraft(`roll:${roll.subject.form}`, null);
  const blind = call.hidden && !state.gm;
  const odds = useOdds(blind ? "" : roll.asked);
  async function play() {
    await table.play(roll.whole);
    pick(undefined);
    forget(undefined);
    done?.();
  }
  const count = roll.unseen.length + Number(Boolean(roll.draft.dice));
  return html`
    <${Form} act=${play} about=${roll.whole} class=${line("roller", "answering", open && "open")}>
      <div class="body">
        <${Stakes} call=${call} />
        ${
          !form.called &&
          html`<select class="what" aria-label=${_("What to roll")} value=${roll.subject.line} onChange=${typed(pick)}>
            ${subjects.map((one) => html`<option key=${one.line} value=${one.line}>${one.title}</option>`)}
          </select>`
        }
        <${CommonOptions} roll=${roll} />
        ${open && html`<${MoreOptions} roll=${roll} blind=${blind} />`}
      </div>
      ${blind ? html`<p class="note">${_("Only the GM will see the result.")}</p>` : html`<${Odds} ...${odds} />`}
      <${FormProblem} />
      <div class="go">
        <button type="button" class="toggle more" aria-pressed=${open} data-count=${count || null} onClick=${() => setOpen(!open)}>
          <${Icon} name="more" /><span>${_("Options")}</span>
        </button>
        <${Submit} meaning=${roll.subject.line}>
          <strong>${odds.value?.automatic ? _("Answer, no roll") : _("Roll")}</strong><small>${[roll.subject.title, ...roll.joined].join(" + ")}</small>
        <//>
      </div>
    <//>`;
}

/** @param {{call: Call, due: Due, done?: () => void}} props */
export function AnswerForm({ call, due, done }) {
  const [table, state, games] = [useTable(), useTableState(), useGames()];
  const stamp = state.characters.find(({ name }) => name === due.name)?.stamp;
  const body = { id: call.id, place: due.place };
  const { value: form, problem } = useRead(`${due.line} ${stamp}`, () => table.client.ui("/answer", { body }));
  if (!form) return html`<${Problem} of=${problem} />`;
  const subjects = subjectsOf(form, games);
  if (!subjects.length)
    return html`<p class="note">${_("{name} has nothing to roll for this call.", { name: due.name })}</p>`;
  return html`<${Rolling} call=${call} form=${form} subjects=${subjects} done=${done} />`;
}

/** For the `banners` of `Main`. The oldest call comes first, so that a new one moves nothing under a thumb. */
export function CallPrompt() {
  const state = useTableState();
  /** @type {Call[]} */
  const calls = state.calls;
  const waiting = calls
    .toReversed()
    .flatMap((call) => (call.due ?? []).flatMap((due) => (due.own && !state.gm ? [{ call, due }] : [])));
  const newest = waiting.at(-1)?.call.id ?? 0;
  const [folded, fold] = useState(0); // the newest call when the prompt was put aside
  const [skipped, skip] = useState(0);
  const felt = useRef(newest);
  useEffect(() => {
    if (newest > felt.current && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ);
    felt.current = Math.max(felt.current, newest);
  }, [newest]);
  if (!waiting.length) return null;
  const { call, due } = waiting[skipped % waiting.length];
  const aside = folded >= newest;
  return html`
    <section id="called" class=${aside ? "aside" : null} aria-label=${_("The GM calls for a test")}>
      <header>
        <p role="status"><small>${_("{name}, the GM calls for a test", { name: due.name })}</small> <strong>${call.title}</strong></p>
        ${waiting.length > 1 && !aside && html`<button type="button" aria-label=${_("Next call")} onClick=${() => skip(skipped + 1)}>${(skipped % waiting.length) + 1}/${waiting.length} ›</button>`}
        ${aside ? html`<button type="button" onClick=${() => fold(0)}>${_("Answer")}</button>` : html`<${IconButton} icon="minus" label=${_("Later")} onClick=${() => fold(newest)} />`}
      </header>
      ${!aside && html`<${AnswerForm} key=${due.line} call=${call} due=${due} />`}
    </section>`;
}
