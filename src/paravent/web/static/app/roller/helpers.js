// Helping another's roll: who helps and what each spends, and a helper's own offer.

import { _, capital } from "../core/given.js";
import { html } from "../core/preact.js";
import { useRead, useTable, useTableState } from "../core/table.js";
import { Action } from "../ui/actions.js";

/** @import {Option} from "../core/types.d.ts" */
/** @import {Subject} from "./subjects.js" */
/** @typedef {{name: string, word: string, spends: number, offered: number, offers: string[]}} Helper `offers` are lines, by points */
/** @typedef {Record<string, number>} Team the points that each spends, by the word for their name */

/** @param {Team} team */
export const writtenTeam = (team) =>
  Object.entries(team)
    .map(([word, points]) => (points ? `${word}:${points}` : word))
    .join(",");

/** The characters who could help with this roll. @param {Subject} subject @returns {{helpers: Helper[], counter: string}} */
function useHelpers({ roll }) {
  const [{ client }, { last }] = [useTable(), useTableState()];
  return useRead(`${roll} ${last}`, () => client.ui("/helpers", { body: { name: roll } })).value ?? { helpers: [] };
}

/** @param {{subject: Subject, option: Option, team: Team, onChange: (team: Team) => void}} props */
export function Helpers({ subject, option, team, onChange }) {
  const { helpers, counter } = useHelpers(subject);
  const { speaker } = useTableState();
  const others = helpers.filter(({ name }) => name !== subject.character);
  const full = Object.keys(team).length >= (subject.helping?.most ?? 0);
  const without = (/** @type {string} */ word) =>
    Object.fromEntries(Object.entries(team).filter(([one]) => one !== word));
  // One who was picked and has since left can still be taken off.
  const gone = Object.keys(team).filter((word) => !others.some((one) => one.word === word));

  const row = (/** @type {Pick<Helper, "name" | "word" | "spends">} */ { name, word, spends }) => {
    const helps = word in team;
    const spending = (/** @type {number} */ points) => html`
      <button type="button" aria-pressed=${team[word] === points} aria-label=${`${name}: ${counter} ${points}`}
        onClick=${() => onChange({ ...team, [word]: team[word] === points ? 0 : points })}>${counter} ${points}</button>`;
    return html`
      <div class="chips" key=${word}>
        <button type="button" aria-pressed=${helps} disabled=${full && !helps}
          onClick=${() => onChange(helps ? without(word) : { ...team, [word]: 0 })}>${name}</button>
        ${helps && Array.from({ length: Math.max(spends, team[word]) }, (_none, index) => spending(index + 1))}
      </div>`;
  };

  const own = helpers.find(({ name, offers }) => name === (subject.character ?? speaker) && offers.length > 1);
  const offer = (/** @type {string} */ line, /** @type {number} */ points) =>
    html`<${Action} line=${line} aria-pressed=${points === own?.offered} disabled=${points === own?.offered}>${points}<//>`;
  const offering = own && _("{name} offers {counter} to another's roll", { name: own.name, counter });
  const title = capital(option.word);
  return html`
    ${
      others.length + gone.length > 0 &&
      html`
      <div class="field picks" role="group" aria-label=${title}>
        <span>${title}</span>
        ${[...others, ...gone.map((word) => ({ name: word, word, spends: 0 }))].map(row)}
        <small>${_("Another player's character spends only what that player has offered.")}</small>
      </div>`
    }
    ${own && html`<div class="field picks" role="group" aria-label=${offering}><span>${offering}</span><div class="chips">${own.offers.map(offer)}</div></div>`}`;
}
