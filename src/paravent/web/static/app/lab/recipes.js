// The two forms that write a game file: a simple game, and house rules for a built-in one.

import { _, capital, given } from "../core/given.js";
import { html, useId } from "../core/preact.js";
import { Fields, Stepper, typed } from "../ui/fields.js";
import { IconButton } from "../ui/notices.js";

/** @import {Option} from "../core/types.d.ts" */
/** @typedef {{label: string, least: string, success: boolean}} Step */
/** @typedef {{name: string, sides: string, most: string, open: boolean, read: string, hit: string, against: boolean, ladder: Step[], traits: string}} Simple */
/** @typedef {{name: string, system: string, options: Record<string, string>}} House */
/** @typedef {Simple | House} Recipe */

/** @type {{key: string, title: string, settings: Option[], rolls: import("./ranges.js").RollForm[]}[]} */
export const games = given.games;

/** @returns {Simple} */
export const simple = () => ({
  name: _("My game"),
  sides: "6",
  most: "6",
  open: false,
  read: "highest",
  hit: "5",
  against: false,
  ladder: [
    { label: _("Triumph"), least: "6", success: true },
    { label: _("At a price"), least: "4", success: true },
    { label: _("Setback"), least: "1", success: false },
  ],
  traits: "",
});

/** @param {(typeof games)[0]} game @returns {House} */
export const house = ({ key, title }) => ({ name: _("Our {game}", { game: title }), system: key, options: {} });

/** The grid in which a game's house rules show, where its usual one would hide them. @type {Record<string, import("./ranges.js").Ranges>} */
export const HOUSE_GRIDS = { d6: { axes: [{ key: "code" }, { key: "dodge", from: "1", to: "6" }] } };

/** A JSON string is a TOML string too. @param {string} text */
const quoted = (text) => JSON.stringify(text.trim());

/** @param {string} name */
const keyed = (name) => (/^\w+$/.test(name) ? name : quoted(name));

/** What is not a number is quoted, so that the refusal names its key. @param {string} text */
const whole = (text) => (/^\s*[+-]?\d+\s*$/.test(text) ? String(Number(text)) : quoted(text));

/** The best score, exploding dice aside. @param {Simple} game */
function topOf({ sides, most, read }) {
  const highest = Number(sides) || 6;
  return (read === "count" ? Number(most) : read === "sum" ? Number(most) * highest : highest) || 1;
}

/** Thresholds that suit the score: those of a best die, kept for a count of hits, would make a game that nobody wins. @param {Simple} game */
function refitted(game) {
  const { ladder, read, most, against } = game;
  const reach = Math.ceil(topOf({ ...game, most: String(Math.ceil(Number(most) / 2)) }) * (read === "sum" ? 0.75 : 1));
  const step = Math.max(1, Math.round(reach / ladder.length));
  const lowest = against ? 0 : read === "count" ? 1 : Math.max(1, reach - step * (ladder.length - 2));
  const least = (/** @type {number} */ place) => String(lowest + step * (ladder.length - 2 - place));
  return { ...game, ladder: ladder.map((one, place) => ({ ...one, least: least(place) })) };
}

/** @param {Simple} game */
function simpleFile(game) {
  const { name, sides, most, open, read, hit, against, ladder, traits } = game;
  const [pool, hand] = [_("pool"), _("hand")];
  const attributes = traits.split(",").filter((one) => one.trim());
  const outcomes = ladder.map(({ label, least, success }, place) => {
    const above = Number(least) ? `vs ${Number(least) < 0 ? "-" : "+"} ${Math.abs(Number(least))}` : "vs";
    const when = place < ladder.length - 1 ? ` when = ${quoted(`score >= ${against ? above : least}`)},` : "";
    return `  { name = ${quoted(label)},${when} success = ${success} },`;
  });
  const highest = Number(sides) || 6;
  return [
    `name = ${quoted(name)}`,
    ...(attributes.length ? ["", "[attributes]", ...attributes.map((one) => `${quoted(one)} = 1`)] : []),
    "",
    "[rolls.test]",
    `options.${keyed(pool)} = { from = 1, to = ${whole(most)} }`,
    ...(against ? [`options.vs = { from = 1, to = ${topOf(game) * (open ? 2 : 1)} }`] : []),
    `pools.${keyed(hand)} = { count = "${pool}", sides = ${whole(sides)}${open ? ", open = true" : ""} }`,
    `values.score = ${quoted(read === "count" ? `count(${hand}, ${hit}, ${open ? 1_000_000 : highest})` : `${read}(${hand})`)}`,
    'total = "score"',
    "outcomes = [",
    ...outcomes,
    "]",
  ];
}

/** @param {House} rules */
function houseFile({ name, system, options }) {
  const set = Object.entries(options).filter(([, value]) => value.trim());
  const lines = set.map(([key, value]) => `${key} = ${quoted(value)}`);
  return [`name = ${quoted(name)}`, `system = ${quoted(system)}`, "", "[options]", ...lines];
}

/** @param {Recipe} recipe */
export const fileOf = (recipe) => `${("system" in recipe ? houseFile(recipe) : simpleFile(recipe)).join("\n")}\n`;

const NUMBERS = { sides: _("Sides of a die"), most: _("Most dice in a pool"), hit: _("A hit is at least") };

/**
 * The refusal of a form's file, for someone who sees the form: it names a box, and no line or key.
 * @param {Recipe} recipe @param {{message: string, file_line?: unknown}} error
 */
export function explained(recipe, { message, file_line }) {
  if (!file_line) return message;
  const rows = fileOf(recipe).split("\n");
  const [place, problem] = [Number(file_line) - 1, message.replace(/^.*?[”»]\s*:\s*/, "")];
  const at = (/** @type {string} */ field) => _("{field}: {problem}", { field, problem });
  const row = rows[place] ?? "";
  if (!place) return at(_("Name"));
  if ("system" in recipe) {
    const settings = games.find(({ key }) => key === recipe.system)?.settings;
    const option = settings?.find(({ key }) => row.startsWith(`${key} =`));
    return option ? at(capital(option.word.replaceAll("-", " "))) : problem;
  }
  const numbers = [
    [NUMBERS.sides, recipe.sides],
    [NUMBERS.most, recipe.most],
    ...(recipe.read === "count" ? [[NUMBERS.hit, recipe.hit]] : []),
    ...recipe.ladder.slice(0, -1).map(({ least }, n) => [_("Outcome {n}: at least", { n: n + 1 }), least]),
  ];
  const [name] = numbers.find(([, text]) => whole(text) === quoted(text)) ?? [];
  if (name) return _("“{name}” needs a whole number.", { name });
  const outcome = place - rows.indexOf("outcomes = [");
  if (outcome >= 0) return at(outcome ? _("Outcome {n}", { n: outcome }) : _("Outcomes, the best first"));
  if (place < rows.indexOf("[rolls.test]")) return at(_("Traits of a sheet"));
  return at(row.startsWith("options.") ? NUMBERS.most : row.startsWith("pools.") ? NUMBERS.sides : _("The score"));
}

/** @param {{label: string, wide?: boolean, control: (id: string) => import("../core/preact.js").View}} props */
function Row({ label, wide, control }) {
  const id = useId();
  return html`<div class=${wide ? "field wide" : "field"}><label for=${id}>${label}</label>${control(id)}</div>`;
}

/** @param {{game: Simple, edit: (change: Partial<Simple>) => void}} props */
function Ladder({ game: { ladder, against }, edit }) {
  const last = ladder.length - 1;
  const row = (/** @type {Step} */ { label, least, success }, /** @type {number} */ place) => {
    const set = (/** @type {Partial<Step>} */ change) =>
      edit({ ladder: ladder.map((old, at) => (at === place ? { ...old, ...change } : old)) });
    const n = place + 1;
    return html`
      <input aria-label=${_("Outcome {n}", { n })} value=${label} onInput=${typed((label) => set({ label }))} />
      ${
        place < last
          ? html`<input aria-label=${_("Outcome {n}: at least", { n })} value=${least} onInput=${typed((least) => set({ least }))} />`
          : html`<small>${_("otherwise")}</small>`
      }
      <input type="checkbox" aria-label=${_("Outcome {n} is a success", { n })} checked=${success} onChange=${() => set({ success: !success })} />
      <${IconButton} icon="close" label=${_("Remove outcome {n}", { n })} disabled=${last < 2}
        onClick=${() => edit({ ladder: ladder.filter((_step, at) => at !== place) })} />`;
  };
  const above = {
    label: _("Outcome {n}", { n: last + 2 }),
    least: String(Number(ladder[last - 1].least) - 1 || 0),
    success: false,
  };
  return html`
    <fieldset class="ladder">
      <legend>${_("Outcomes, the best first")}</legend>
      <span></span><small>${against ? _("Margin") : _("At least")}</small><small class="double">${_("Success")}</small>
      ${ladder.map(row)}
    </fieldset>
    <button type="button" onClick=${() => edit({ ladder: [...ladder.slice(0, last), above, ladder[last]] })}>${_("Add an outcome")}</button>`;
}

/** @param {{recipe: Recipe, onChange: (recipe: Recipe) => void}} props */
export function RecipeForm({ recipe, onChange }) {
  function edit(/** @type {Partial<Simple & House>} */ change) {
    const next = { ...recipe, ...change };
    // Another score, or a margin, is on another scale.
    onChange(
      "ladder" in recipe && ("read" in change || "against" in change) ? refitted(/** @type {Simple} */ (next)) : next,
    );
  }
  const row = (/** @type {string} */ label, /** @type {(id: string) => unknown} */ control, wide = false) =>
    html`<${Row} key=${label} label=${label} control=${control} wide=${wide} />`;
  const name = row(
    _("Name"),
    (id) => html`<input id=${id} value=${recipe.name} onInput=${typed((name) => edit({ name }))} />`,
    true,
  );
  if ("system" in recipe) {
    const settings = games.find(({ key }) => key === recipe.system)?.settings ?? [];
    const houseFirst = [...settings].sort((one, other) => Number(other.house) - Number(one.house));
    return html`
      <div class="options">${name}</div>
      <${Fields} options=${houseFirst} values=${recipe.options} onChange=${(/** @type {House["options"]} */ options) => edit({ options })} />`;
  }
  const number = (/** @type {"sides" | "most" | "hit"} */ key) =>
    row(
      NUMBERS[key],
      (
        id,
      ) => html`<${Stepper} id=${id} name=${NUMBERS[key]} value=${recipe[key]} range=${{ required: true }} inputmode="numeric"
        onChange=${(/** @type {string} */ text) => edit({ [key]: text })} />`,
    );
  const flag = (/** @type {"open" | "against"} */ key, /** @type {string} */ label) =>
    row(
      label,
      (id) =>
        html`<input id=${id} type="checkbox" role="switch" checked=${recipe[key]} onChange=${() => edit({ [key]: !recipe[key] })} />`,
    );
  const readings = {
    highest: _("The best die"),
    lowest: _("The worst die"),
    sum: _("The sum"),
    count: _("The number of hits"),
  };
  const reading = (/** @type {string} */ id) => html`
    <select id=${id} value=${recipe.read} onChange=${typed((read) => edit({ read }))}>
      ${Object.entries(readings).map(([key, label]) => html`<option value=${key}>${label}</option>`)}
    </select>`;
  const traits = (/** @type {string} */ id) =>
    html`<input id=${id} value=${recipe.traits} placeholder=${_("might, wits, charm")} onInput=${typed((traits) => edit({ traits }))} />`;
  return html`
    <div class="options">
      ${name}
      ${number("sides")}
      ${number("most")}
      ${row(_("The score"), reading, true)}
      ${recipe.read === "count" && number("hit")}
      ${flag("open", _("The highest face rolls again and adds"))}
      ${flag("against", _("Against a difficulty"))}
      ${row(_("Traits of a sheet"), traits, true)}
    </div>
    <${Ladder} game=${recipe} edit=${edit} />`;
}
