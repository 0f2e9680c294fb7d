// The Fight tab, built around one question: who is the table waiting for, and for what?

import { useCell } from "../core/cell.js";
import { _ } from "../core/given.js";
import { html, useLayoutEffect, useRef, useState } from "../core/preact.js";
import { useDraft, useTableState } from "../core/table.js";
import { UndoLast } from "../log/elsewhere.js";
import { Action } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { Icon } from "../ui/icons.js";
import { Dialog } from "../ui/notices.js";
import { tab } from "../ui/shell.js";
import { Moves, Picks, useExtras, useFight } from "./moves.js";
import { Roster, Starter } from "./roster.js";

/** @import {State} from "../core/types.d.ts" */
/** @import {Hand, Move, Standing, Tracked} from "./types.d.ts" */

/** @param {State} state */
const calling = ({ fight, seat }) => Boolean(fight?.fight.awaited.seats.includes(seat));

/** For the `banners` of `Main`: the same sentence on every seat and every tab. */
export function Awaited() {
  const [state, picked] = [useTableState(), useCell(tab)];
  const [, forget] = useDraft("move", {});
  // Options that were never played must not reach the next fight.
  useLayoutEffect(() => (state.fight ? undefined : forget(undefined)), [!state.fight]);
  if (!state.fight) return null;
  const { title, awaited } = /** @type {Tracked} */ (state.fight).fight;
  const yours = calling(state);
  return html`
    <div id="awaited" class=${yours ? "yours" : null}>
      <p role="status"><small>${title}</small> <strong>${awaited.text}</strong></p>
      ${yours && picked !== FIGHT.name && html`<button type="button" onClick=${() => tab.set(FIGHT.name)}>${_("Your move")}</button>`}
    </div>`;
}

/** @param {Move} move */
const step = ({ kind, line, label, warning }) => html`
  <${Action} key=${line} class=${`move ${kind}`} line=${line} ask=${warning && { title: warning, yes: label }}>${label}<//>`;

/** Only ever this seat's own move, so that a second tap cannot answer for someone else. @param {{due: Hand[], hand?: Hand, pick: (hand: Hand) => void}} props */
function Prompt({ due, hand, pick }) {
  const steps = useFight().moves.filter((move) => move.due);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const named = (/** @type {string} */ name) => pick(due.find((one) => one.name === name) ?? due[0]);
  useLayoutEffect(
    () => box.current?.closest("section")?.scrollTo(0, 0),
    [hand?.key, hand?.moves[0].kind, steps.length],
  );
  if (!(hand || steps.length))
    return html`<div class="prompt idle"><p class="note">${_("Nothing for you to do now.")}</p></div>`;
  return html`
    <div class="prompt" ref=${box}>
      ${hand && (due.length > 1 ? html`<${Picks} label=${_("Who plays")} all=${due.map(({ name }) => name)} picked=${[hand.name]} pick=${named} />` : html`<h2>${hand.name}</h2>`)}
      ${hand ? html`<${Moves} key=${hand.key} hand=${hand} />` : html`<div class="buttons">${steps.map(step)}</div>`}
    </div>`;
}

/** In their order of play. A tap on a foe aims at it. @param {{hand?: Hand}} props */
function Fighters({ hand }) {
  const [{ fight, fighters }, [, setExtras]] = [useFight(), useExtras(hand)];
  const fighter = (/** @type {string} */ name) => {
    const [{ summary, tone, gauge, out }, turn] = [fighters[name], fight.awaited.fighters.includes(name)];
    const foe = hand?.fighters.length === 1 && hand.moves.some(({ target }) => target === name);
    const place = fight.order.filter((one) => !fighters[one].out).indexOf(name) + 1;
    return html`
      <li key=${name} class=${`fighter ${tone} ${out ? "out" : ""}`} aria-current=${turn || null}>
        <strong>${!out && html`<span class="place">${place}</span>`}${name}${turn && html`<${Icon} name="turn" />`}</strong>
        <small>${summary}</small>
        ${gauge && html`<progress value=${gauge[0]} max=${gauge[1] || 1} aria-hidden="true"></progress>`}
        ${foe && html`<button type="button" class="aim" aria-label=${_("Aim at {name}", { name })} onClick=${() => setExtras({ target: name })}></button>`}
      </li>`;
  };
  const camp = (/** @type {number} */ side) =>
    html`<ul>${fight.order.filter((name) => fighters[name].side === side).map(fighter)}</ul>`;
  return html`<div class="camps">${[0, 1].map(camp)}</div>`;
}

/** @param {Standing} standing */
const standing = ({ name, answers }) => html`
  <div key=${name} class="standing" role="group" aria-label=${_("When {name} is attacked", { name })}>
    <small>${_("When {name} is attacked", { name })}</small>
    <div class="chips">${answers.map(({ label, line, chosen }) => html`<${Action} key=${line} line=${line} aria-pressed=${chosen} disabled=${chosen}>${label}<//>`)}</div>
  </div>`;

/** Playing out of turn, or for someone else, takes a dialog of its own. @param {{hands: Hand[]}} props */
function Elsewhere({ hands }) {
  const [key, open] = useState("");
  const hand = hands.find((one) => one.key === key);
  useLayoutEffect(() => (hand ? undefined : open("")), [hand]); // it must not come back by itself
  const title = (/** @type {Hand} */ one) =>
    one.own ? _("Out of turn: {name}", one) : one.due ? _("Play for {name}", one) : _("Out of turn, for {name}", one);
  const opener = (/** @type {Hand} */ one) =>
    html`<button type="button" key=${one.key} class="opener" onClick=${() => open(one.key)}>${title(one)}…</button>`;
  const [awaited, others] = [hands.filter(({ due }) => due), hands.filter(({ due }) => !due)];
  return html`
    ${awaited.length > 0 && html`<div class="buttons">${awaited.map(opener)}</div>`}
    ${others.length > 2 ? html`<details><summary>${_("Play out of turn")}</summary><div class="buttons">${others.map(opener)}</div></details>` : others.length > 0 && html`<div class="buttons">${others.map(opener)}</div>`}
    ${hand && html`<${Dialog} title=${title(hand)} onClose=${() => open("")}><${Moves} hand=${hand} played=${() => open("")} /><//>`}`;
}

function Tracker() {
  const [{ gm }, tracked] = [useTableState(), useFight()];
  const [picked, pick] = useDraft("hand", { moment: "", key: "" });
  const due = tracked.hands.filter(({ own, due }) => own && due);
  const hand = due.find(({ key }) => key === picked.key && picked.moment === tracked.moment) ?? due[0];
  return html`
    <div class="tracker">
      <${Prompt} due=${due} hand=${hand} pick=${(/** @type {Hand} */ { key }) => pick({ moment: tracked.moment, key })} />
      <div class="stack">
        <${Fighters} hand=${hand} />
        ${tracked.standing.map(standing)}
        <${Elsewhere} hands=${tracked.hands.filter((one) => !due.includes(one))} />
        <div class="buttons"><${UndoLast} tracker />${tracked.moves.filter((move) => hand || !move.due).map(step)}</div>
        ${notes(tracked.fight.notes)}
        ${gm && html`<${Roster} />`}
      </div>
    </div>`;
}

function Fight() {
  const { fight, gm } = useTableState();
  if (fight) return html`<${Tracker} />`;
  const idle = gm ? html`<${Starter} />` : notes([_("When the GM starts a fight, your moves will be here.")]);
  return html`<div class="stack"><h2>${_("No fight for now")}</h2>${idle}</div>`;
}

/** @type {import("../ui/shell.js").Tab} */
export const FIGHT = { name: "fight", icon: "fight", label: _("Fight"), Panel: Fight, calling };
