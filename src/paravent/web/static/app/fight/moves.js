// The moves of one fighter, or of a group. The table says which are legal: each is a line to play.

import { _, capital, fraction, line, percent, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Action } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { Fields, RealDice, typed, written, writtenDice } from "../ui/fields.js";

/** @import {Extras, Hand, Move, Tracked} from "./types.d.ts" */
/** @import {Option} from "../core/types.d.ts" */
/** @import {View} from "../core/preact.js" */
/** @typedef {{hand: Hand, played?: () => void}} Props */

/** @returns {Tracked} */
export const useFight = () => useTableState().fight;

/**
 * They belong to one hand, and each lasts until the move that uses it, or the round's end.
 * @param {Hand | undefined} hand @returns {[Extras, (more: Extras) => void]}
 */
export function useExtras(hand) {
  const [{ round }, key] = [useFight(), hand?.key ?? ""];
  const [draft, setDraft] = useDraft("move", { round, hands: /** @type {Record<string, Extras>} */ ({}) });
  const hands = draft.round === round ? draft.hands : {};
  const change = (/** @type {Extras} */ more) =>
    setDraft({ round, hands: { ...hands, [key]: { ...hands[key], ...more } } });
  return [hands[key] ?? {}, change];
}

/** @template T @param {(T | null | undefined)[]} values @returns {T[]} */
const distinct = (values) => [...new Set(values.flatMap((value) => value ?? []))];

/** A row of things to pick one or several of. @param {{label: string, all: string[], picked: string[], pick: (one: string) => void}} props */
export const Picks = ({ label, all, picked, pick }) => html`
  <div class="chips" role="group" aria-label=${label}>
    ${all.map((one) => html`<button type="button" key=${one} aria-pressed=${picked.includes(one)} onClick=${() => pick(one)}>${one}</button>`)}
  </div>`;

/** Whom a blast catches, its target first, each with their zone. @param {Move} move @param {Extras} extras */
function caught({ blast, target }, { zones = {} }) {
  const given = Object.entries(zones).filter(([, zone]) => zone);
  if (!(blast && given.length)) return [];
  const all = Object.entries({ [target ?? ""]: "1", ...Object.fromEntries(given) });
  return all.map(([name, zone]) => [name, `${blast.word} ${zone}`]);
}

/** What is left once that move is played. @param {Move} move @param {Option[]} taken its options @param {Extras} extras @returns {Extras} */
const unused = (move, taken, { options = {} }) => ({
  options: Object.fromEntries(Object.entries(options).filter(([key]) => !taken.some((one) => one.key === key))),
  ...(move.options && { dice: undefined }),
  ...(move.parts && { reactions: undefined }),
  ...(move.weapon && { target: undefined, weapon: undefined, zones: undefined }),
});

/** @param {Props & {move: Move, children?: View}} props */
function MoveButton({ hand, move, played, children }) {
  const [table, { may }, { options, ratings }] = [useTable(), useTableState(), useFight()];
  const [extras, setExtras] = useExtras(hand);
  const taken = options[move.options ?? ""] ?? [];
  const added = line(...taken.map((one) => written(one, extras.options?.[one.key])));
  const [hit, { before, after } = { before: "", after: "" }] = [caught(move, extras), move.blast];
  const aimed = hit.length ? line(before, hit.map(([name, zone]) => `"${name}" ${zone}`).join(", "), after) : move.line;
  const whole = line(aimed, added);
  // The table gives the chance of a move as it lists it. That of a changed one is asked for.
  const asked = move.chance != null && added ? line(words.odds, move.odds ?? move.line, added) : null;
  const odds = useRead(asked && `${asked} ${move.chance}`, (signal) => table.client.ask(asked ?? "", signal), 0.3);
  const chance = asked ? (odds.current && odds.value?.success ? fraction(odds.value.success) : null) : move.chance;
  const refusal = odds.current && odds.problem?.status ? odds.problem.message : null;
  const detail = refusal ?? (line(hit.map((one) => one.join(" ")).join(", "), added) || move.help);
  const play = async () => {
    await table.play(line(whole, may.typeDice && move.options && writtenDice(extras.dice ?? "")));
    setExtras(unused(move, taken, extras));
    played?.();
  };
  return html`
    <${Action} class=${`move ${move.kind}`} meaning=${move.line} act=${play} disabled=${Boolean(refusal)}>
      <span>
        ${children ?? line(move.label, move.line in ratings && `(${ratings[move.line]})`)}
        ${detail && html`<small>${detail}</small>`}
      </span>
      ${move.chance != null && !refusal && html`<span class="chance" title=${_("Chance to hit")}>${chance == null ? "…" : percent(chance)}</span>`}
    <//>`;
}

/** @param {Move[]} moves @param {Props} props @param {(move: Move) => View} [label] */
const buttons = (moves, props, label) =>
  moves.length > 0 &&
  html`<div class="buttons">${moves.map((move) => html`<${MoveButton} key=${move.line} move=${move} ...${props}>${label?.(move)}<//>`)}</div>`;

/** The target, or the weapon, that is picked among those of these moves. @param {Move[]} moves @param {"target" | "weapon"} what @param {Extras} extras */
function choice(moves, what, extras) {
  const all = distinct(moves.map((move) => move[what]));
  return { all, picked: all.find((one) => one === extras[what]) ?? all[0] };
}

/** A fighter picks a target, then taps a weapon. A group has its weapon picked, so that one tap on a target will do. @param {Props & {moves: Move[]}} props */
function Attacks({ moves, ...props }) {
  const [extras, setExtras] = useExtras(props.hand);
  const group = props.hand.fighters.length > 1;
  const first = group ? "weapon" : "target";
  const { all, picked } = choice(moves, first, extras);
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

/** The reactions are switched on first, and then a tap on the number of actions declares. @param {Props & {moves: Move[], brief: boolean}} props */
function Declarations({ moves, brief, ...props }) {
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
    <div class=${brief ? "declaring brief" : "declaring"}>
      ${all.length > 0 && html`<span>${_("Reactions")}</span><${Picks} label=${_("Reactions")} all=${all} picked=${reactions} pick=${flip} />`}
      <span>${_("Actions this round")}</span>${buttons(fitting, props, label)}
    </div>`;
}

/** @param {Props} props */
function Options({ hand }) {
  const [{ may }, { options }, [extras, setExtras]] = [useTableState(), useFight(), useExtras(hand)];
  const kinds = distinct(hand.moves.map((move) => move.options));
  const fields = [...new Map(kinds.flatMap((kind) => options[kind]).map((one) => [one.key, one])).values()];
  const dice = may.typeDice && kinds.length > 0;
  if (!(dice || fields.length)) return null;
  const menus = fields.filter(({ type, choices, common }) => type === "text" && choices.length && !common);
  const usual = dice ? _("Real dice and options") : _("Options");
  const title = menus.length
    ? `${capital([...menus.map(({ word }) => word), dice && _("real dice")].filter(Boolean).join(", "))}…`
    : usual;
  // Only those in use are explained, so that the moves and their chances stay in view.
  const explained = fields.filter(({ key }) => extras.options?.[key]).map(({ help }) => help);
  return html`
    <details>
      <summary>${title}${extras.dice && html`<span class="badge">${extras.dice}</span>`}</summary>
      <${Fields} options=${distinct([...menus, ...fields])} explained=${false} values=${extras.options ?? {}} onChange=${(/** @type {Record<string, string>} */ options) => setExtras({ options })} />
      ${dice && html`<label class="box wide">${_("Real dice")}<${RealDice} value=${extras.dice ?? ""} onChange=${(/** @type {string} */ dice) => setExtras({ dice })} /></label>`}
      ${notes([...explained, _("Kept until {name} uses them, or the round ends.", hand)])}
    </details>`;
}

/** Whom else a blast catches, and how near. @param {Props} props */
function Blast({ hand }) {
  const [{ fight }, [extras, setExtras]] = [useFight(), useExtras(hand)];
  const blast = hand.moves.find((move) => move.blast)?.blast;
  if (!blast) return null;
  const zone = (/** @type {string} */ name) => html`
    <label key=${name} class="field">
      <span>${name}</span>
      <select value=${extras.zones?.[name] ?? ""} onChange=${typed((zone) => setExtras({ zones: { ...extras.zones, [name]: zone } }))}>
        <option value="">–</option>
        ${Array.from({ length: blast.zones }, (_none, n) => html`<option value=${n + 1}>${blast.word} ${n + 1}</option>`)}
      </select>
    </label>`;
  return html`
    <details>
      <summary>${_("Caught in the blast")}</summary>
      <div class="options">${fight.order.filter((name) => !hand.fighters.includes(name)).map(zone)}</div>
    </details>`;
}

/** @param {Props} props */
export function Moves(props) {
  const [{ moves }, [extras]] = [props.hand, useExtras(props.hand)];
  const declarations = moves.filter(({ parts }) => parts);
  const attacks = moves.filter(({ weapon, rare }) => weapon && !rare);
  const others = moves.filter((move) => !(move.parts || attacks.includes(move)));
  const aim = props.hand.fighters.length === 1 && choice(attacks, "target", extras).picked;
  const usual = others.filter(({ rare }) => !rare);
  const rare = others.filter(({ rare, weapon, target }) => rare && !(weapon && aim && target !== aim));
  const acting = attacks.length + usual.length > 0;
  const declaring =
    declarations.length > 0 && html`<${Declarations} moves=${declarations} brief=${acting} ...${props} />`;
  // One who has declared may still think better of it, but seldom does.
  const folded = acting && declarations.every(({ rare }) => rare) && declaring;
  return html`
    <div class="moves">
      ${notes(props.hand.notes)}
      ${!folded && declaring}
      ${attacks.length > 0 && html`<${Attacks} moves=${attacks} ...${props} />`}
      ${buttons(usual, props)}
      <div class="folded">
        <${Options} ...${props} />
        <${Blast} ...${props} />
        ${(rare.length > 0 || folded) && html`<details><summary>${_("Other moves")}</summary><div class="moves">${folded}${buttons(rare, props)}</div></details>`}
      </div>
    </div>`;
}
