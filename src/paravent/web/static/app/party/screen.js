// The GM's screen: the party at a glance, and what the GM does to one or all.

import { openCall } from "../calls/form.js";
import { _, capital } from "../core/given.js";
import { html, useEffect, useRef, useState } from "../core/preact.js";
import { useRead, useTable, useTableState } from "../core/table.js";
import { NoteButton } from "../log/story.js";
import { Points } from "./points.js";
import { GameRules } from "./rules.js";

/** @import {Member, Party} from "./types.d.ts" */

const GLANCE = 10_000; // ms between looks at who is connected, which no entry of the log tells

/** Nothing for a player. A lost answer leaves the last one in view. @returns {Party | undefined} */
export function useParty() {
  const [{ client }, { gm, characters }] = [useTable(), useTableState()];
  const [glance, setGlance] = useState(0);
  useEffect(() => {
    const look = () => gm && !document.hidden && !document.getElementById("sheets")?.hidden && setGlance(Date.now());
    const timer = setInterval(look, GLANCE);
    return () => clearInterval(timer);
  }, [gm]);
  const key = JSON.stringify([glance, characters.map(({ stamp, owner }) => [stamp, owner])]);
  const { value } = useRead(gm ? key : null, (signal) => client.ui("/party", { signal }));
  const known = useRef(value);
  known.current = value ?? known.current;
  return known.current;
}

/** @param {{party?: Party}} props */
export function Toolbar({ party }) {
  const { gm, seats } = useTableState();
  const [awarding, setAwarding] = useState(false);
  const members = party?.members ?? [];
  const players = seats.filter((seat) => !seat.gm);
  const presence = (/** @type {{number: number, name: string}} */ { number, name }) =>
    party?.connected.includes(number)
      ? html`<li key=${number} class="here">${_("{name}: connected", { name })}</li>`
      : html`<li key=${number}>${_("{name}: away", { name })}</li>`;
  return html`
    <div id="screen-tools" class="buttons">
      ${gm && members.length + players.length > 0 && html`<button type="button" class="primary" onClick=${() => openCall()}>${_("Call everyone")}</button>`}
      ${members.length > 0 && html`<button type="button" onClick=${() => setAwarding(true)}>${_("Points for all")}</button>`}
      <${NoteButton} />
      <${GameRules} />
    </div>
    ${party && players.length > 0 && html`<ul class="presence">${players.map(presence)}</ul>`}
    ${awarding && html`<${Points} members=${members} all onClose=${() => setAwarding(false)} />`}`;
}

/** What goes under a character's name, which is beside it with its counters and wounds. A tap on a trait calls for it. @param {{member: Member}} props */
export function AtAGlance({ member }) {
  const [awarding, setAwarding] = useState(false);
  const trait = (/** @type {Member["traits"][0]} */ { name, label, pool }) => html`
    <button type="button" key=${name} onClick=${() => openCall([member.name], name)}>${capital(label)} <strong>${pool}</strong></button>`;
  return html`
    <div class="glance" role="group" aria-label=${member.name}>
      <div class="pools">${member.traits.map(trait)}</div>
      <p class="buttons">
        <button type="button" onClick=${() => openCall([member.name])}>${_("Call")}</button>
        <button type="button" onClick=${() => setAwarding(true)}>${_("Points")}</button>
      </p>
      ${awarding && html`<${Points} members=${[member]} onClose=${() => setAwarding(false)} />`}
    </div>`;
}
