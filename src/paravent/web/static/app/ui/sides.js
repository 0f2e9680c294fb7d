// Two sides picked from the table's characters, for a fight or a simulation.

import { _, line, words } from "../core/given.js";
import { html, useId } from "../core/preact.js";
import { useTable, useTableState } from "../core/table.js";
import { useAction } from "./actions.js";
import { Stepper } from "./fields.js";
import { Problem } from "./notices.js";

/** @import {Character} from "../core/types.d.ts" */
/** @typedef {Record<string, {side?: number | null, count?: string}>} Picked by name: what differs from the usual */

/** The players stand together, against the only other one or those who are given a number, unless the reader has said otherwise. @param {Character} one @param {Picked} picked @param {Character[]} all */
function placed(one, picked, all) {
  const foe = picked[one.name]?.count || all.every((other) => other === one || other.owner);
  return { side: one.owner ? 0 : foe ? 1 : null, count: "1", ...picked[one.name] };
}

/** An NPC fights as copies, even one, so that its sheet stays whole for the next fight: unless the GM says it is unique. */
export function useCopied() {
  const { seats } = useTableState();
  const players = seats.filter(({ gm }) => !gm).map(({ name }) => name);
  const played = (/** @type {Character} */ one) => players.includes(one.owner ?? "");
  // A stat block does not say that it is an NPC's. But where nobody else has a seat, the heroes are the GM's too.
  const copied = (/** @type {Character} */ one) => !(played(one) || (one.unique ?? !(one.npc || players.length)));
  return { played, copied };
}

/** How a character stands before it enters a fight, and for the GM's own, whether it is unique. @param {{one: Character}} props */
export function Unique({ one }) {
  const [table, { played, copied }, { run, problem }] = [useTable(), useCopied(), useAction()];
  const flip = () =>
    run(() => table.play(line(words.sheet, words.set, one.word, words.unique, copied(one) ? "yes" : "no")));
  return html`
    <label class="switched">
      <small>${one.status}</small>
      ${!played(one) && html`${_("Unique")}<input type="checkbox" role="switch" aria-label=${_("{name} is unique", one)} checked=${!copied(one)} onChange=${flip} />`}
    </label>
    ${problem && html`<${Problem} of=${problem} />`}`;
}

/** `Mira, Tom against 3 Ogre`, or an empty text while a side has nobody. @param {Character[]} characters @param {Picked} picked @param {(one: Character) => boolean} [copied] */
export function writtenSides(characters, picked, copied) {
  const said = (/** @type {Character} */ one) => {
    const count = placed(one, picked, characters).count.trim();
    return (copied ? !copied(one) : count === "1") ? one.word : `${count} ${one.word}`;
  };
  const sides = [0, 1].map((side) =>
    characters.filter((one) => placed(one, picked, characters).side === side).map(said),
  );
  return sides.every((side) => side.length) ? sides.map((side) => side.join(", ")).join(` ${words.against} `) : "";
}

/** @param {{characters: Character[], picked: Picked, onChange: (picked: Picked) => void, fighting?: boolean}} props */
export function Sides({ characters, picked, onChange, fighting }) {
  const [id, { copied }] = [useId(), useCopied()];
  /** @type {[number | null, string][]} */
  const places = [
    [0, _("Side A")],
    [null, _("Out")],
    [1, _("Side B")],
  ];
  const rows = characters.map((one) => {
    const { side, count } = placed(one, picked, characters);
    const change = (/** @type {Picked[string]} */ more) =>
      onChange({ ...picked, [one.name]: { ...picked[one.name], ...more } });
    const radios = places.map(
      ([place, label]) => html`
        <label>
          <input type="radio" name=${id + one.name} checked=${place === side} onChange=${() => change({ side: place })} />
          <span>${label}</span>
        </label>`,
    );
    const number = html`
      <${Stepper} value=${count} onChange=${(/** @type {string} */ count) => change({ count })} name=${one.name}
        range=${{ required: true }} inputmode="numeric" aria-label=${_("How many of {name}", one)} />`;
    return html`
      <li key=${one.name}>
        <strong>${one.name}</strong>${(fighting ? copied(one) : !one.owner) && number}
        ${fighting && html`<${Unique} one=${one} />`}
        <span class="segments" role="radiogroup" aria-label=${one.name}>${radios}</span>
      </li>`;
  });
  return html`<ul class="list sides">${rows}</ul>`;
}
