// The lab's tools. Each turns its values into controls, and into the line that they ask.

import { _, given, line, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { letter } from "../ui/chart.js";
import { Fields, typed, VERBATIM, written } from "../ui/fields.js";
import { Sides, writtenSides } from "../ui/sides.js";
import { ranging } from "./ranges.js";

/** @import {Character, Option, State} from "../core/types.d.ts" */
/** @import {Picked} from "../ui/sides.js" */
/** @typedef {{rolls?: string[], study?: string, options?: Record<string, string>, example?: string, pair?: string[], sides?: Picked, orders?: Record<string, string>[], ranges?: import("./ranges.js").Ranges}} Values */
/** @typedef {(values: Values, change: (values: Values) => void, state: State | null) => {controls: import("../core/preact.js").View, line: string}} Tool */
/** @typedef {{line: string, summary: string}} Example */

/** @type {{studies: (Example & {game: string, fields: Option[]})[], examples: Record<string, Example[]>, arenas: Record<string, {orders: Option[], settings: Option[]}>}} */
const { studies, examples, arenas } = given.lab;
/** @type {{key: string, title: string, examples: string[], rolls: import("./ranges.js").RollForm[]}[]} */
const games = given.games;

/** @param {Example} example */
const choice = ({ line, summary }) => html`<option value=${line}>${summary}</option>`;

/** @type {Tool} */
function comparing(values, change, state) {
  const own = games.find(({ key }) => key === state?.system)?.examples ?? [];
  const rolls = values.rolls ?? (own.length > 1 ? own.slice(0, 2) : ["2d6 vs 8", "1d12 vs 8"]);
  const boxes = rolls.map(
    (roll, place) => html`
      <label class="lettered">
        <span>${_("Roll {letter}", { letter: letter(place) })}</span>
        <input class="line" value=${roll} ...${VERBATIM}
          onInput=${typed((text) => change({ rolls: rolls.map((old, at) => (at === place ? text : old)) }))} />
      </label>`,
  );
  const filled = rolls.map((roll) => roll.trim()).filter(Boolean);
  return {
    controls: [
      boxes,
      html`<button type="button" onClick=${() => change({ rolls: [...rolls, ""] })}>${_("Add a roll")}</button>`,
    ],
    line: line(filled.length > 1 ? words.compare : words.odds, filled.join(` ${words.or} `)),
  };
}

/** @type {Tool} */
function studying({ study: picked, options = {} }, change, state) {
  const own = games.find(({ key }) => key === state?.system)?.title;
  const study = studies.find((one) => one.line === picked) ?? studies.find(({ game }) => game === own) ?? studies[0];
  const groups = [...new Set(studies.map(({ game }) => game))].map(
    (label) => html`<optgroup label=${label}>${studies.filter(({ game }) => game === label).map(choice)}</optgroup>`,
  );
  return {
    controls: html`
      <select aria-label=${_("Study")} value=${study.line} onChange=${typed((study) => change({ study }))}>${groups}</select>
      <details hidden=${!study.fields.length}>
        <summary>${_("Options")}</summary>
        <${Fields} options=${study.fields} values=${options} defaults=${state?.defaults}
          onChange=${(/** @type {Record<string, string>} */ options) => change({ study: study.line, options })} />
      </details>`,
    line: line(study.line, ...study.fields.map((option) => written(option, options[option.key]))),
  };
}

/** @type {Tool} */
function gridding({ ranges = {} }, change, state) {
  /** @type {{key: string, rolls: import("./ranges.js").RollForm[]}[]} */
  const all = [...(state?.games ?? []), ...games];
  const rolls = all.flatMap((game) => game.rolls);
  const roll = all.find(({ key }) => key === state?.system)?.rolls[0]?.key;
  return ranging(rolls, { roll, ...ranges }, (ranges) => change({ ranges }), state?.defaults);
}

/**
 * A fight's line with each side's orders, and the controls for them and for the game's rules.
 * @param {string} fight @param {string | undefined} system @param {Values} values @param {(values: Values) => void} change @param {State | null} state
 */
function ordering(fight, system, values, change, state) {
  const [arena, at] = [arenas[system ?? ""], fight.lastIndexOf(` ${words.against} `)];
  if (!arena || at < 0) return { controls: null, line: fight };
  const halves = [fight.slice(0, at), fight.slice(at + 1)];
  const orders = values.orders ?? [{}, {}, {}];
  const parts = [
    { title: _("Tactics of side A"), options: arena.orders, text: halves[0] },
    { title: _("Tactics of side B"), options: arena.orders, text: halves[1] },
    { title: _("Rules"), options: arena.settings, text: fight },
  ].map(({ title, options, text }, place) => {
    const open = options.filter(({ word }) => !text.split(" ").includes(word)); // an example may have given some
    const set = (/** @type {Record<string, string>} */ own) =>
      change({ ...values, orders: orders.map((old, at) => (at === place ? own : old)) });
    return {
      view: html`<details><summary>${title}</summary><${Fields} options=${open} values=${orders[place]} defaults=${state?.defaults} onChange=${set} /></details>`,
      said: open.map((option) => written(option, orders[place][option.key])),
    };
  });
  const [first, second, rules] = parts.map(({ said }) => said);
  return {
    controls: html`<div>${parts.map(({ view }) => view)}</div>`,
    line: line(halves[0], ...first, halves[1], ...second, ...rules),
  };
}

/** With fewer than two characters, fights start from examples. @param {string} command @param {(own: Character[]) => (values: Values, change: (values: Values) => void) => ReturnType<Tool> & {system?: string}} between @returns {Tool} */
const fighting = (command, between) => (values, change, state) => {
  const own = state?.characters.filter(({ yours }) => yours) ?? [];
  if (own.length > 1) {
    const made = between(own)(values, (more) => change({ ...values, ...more }));
    const ordered = ordering(made.line, made.system, values, change, state);
    return { controls: [made.controls, ordered.controls], line: ordered.line };
  }
  const gameOf = (/** @type {string} */ line) => line.split(" ")[1];
  const usual = examples[command].find(({ line }) => gameOf(line) === state?.system) ?? examples[command][0];
  const example = values.example ?? usual.line;
  const ordered = ordering(example, gameOf(example), values, change, state);
  return {
    controls: html`
      <select aria-label=${_("Examples")} value=${example} onChange=${typed((example) => change({ example }))}>
        ${examples[command].map(choice)}
      </select>
      <p class="note">${_("Start from an example, and change its numbers in the line below.")}</p>
      ${ordered.controls}`,
    line: ordered.line,
  };
};

/** A player's character, and one of the GM's. @param {Character[]} own */
function usualPair(own) {
  const first = own.find(({ owner }) => owner) ?? own[0];
  const others = own.filter((one) => one !== first);
  return [first, others.find(({ owner }) => !owner) ?? others[0]];
}

const duelling = fighting("duel", (own) => (values, change) => {
  const pair = values.pair ?? usualPair(own).map(({ word }) => word);
  const menus = [_("Side A"), _("Side B")].map(
    (label, side) => html`
      <label class="lettered">
        <span>${label}</span>
        <select value=${pair[side]} onChange=${typed((word) => change({ pair: side ? [pair[0], word] : [word, pair[1]] }))}>
          ${own.map(({ word, name }) => html`<option value=${word}>${name}</option>`)}
        </select>
      </label>`,
  );
  return {
    controls: menus,
    line: line(words.duel, pair[0], words.against, pair[1]),
    system: own.find(({ word }) => word === pair[0])?.system,
  };
});

const simulating = fighting("simulate", (own) => (values, change) => {
  const picked = values.sides ?? Object.fromEntries(usualPair(own).map(({ name }, side) => [name, { side }]));
  return {
    controls: html`<${Sides} characters=${own} picked=${picked} onChange=${(/** @type {Picked} */ sides) => change({ sides })} />`,
    line: line(words.simulate, writtenSides(own, picked)),
    system: (own.find(({ name }) => picked[name]?.side === 1) ?? own[0]).system,
  };
});

/** @type {Record<string, {label: string, tool: Tool}>} */
export const TOOLS = {
  compare: { label: _("Compare"), tool: comparing },
  grid: { label: _("Grid"), tool: gridding },
  study: { label: _("Studies"), tool: studying },
  duel: { label: _("Duel"), tool: duelling },
  simulate: { label: _("Simulate"), tool: simulating },
};
