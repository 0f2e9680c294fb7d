// Two sides picked from the table's characters, for a fight or a simulation.

import { _, words } from "../core/given.js";
import { html, useId } from "../core/preact.js";
import { Stepper } from "./fields.js";

/** @import {Character} from "../core/types.d.ts" */
/** @typedef {Record<string, {side?: number | null, count?: string}>} Picked by name: what differs from the usual */

/** The players stand together, unless the reader has said otherwise. @param {Character} one @param {Picked} picked */
const placed = (one, picked) => ({ side: one.owner ? 0 : null, count: "1", ...picked[one.name] });

/** `Mira, Tom against 3 Ogre`, or an empty text while a side has nobody. @param {Character[]} characters @param {Picked} picked */
export function writtenSides(characters, picked) {
  const said = (/** @type {Character} */ one) => {
    const count = placed(one, picked).count.trim();
    return count === "1" ? one.word : `${count} ${one.word}`;
  };
  const sides = [0, 1].map((side) => characters.filter((one) => placed(one, picked).side === side).map(said));
  return sides.every((side) => side.length) ? sides.map((side) => side.join(", ")).join(` ${words.against} `) : "";
}

/** @param {{characters: Character[], picked: Picked, onChange: (picked: Picked) => void}} props */
export function Sides({ characters, picked, onChange }) {
  const id = useId();
  /** @type {[number | null, string][]} */
  const places = [
    [0, _("Side A")],
    [null, _("Out")],
    [1, _("Side B")],
  ];
  const rows = characters.map((one) => {
    const { side, count } = placed(one, picked);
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
        <strong>${one.name}</strong>${!one.owner && number}
        <span class="segments" role="radiogroup" aria-label=${one.name}>${radios}</span>
      </li>`;
  });
  return html`<ul class="list sides">${rows}</ul>`;
}
