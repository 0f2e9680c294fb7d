// The moves of one fighter, or of a group. The table says which are legal: each is a line to play.

import { _, capital, fraction, line, percent, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Action } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { Fields, RealDice, typed, written, writtenDice } from "../ui/fields.js";

/** @import {Extras, Hand, Move, Tracked} from "./types.d.ts" */
/** @import {View} from "../core/preact.js" */
/** @typedef {{hand: Hand, played?: () => void}} Props */

/** @returns {Tracked} */
export const useFight = () => useTableState().fight;

/**
 * They belong to one hand, and last until its next move or the segment's end. `undefined` forgets them.
 * @param {Hand | undefined} hand @returns {[Extras, (more: Extras | undefined) => void]}
 */
export function useExtras(hand) {
  const [{ moment }, key] = [useFight(), hand?.key ?? ""];
  const [draft, setDraft] = useDraft("move", { moment, hands: /** @type {Record<string, Extras>} */ ({}) });
  const hands = draft.moment === moment ? draft.hands : {};
  const change = (/** @type {Extras | undefined} */ more) =>
    setDraft({ moment, hands: { ...hands, [key]: more ? { ...hands[key], ...more } : {} } });
  return [hands[key] ?? {}, change];
}

/** @template T @param {(T | null | undefined)[]} values @returns {T[]} */
const distinct = (values) => [...new Set(values.flatMap((value) => value ?? []))];

/** A row of things to pick one or several of. @param {{label: string, all: string[], picked: string[], pick: (one: string) => void}} props */
export const Picks = ({ label, all, picked, pick }) => html`
  <div class="chips" role="group" aria-label=${label}>
    ${all.map((one) => html`<button type="button" key=${one} aria-pressed=${picked.includes(one)} onClick=${() => pick(one)}>${one}</button>`)}
  </div>`;

/** A blast's line names all whom it catches. @param {Move} move @param {Extras} extras */
function aimed({ blast, target, line: plain }, { zones = {} }) {
  const caught = Object.entries({ [target ?? ""]: "1", ...zones }).filter(([, zone]) => zone);
  if (!(blast && Object.values(zones).some(Boolean))) return plain;
  return line(blast.before, caught.map(([name, zone]) => `"${name}" ${blast.word} ${zone}`).join(", "), blast.after);
}

/** @param {Props & {move: Move, children?: View}} props */
function MoveButton({ hand, move, played, children }) {
  const [table, { may }, { options, ratings }] = [useTable(), useTableState(), useFight()];
  const [extras, setExtras] = useExtras(hand);
  const added = line(...(options[move.options ?? ""] ?? []).map((one) => written(one, extras.options?.[one.key])));
  const whole = line(aimed(move, extras), added);
  // The table gives the chance of a move as it lists it. That of a changed one is asked for.
  const asked = move.chance != null && added ? line(words.odds, move.odds ?? move.line, added) : null;
  const odds = useRead(asked && `${asked} ${move.chance}`, (signal) => table.client.ask(asked ?? "", signal), 0.3);
  const chance = asked ? (odds.current && odds.value?.success ? fraction(odds.value.success) : null) : move.chance;
  const refusal = odds.current && odds.problem?.status ? odds.problem.message : null;
  const play = async () => {
    await table.play(line(whole, may.typeDice && move.options && writtenDice(extras.dice ?? "")));
    setExtras(undefined);
    played?.();
  };
  return html`
    <${Action} class=${`move ${move.kind}`} meaning=${move.line} act=${play} disabled=${Boolean(refusal)}>
      <span>
        ${children ?? line(move.label, move.line in ratings && `(${ratings[move.line]})`)}
        ${(refusal || added) && html`<small>${refusal ?? added}</small>`}
      </span>
      ${move.chance != null && !refusal && html`<span class="chance" title=${_("Chance to hit")}>${chance == null ? "…" : percent(chance)}</span>`}
    <//>`;
}

/** @param {Move[]} moves @param {Props} props @param {(move: Move) => View} [label] */
const buttons = (moves, props, label) =>
  moves.length > 0 &&
  html`<div class="buttons">${moves.map((move) => html`<${MoveButton} key=${move.line} move=${move} ...${props}>${label?.(move)}<//>`)}</div>`;

/** A fighter picks a target, then taps a weapon. A group has its weapon picked, so that one tap on a target will do. @param {Props & {moves: Move[]}} props */
function Attacks({ moves, ...props }) {
  const [extras, setExtras] = useExtras(props.hand);
  const group = props.hand.fighters.length > 1;
  const first = group ? "weapon" : "target";
  const all = distinct(moves.map((move) => move[first]));
  const picked = all.find((one) => one === extras[first]) ?? all[0];
  const pick = (/** @type {string} */ one) => setExtras({ [first]: one });
  const label = (/** @type {Move} */ { weapon, target }) =>
    group ? _("All attack {target}", { target }) : `${capital(weapon ?? "")} → ${target}`;
  return [
    all.length > 1 &&
      html`<${Picks} label=${group ? _("Weapon") : _("Target")} all=${all} picked=${[picked]} pick=${pick} />`,
    buttons(
      moves.filter((move) => move[first] === picked),
      props,
      label,
    ),
  ];
}

/** The reactions are switched on first, and then a tap on the number of actions declares. @param {Props & {moves: Move[]}} props */
function Declarations({ moves, ...props }) {
  const [{ reactions: wanted = [] }, setExtras] = useExtras(props.hand);
  const all = distinct(moves.flatMap(({ parts = [] }) => parts.slice(1)));
  const reactions = all.filter((one) => wanted.includes(one));
  const flip = (/** @type {string} */ one) =>
    setExtras({ reactions: all.filter((other) => reactions.includes(other) !== (other === one)) });
  const fitting = moves
    .filter(({ parts = [] }) => parts.length === reactions.length + 1 && reactions.every((one) => parts.includes(one)))
    .sort((a, b) => Number(a.parts?.[0]) - Number(b.parts?.[0]));
  const label = (/** @type {Move} */ move) =>
    html`<span aria-hidden="true">${move.parts?.[0]}</span><span class="unseen">${move.label}</span>`;
  return html`
    <div class="declaring">
      ${all.length > 0 && html`<span>${_("Reactions")}</span><${Picks} label=${_("Reactions")} all=${all} picked=${reactions} pick=${flip} />`}
      <span>${_("Actions this round")}</span>${buttons(fitting, props, label)}
    </div>`;
}

/** @param {Props} props */
function Options({ hand }) {
  const [{ may }, { options, fight }, [extras, setExtras]] = [useTableState(), useFight(), useExtras(hand)];
  const kinds = distinct(hand.moves.map((move) => move.options));
  const fields = [...new Map(kinds.flatMap((kind) => options[kind]).map((one) => [one.key, one])).values()];
  const dice = may.typeDice && kinds.length > 0;
  const blast = hand.moves.find((move) => move.blast)?.blast;
  const zone = (/** @type {string} */ name) => html`
    <label key=${name} class="field">
      ${name}
      <select value=${extras.zones?.[name] ?? ""} onChange=${typed((zone) => setExtras({ zones: { ...extras.zones, [name]: zone } }))}>
        <option value="">–</option>
        ${Array.from({ length: blast?.zones ?? 0 }, (_none, n) => html`<option value=${n + 1}>${blast?.word} ${n + 1}</option>`)}
      </select>
    </label>`;
  if (!(dice || fields.length)) return null;
  return html`
    <details>
      <summary>${dice ? _("Real dice and options") : _("Options")}${extras.dice && html`<span class="badge">${extras.dice}</span>`}</summary>
      <p class="note">${_("For the next move of {name} only.", hand)}</p>
      ${dice && html`<label class="box wide">${_("Real dice")}<${RealDice} value=${extras.dice ?? ""} onChange=${(/** @type {string} */ dice) => setExtras({ dice })} /></label>`}
      <${Fields} options=${fields} values=${extras.options ?? {}} onChange=${(/** @type {Record<string, string>} */ options) => setExtras({ options })} />
      ${blast && html`<h3>${_("Caught in the blast")}</h3><div class="options">${fight.order.filter((name) => !hand.fighters.includes(name)).map(zone)}</div>`}
    </details>`;
}

/** @param {Props} props */
export function Moves(props) {
  const { moves } = props.hand;
  const declarations = moves.filter(({ parts }) => parts);
  const attacks = moves.filter(({ weapon, rare }) => weapon && !rare);
  const others = moves.filter((move) => !(move.parts || attacks.includes(move)));
  const [usual, rare] = [others.filter(({ rare }) => !rare), others.filter(({ rare }) => rare)];
  const declaring = declarations.length > 0 && html`<${Declarations} moves=${declarations} ...${props} />`;
  const acting = attacks.length + usual.length > 0;
  return html`
    <div class="moves">
      ${notes(props.hand.notes)}
      ${attacks.length > 0 && html`<${Attacks} moves=${attacks} ...${props} />`}
      ${buttons(usual, props)}
      ${!acting && declaring}
      <div class="folded">
        <${Options} ...${props} />
        ${(rare.length > 0 || (acting && declaring)) && html`<details><summary>${_("Other moves")}</summary><div class="moves">${acting && declaring}${buttons(rare, props)}</div></details>`}
      </div>
    </div>`;
}
