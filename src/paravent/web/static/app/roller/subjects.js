// What can be rolled: a game's bare roll, or a character's trait.

import { useCell } from "../core/cell.js";
import { _, given } from "../core/given.js";
import { useRead, useTable } from "../core/table.js";

/** @import {Option} from "../core/types.d.ts" */
/** @typedef {{option: string, replaces: string, most: number}} Helping which option names helpers at a table, in place of which */
/** @typedef {{key: string, words: string, title: string, fields: Option[], start: Record<string, string>, helping: Helping | null}} RollForm */
/** @typedef {{key: string, title: string, rolls: RollForm[]}} Game */
/** @typedef {{label: string, several: boolean, traits: {name: string, word: string}[]}} Joins the traits that may be added to one */
/** @typedef {{name: string, line: string, pool: string, listed: boolean, roll: string | null, given: string[], joins: Joins | null}} Trait */
/** @typedef {{name: string, traits: Trait[], ceilings: Record<string, number>}} Rollable */

/**
 * @typedef {object} Subject
 * @property {string} title
 * @property {string} line how its line starts
 * @property {string} form subjects with the same share what was typed
 * @property {Option[]} options
 * @property {Record<string, string>} start
 * @property {string} [roll]
 * @property {string} [character]
 * @property {Helping | null} [helping]
 * @property {Joins | null} [joins]
 */

/** A table's own come with its state. @returns {Game[]} */
export const useGames = () => [...(useCell(useTable().state)?.games ?? []), ...given.games];

/** What a character of this seat can roll. @param {string | null | undefined} name @returns {Rollable | undefined} */
export function useRollable(name) {
  const table = useTable();
  const one = useCell(table.state)?.characters.find((other) => other.name === name && other.yours);
  const { value } = useRead(one ? `${name} ${one.stamp}` : null, () => table.client.ui("/traits", { body: { name } }));
  return value?.name === name ? value : undefined;
}

/** Helpers have sheets only at a table, where nothing else spends their points. @param {RollForm} roll @param {boolean} atTable */
const optionsOf = ({ fields, helping }, atTable) =>
  fields.filter(({ key }) => key !== (atTable ? helping?.replaces : helping?.option));

/** @param {RollForm} roll @param {boolean} atTable @returns {Subject} */
export const ofRoll = (roll, atTable) => ({
  title: roll.title,
  line: roll.words,
  form: roll.key,
  roll: roll.key,
  options: optionsOf(roll, atTable),
  start: roll.start,
  helping: roll.helping,
});

/** @param {Rollable} character @param {Trait} trait @param {Game[]} games @returns {Subject} */
export function ofTrait({ name, ceilings }, trait, games) {
  const roll = games.flatMap((game) => game.rolls).find(({ key }) => key === trait.roll);
  return {
    title: `${name} · ${trait.name} (${trait.pool})`,
    line: trait.line,
    form: `${name}:${trait.roll}`,
    roll: roll?.key,
    character: name,
    options: (roll ? optionsOf(roll, true) : [])
      .filter(({ key }) => !trait.given.includes(key) && ceilings[key] !== 0)
      .map((option) => ({ ...option, required: false, high: ceilings[option.key] ?? option.high })),
    // What a sheet rolls needs no example to start from: a difficulty left at one would pass unnoticed.
    start: {},
    helping: roll?.helping,
    joins: trait.joins,
  };
}

/** The menu's groups, the likeliest first. @param {Rollable | undefined} character @returns {[string, Subject[]][]} */
export function useSubjects(character) {
  const [state, games] = [useCell(useTable().state), useGames()];
  const own = games.find((game) => game.key === state?.system);
  const added = /** @type {Game[]} */ (state?.games ?? []);
  const bare = (/** @type {Game[]} */ some) => some.flatMap((game) => game.rolls).map((roll) => ofRoll(roll, !!state));
  const traits = (/** @type {boolean} */ listed) =>
    character?.traits.filter((trait) => trait.listed === listed).map((trait) => ofTrait(character, trait, games)) ?? [];
  /** @type {[string, Subject[]][]} */
  const groups = [
    [character?.name ?? "", traits(true)],
    [state?.ruleset ?? "", bare(added)],
    [own?.title ?? "", bare(own ? [own] : [])],
    [_("{name}, untrained", { name: character?.name }), traits(false)],
    [
      own || added.length ? _("Other games") : _("Games"),
      bare(games.filter((game) => game !== own && !added.includes(game))),
    ],
  ];
  return groups.filter(([, subjects]) => subjects.length);
}
