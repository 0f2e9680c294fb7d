// A grid by taps: a roll, the one or two of its options that vary, and values for the others.

import { _, capital, line, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { Fields, typed, VERBATIM, written } from "../ui/fields.js";

/** @import {Option} from "../core/types.d.ts" */
/** @typedef {{key: string, words: string, title: string, fields: Option[], start: Record<string, string>}} RollForm */
/** @typedef {{key: string, from?: string, to?: string}} Axis an empty key is no axis */
/** @typedef {{roll?: string, axes?: Axis[], options?: Record<string, string>}} Ranges */

const STEPS = 8; // of a range that the reader has not set

/** @param {Option} option */
const varies = (option) => option.type === "number" || (Boolean(option.first) && !option.signed);

/** All of a short range; of a long one, the values around the form's own. @param {Option} option @param {string | undefined} start */
function usualRange({ low = 1, high = Infinity }, start) {
  const middle = Number.parseInt(start ?? "", 10) || Math.max(low, 0);
  const from = high - low <= 12 ? low : Math.max(low, Math.min(middle - STEPS / 2, high - STEPS + 1));
  return { from: String(from), to: String(high - low <= 12 ? high : from + STEPS - 1) };
}

/**
 * The controls, and the line that they ask. Whatever `picked` says of an option that the roll lacks is left out.
 * @param {RollForm[]} rolls @param {Ranges} picked @param {(picked: Ranges) => void} change @param {Record<string, string>} [defaults]
 */
export function ranging(rolls, picked, change, defaults) {
  const roll = rolls.find(({ key }) => key === picked.roll) ?? rolls[0];
  const free = roll.fields.filter(varies);
  const usual = free.filter((one, place) => !place || one.required || one.key === "vs");
  /** @type {(Required<Axis> & {option?: Option})[]} */
  const axes = [];
  for (const place of [0, 1]) {
    const [said, open] = [picked.axes?.[place], free.filter((one) => one !== axes[0]?.option)];
    const named = open.find(({ key }) => key === said?.key);
    const option = named ?? (said?.key === "" ? undefined : open.find((one) => usual.includes(one)));
    const range = option ? usualRange(option, roll.start[option.key]) : { from: "", to: "" };
    axes.push({ ...range, ...(named && said), key: option?.key ?? "", option });
  }
  const options = { ...roll.start, ...picked.options };
  const text = (/** @type {Option} */ option) => {
    const axis = axes.find((one) => one.option === option);
    // The dice of a code vary, and its "D" stays.
    return axis ? `${axis.from.trim()}..${axis.to.trim()}${option.first?.slice(1) ?? ""}` : options[option.key];
  };

  const axis = (/** @type {string} */ label, /** @type {number} */ place) => {
    const { key, from, to } = axes[place];
    const set = (/** @type {Axis} */ axis) =>
      change({
        ...picked,
        axes: [0, 1].map((at) => (at === place ? axis : (picked.axes?.[at] ?? { key: axes[at].key }))),
      });
    const end = (/** @type {"from" | "to"} */ which, /** @type {string} */ name) =>
      html`<input aria-label=${name} value=${axes[place][which]} ...${VERBATIM} onInput=${typed((text) => set({ key, from, to, [which]: text }))} />`;
    return html`
      <div class="axis">
        <label><span>${label}</span>
          <select value=${key} onChange=${typed((key) => set({ key }))}>
            <option value="">–</option>
            ${free.map((one) => html`<option value=${one.key} disabled=${one === axes[1 - place].option}>${capital(one.word)}</option>`)}
          </select>
        </label>
        ${key && [end("from", _("{axis}: from", { axis: label })), "…", end("to", _("{axis}: to", { axis: label }))]}
      </div>`;
  };
  const others = roll.fields.filter((one) => !axes.some(({ option }) => option === one));
  return {
    controls: html`
      ${
        rolls.length > 1 &&
        html`<select aria-label=${_("Which roll")} value=${roll.key} onChange=${typed((roll) => change({ roll }))}>
          ${rolls.map(({ key, title }) => html`<option value=${key}>${title}</option>`)}
        </select>`
      }
      ${[_("Rows"), _("Columns")].slice(0, free.length).map(axis)}
      <details hidden=${!others.length}>
        <summary>${_("Options")}</summary>
        <${Fields} options=${others} values=${options} defaults=${defaults}
          onChange=${(/** @type {Record<string, string>} */ options) => change({ ...picked, options })} />
      </details>`,
    line: line(
      axes.some(({ key }) => key) ? words.grid : words.odds,
      roll.words,
      ...roll.fields.map((one) => written(one, text(one))),
    ),
  };
}
