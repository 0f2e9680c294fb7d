// The fight's tracker. The table says whose turn it is and which moves are legal: each is a line to play.

import { _, capital, fraction, line, percent, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { Fields, RealDice, Stepper, written, writtenDice } from "../ui/fields.js";
import { Icon } from "../ui/icons.js";
import { Sides, writtenSides } from "../ui/sides.js";

/** @import {Option} from "../core/types.d.ts" */
/** @typedef {{fighter: string | null, kind: string, label: string, line: string, chance?: number | null, number?: {word: string, help: string, value: number}}} Move */
/** @typedef {{summary: string, tone: string, gauge?: [number, number], out: boolean}} Fighter */
/**
 * @typedef {object} Tracked
 * @property {{title: string, over: boolean, to_act: string[], sides: string[][], notes: string[]}} fight
 * @property {Record<string, Fighter>} fighters
 * @property {Move[]} moves
 * @property {Option[]} options
 * @property {string[]} unarmed
 * @property {string[]} copies
 * @property {Record<string, number>} ratings
 */
/** @typedef {{dice: string, numbers: Record<string, string>, options: Record<string, string>}} Extras what the reader adds to the next move */

/** @returns {[Extras, (extras: Extras | undefined) => void]} */
const useExtras = () => useDraft("fight", { dice: "", numbers: {}, options: {} });

/** @param {{move: Move, tracked: Tracked}} props */
function MoveButton({ move, tracked }) {
  const table = useTable();
  const [extras, setExtras] = useExtras();
  const number = extras.numbers[move.fighter ?? ""];
  const options = move.kind === "attack" ? tracked.options.map((one) => written(one, extras.options[one.key])) : [];
  const changed = line(move.line, move.number && number && `${move.number.word} ${number}`, ...options);
  // The table gives the chance of a move as it lists it. That of a changed one is asked for.
  const asking = move.chance != null && changed !== move.line;
  const odds = useRead(asking ? changed : null, (signal) => table.client.ask(line(words.odds, changed), signal), 0.3);
  const chance = asking ? (odds.current && odds.value?.success ? fraction(odds.value.success) : null) : move.chance;
  const play = async () => {
    await table.play(line(changed, writtenDice(extras.dice)));
    setExtras(undefined);
  };
  const rating = tracked.ratings[move.line];
  return html`
    <${Action} class=${`move ${move.kind}`} data-key=${move.line} meaning=${move.line} act=${play}
      ask=${move.kind === "end" ? { title: _("End the fight?"), yes: move.label } : undefined}>
      <span>${rating == null ? move.label : `${move.label} (${rating})`}</span>
      ${move.chance != null && html`<span class="chance" title=${_("Chance to hit")}>${chance == null ? "…" : percent(chance)}</span>`}
    <//>`;
}

/** @param {Move[]} moves @param {Tracked} tracked */
const buttons = (moves, tracked) =>
  moves.map((move) => html`<${MoveButton} key=${move.line} move=${move} tracked=${tracked} />`);

/** @param {{name: string, tracked: Tracked, open: boolean}} props */
function Moves({ name, tracked, open }) {
  const [extras, setExtras] = useExtras();
  const own = tracked.moves.filter(({ fighter }) => fighter === name);
  const [standing, now] = [true, false].map((wanted) => own.filter(({ kind }) => (kind === "standing") === wanted));
  const preferences =
    standing.length > 0 &&
    html`
    <details>
      <summary>${now.length ? _("When attacked") : `${name} · ${_("When attacked")}`}</summary>
      <div class="buttons">${buttons(standing, tracked)}</div>
    </details>`;
  if (!now.length) return html`<div class="moves">${preferences}</div>`;
  const number = now.find((move) => move.number)?.number;
  const change = (/** @type {string} */ text) => setExtras({ ...extras, numbers: { ...extras.numbers, [name]: text } });
  const unarmed = tracked.unarmed.includes(name) && now.some(({ kind }) => kind !== "choose");
  return html`
    <details class="moves" open=${open}>
      <summary>${name}</summary>
      ${unarmed && notes([_("No weapon to attack with. Add one to the sheet: Sheets, then Edit.")])}
      <div class="buttons">
        ${
          number &&
          html`
          <div class="box">
            <span><strong>${capital(number.word)}</strong> <small>${number.help}</small></span>
            <${Stepper} value=${extras.numbers[name] ?? ""} onChange=${change} name=${number.word}
              range=${{ usual: String(number.value) }} inputmode="numeric" aria-label=${number.help} />
          </div>`
        }
        ${buttons(now, tracked)}
      </div>
      ${preferences}
    </details>`;
}

/** For the GM: reinforcements, and those who flee. @param {{tracked: Tracked}} props */
function Roster({ tracked: { fight, copies } }) {
  const joining = useTableState().characters.filter(
    (one) => !(one.owner ? fight.sides.flat() : copies).includes(one.name),
  );
  const camp = (/** @type {string[]} */ members) => html`
    <div class="stack">
      ${members.map((name) => html`<${Action} key=${name} line=${line(words.fight, words["fight remove"], `"${name}"`)}>${_("Remove {name}", { name })}<//>`)}
      ${members.length > 0 && joining.map((one) => html`<${Action} line=${line(words.fight, words["fight add"], one.word, words.with, `"${members[0]}"`)}>${_("Add {name}", one)}<//>`)}
    </div>`;
  return html`<details><summary>${_("Add or remove fighters")}</summary><div class="roster">${fight.sides.map(camp)}</div></details>`;
}

/** @param {{tracked: Tracked}} props */
function Tracker({ tracked }) {
  const [{ fight, fighters, moves }, { gm }] = [tracked, useTableState()];
  const [extras, setExtras] = useExtras();
  const names = [...new Set(moves.flatMap(({ fighter }) => fighter ?? []))];
  const first = moves.find(({ kind, fighter }) => fighter && kind !== "standing")?.fighter;
  // Once everyone has acted, the GM's next step is what the table waits for.
  const due = moves.filter(({ kind }) => kind === "next" && !fight.to_act.length);
  const options = tracked.options.filter(({ word }) => moves.every(({ number }) => number?.word !== word));
  const fighter = (/** @type {string} */ name) => {
    const [{ summary, tone, gauge, out }, turn] = [fighters[name], fight.to_act[0] === name];
    return html`
      <li key=${name} class=${`fighter ${tone} ${out ? "out" : ""}`} aria-current=${turn}>
        <strong>${turn && html`<${Icon} name="turn" />`}${name}</strong><small>${summary}</small>
        ${gauge && html`<progress value=${gauge[0]} max=${gauge[1] || 1} aria-hidden="true"></progress>`}
      </li>`;
  };
  return html`
    <div class="stack">
      <h2>${fight.title}</h2>
      ${!fight.over && fight.to_act.length > 0 && html`<p class="whose" role="status">${_("To act: {names}", { names: fight.to_act.join(", ") })}</p>`}
      <div class="camps"><ul>${fight.sides[0].map(fighter)}</ul><span>${words.against}</span><ul>${fight.sides[1].map(fighter)}</ul></div>
      ${notes(fight.notes, "warning")}
      ${buttons(due, tracked)}
      ${names.map((name) => html`<${Moves} key=${name} name=${name} tracked=${tracked} open=${name === first && !due.length} />`)}
      <details hidden=${!first && !due.length}>
        <summary>${_("Real dice and options")}</summary>
        <label class="box wide">
          ${_("Real dice")}<${RealDice} value=${extras.dice} onChange=${(/** @type {string} */ dice) => setExtras({ ...extras, dice })} />
        </label>
        <${Fields} options=${moves.some(({ kind }) => kind === "attack") ? options : []} values=${extras.options}
          onChange=${(/** @type {Record<string, string>} */ options) => setExtras({ ...extras, options })} />
      </details>
      ${gm && html`<${Roster} tracked=${tracked} />`}
      <div class="buttons">${buttons(
        moves.filter((move) => !move.fighter && !due.includes(move)),
        tracked,
      )}</div>
    </div>`;
}

function Starter() {
  const [table, { characters }] = [useTable(), useTableState()];
  const [picked, setPicked] = useDraft("sides", {});
  if (characters.length < 2)
    return notes([_("A fight needs two characters or more. Make or import them under Sheets.")]);
  const sides = writtenSides(characters, picked);
  const start = async () => {
    await table.play(line(words.fight, words["fight start"], sides));
    setPicked(undefined);
  };
  return html`
    <${Form} class="stack" act=${start}>
      <${Sides} characters=${characters} picked=${picked} onChange=${setPicked} />
      ${!sides && notes([_("Put someone on each side.")])}
      <${FormProblem} />
      <${Submit} class="primary floating" disabled=${!sides}>${_("Start the fight")}<//>
    <//>`;
}

function Fight() {
  const { fight, gm } = useTableState();
  if (fight) return html`<${Tracker} tracked=${fight} />`;
  const idle = gm ? html`<${Starter} />` : notes([_("When the GM starts a fight, your moves will be here.")]);
  return html`<div class="stack"><h2>${_("No fight for now")}</h2>${idle}</div>`;
}

/** @type {import("../ui/shell.js").Tab} */
export const FIGHT = {
  name: "fight",
  icon: "fight",
  label: _("Fight"),
  Panel: Fight,
  calling: ({ fight }) => fight?.moves.some((/** @type {Move} */ move) => move.fighter && move.kind !== "standing"),
};
