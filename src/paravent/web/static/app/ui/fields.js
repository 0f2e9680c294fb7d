// The controls of declared options. Each shows the text that it is given: an empty one leaves the option as it is.

import { _, capital, words } from "../core/given.js";
import { html, useId, useRef, useState } from "../core/preact.js";
import { useAction } from "./actions.js";
import { IconButton, Problem, toast } from "./notices.js";

/** @import {View} from "../core/preact.js" */
/** @import {Option} from "../core/types.d.ts" */
/** @typedef {{low?: number, high?: number, required?: boolean, usual?: string | null, first?: string, signed?: boolean}} Range */
/** @typedef {{value: string, onChange: (value: string) => void}} Control */

// `autoCorrect` sets the attribute. The property, in lower case, would read "off" as true.
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", autoCorrect: "off", spellcheck: false };

/** The `onInput` of a box or a menu. @param {(value: string) => void} change */
export const typed = (change) => (/** @type {Event} */ event) =>
  change(/** @type {HTMLInputElement} */ (event.currentTarget).value);

const LEADING = /^[+-]?\d+/;

const CODE = /^([+-]?)(\d+)D(?:\+([12]))?$/i;
const PIPS = 3; // to a die, in a code

/** A code like `3D+2` from its pips. Under a die, only a modifier has one. @param {number} pips @param {boolean} [signed] */
function code(pips, signed) {
  const [dice, left] = [Math.floor(Math.abs(pips) / PIPS), Math.abs(pips) % PIPS];
  const sign = pips < 0 ? "-" : signed ? "+" : "";
  return pips ? sign + [dice && `${dice}D`, left].filter(Boolean).join("+") : "";
}

/** One more or one less. A code moves by a pip: 3D+2, 4D, 4D+1. @param {string} text @param {number} by @param {Range} range */
function stepped(text, by, { low = 1, high = Infinity, required, usual, first, signed }) {
  const from = text || String(usual ?? "");
  const [, sign, dice, pips = 0] = from.match(CODE) ?? [];
  if (dice || (signed && /^([+-]?\d+)?$/.test(from))) {
    const next = (dice ? (sign === "-" ? -1 : 1) * (Number(dice) * PIPS + Number(pips)) : Number(from)) + by;
    return signed || next >= PIPS ? code(next, signed) : required ? text : "";
  }
  const leading = from.match(LEADING);
  if (!leading) return by > 0 && !text ? (first ?? String(Math.max(low, 1))) : text;
  const next = Number(leading[0]) + by;
  if (next < low) return required ? text : "";
  return next > (high ?? Infinity) ? text : from.replace(LEADING, String(next));
}

/** A box with a minus and a plus, and for a code a pair that moves by a die. They are for thumbs: a keyboard has its arrows. @param {Control & {name: string, range?: Range, [key: string]: unknown}} props */
export function Stepper({ value, onChange, name, range = {}, ...more }) {
  const step = (/** @type {number} */ by) => onChange(stepped(value.trim(), by, range));
  const arrows = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || more.list) return;
    event.preventDefault();
    step(by);
  };
  const coded = range.signed || CODE.test(range.first ?? "");
  const die = (/** @type {number} */ by, /** @type {string} */ text) =>
    coded &&
    html`<button type="button" class="plain whole" aria-label=${`${name} ${text}`} tabindex="-1" onClick=${() => step(by)}>${text}</button>`;
  return html`
    <span class=${coded ? "stepper coded" : "stepper"}>
      ${die(-PIPS, "−1D")}
      <${IconButton} icon="minus" label=${_("{name}: less", { name })} tabindex="-1" onClick=${() => step(-1)} />
      <input value=${value} placeholder=${range.usual} onInput=${typed(onChange)} onKeyDown=${arrows} ...${VERBATIM} ...${more} />
      <${IconButton} icon="plus" label=${_("{name}: more", { name })} tabindex="-1" onClick=${() => step(1)} />
      ${die(PIPS, "+1D")}
    </span>`;
}

/** A box for the faces of dice thrown on the table. @param {Control & {[key: string]: unknown}} props */
export const RealDice = ({ value, onChange, ...more }) =>
  html`<input aria-label=${_("Real dice")} placeholder="3, 5, 6" inputmode="decimal" value=${value} onInput=${typed(onChange)} ...${VERBATIM} ...${more} />`;

/** The words that such a box adds to a line. A phone's number pad has a point or a comma, and seldom both. @param {string} text */
export function writtenDice(text) {
  const faces = text.split(/[\s.,;]+/).filter(Boolean);
  return faces.length ? `${words.dice} ${faces.join(",")}` : "";
}

/** @param {Option} option @param {string} value */
const labelOf = (option, value) => option.choices.find((choice) => choice.value === value)?.label ?? value;

/** What the option is when nothing is said: the table's default, or else the game's. @param {Option} option @param {Record<string, string>} defaults */
function usualOf(option, defaults) {
  const set = option.setting ? defaults[option.key] : undefined;
  if (set === undefined && option.onWith) return option.onWith[1].includes(defaults[option.onWith[0]]);
  return set === undefined ? option.default : option.type === "switch" ? set === "yes" : labelOf(option, set);
}

const OTHER = "…";

/** For an option that takes words or else a figure: a menu of the words, whose last item opens a box. @param {Control & {option: Option, usual: any, [key: string]: unknown}} props */
function Menu({ option, usual, value, onChange, ...own }) {
  const [typing, setTyping] = useState(false);
  const labels = option.choices.map(({ label }) => label);
  const other = typing || Boolean(value && !labels.includes(value));
  const pick = (/** @type {string} */ picked) => {
    setTyping(picked === OTHER);
    onChange(picked === OTHER ? "" : picked);
  };
  return html`
    <span class="or-other">
      <select value=${other ? OTHER : value} onChange=${typed(pick)} ...${own}>
        <option value="">${usual ?? "–"}</option>
        ${labels.map((label) => html`<option>${label}</option>`)}
        <option value=${OTHER}>${_("other…")}</option>
      </select>
      ${other && html`<input aria-label=${_("{name}: value", { name: option.word })} value=${value} placeholder=${option.first ?? OTHER} onInput=${typed(onChange)} ...${VERBATIM} />`}
    </span>`;
}

/** @param {Control & {option: Option, id: string, usual: any}} props */
function Input({ option, id, usual, value, onChange }) {
  const own = {
    id,
    "data-key": option.key,
    "aria-describedby": `${id}-help`,
    "aria-required": option.required || null,
  };
  if (option.type === "switch") {
    const on = value ? value === "yes" : Boolean(usual);
    const flip = () => onChange(!on === Boolean(usual) && !option.onWith ? "" : on ? "no" : "yes");
    return html`<input type="checkbox" role="switch" checked=${on} onChange=${flip} ...${own} />`;
  }
  if (option.type === "choice") {
    const others = option.choices.filter(({ label }) => label !== usual);
    return html`
      <select value=${others.some((one) => one.value === value) ? value : ""} onChange=${typed(onChange)} ...${own}>
        <option value="">${option.choices.find(({ label }) => label === usual)?.title ?? usual ?? "–"}</option>
        ${others.map((one) => html`<option value=${one.value}>${one.title ?? one.label}</option>`)}
      </select>`;
  }
  const steps = option.type === "number" || option.common || option.signed;
  if (option.choices.length && !steps)
    return html`<${Menu} option=${option} usual=${usual} value=${value} onChange=${onChange} ...${own} />`;
  const list = option.choices.length ? `${id}-list` : undefined;
  const box = { ...own, list, inputmode: option.type === "number" && (option.low ?? -1) >= 0 ? "numeric" : null };
  return [
    steps
      ? html`<${Stepper} value=${value} onChange=${onChange} name=${option.word} range=${{ ...option, usual }} ...${box} />`
      : html`<input value=${value} placeholder=${usual ?? option.placeholder} onInput=${typed(onChange)} ...${VERBATIM} ...${box} />`,
    list && html`<datalist id=${list}>${option.choices.map(({ label }) => html`<option>${label}</option>`)}</datalist>`,
  ];
}

/** An option with its name and help. `defaults` are the table's. @param {Control & {option: Option, defaults?: Record<string, string>, explained?: boolean, badge?: View}} props */
export function Field({ option, value = "", onChange, defaults = {}, explained = true, badge }) {
  const id = useId();
  return html`
    <div class=${`field ${option.type} ${option.chief ? "chief" : ""}`}>
      <label for=${id} title=${option.help}>
        ${capital(option.word.replaceAll("-", " "))}${option.house && html`<span class="badge">${option.origin}</span>`}
      </label>
      ${badge && html`<span class="badge kept">${badge}</span>`}
      <${Input} option=${option} id=${id} usual=${usualOf(option, defaults)} value=${value} onChange=${onChange} />
      <small id=${`${id}-help`} class=${explained ? null : "on-demand"}>${option.help}</small>
    </div>`;
}

/** Several options, with their texts by key. @param {{options: Option[], values: Record<string, string>, onChange: (values: Record<string, string>) => void, defaults?: Record<string, string>, explained?: boolean}} props */
export function Fields({ options, values, onChange, defaults, explained }) {
  const field = (/** @type {Option} */ option) => {
    const change = (/** @type {string} */ value) => onChange({ ...values, [option.key]: value });
    const leader = option.onWith?.[0];
    const usual = leader && values[leader] ? { ...defaults, [leader]: values[leader] } : defaults;
    return html`<${Field} key=${option.key} option=${option} value=${values[option.key]} onChange=${change} defaults=${usual} explained=${explained} />`;
  };
  return html`<div class="options">${options.map(field)}</div>`;
}

/** The words that an option's text adds to a line. @param {Option} option */
export function written(option, value = "") {
  const text = value.trim();
  if (!text || option.subject) return labelOf(option, text);
  return text === "yes" && option.type === "switch" ? option.word : `${option.word} ${labelOf(option, text)}`;
}

/** A button that picks files. Its input is in the page, or iOS would ignore it. @param {{act: (files: File[]) => unknown, multiple?: boolean, children: View, [key: string]: unknown}} props */
export function FileButton({ act, multiple, children, ...more }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { run, busy } = useAction((problem) => toast(html`<${Problem} of=${problem} />`));
  const picked = (/** @type {Event} */ event) => {
    const box = /** @type {HTMLInputElement} */ (event.currentTarget);
    const files = [...(box.files ?? [])];
    box.value = ""; // so that the same file can be picked again
    if (files.length) run(() => act(files));
  };
  return html`
    <button type="button" aria-busy=${busy || null} onClick=${() => busy || input.current?.click()} ...${more}>${children}</button>
    <input ref=${input} type="file" hidden multiple=${multiple} onChange=${picked} />`;
}
