// A sheet's data as the editor's boxes hold it, and back. Unlike data, boxes may be nameless, empty or repeated.

import { _ } from "../core/given.js";
import { newKey } from "../core/server.js";

/** @import {Branch, Choice, Data, Datum, Fault, Field, Group, Held, Layout, Row} from "./types.d.ts" */

/** What two spellings of a name have in common. @param {string} name */
export const bare = (name) =>
  name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();

/** @param {Datum} data @param {string[]} path @returns {Datum} */
export const at = (data, path) =>
  path.reduce((part, key) => (part && Object.hasOwn(Object(part), key) ? Object(part)[key] : undefined), data);

/** @param {Layout} layout @returns {Group} */
export const rootOf = ({ fields }) => ({ type: "group", key: "", label: "", fields, each: null, under: null });

/** The shape of a group's rows. @param {Group} group */
export const rowField = (group) => (group.under && group.each?.type === "group" ? group.each.each : group.each);

/** @param {Field} field @param {Datum} [data] @param {Datum} [given] the ruleset's part of it @returns {Held} */
export function heldOf(field, data, given) {
  if (field.type === "switch") return data === true;
  if (field.type !== "group") return [data ?? ""].flat().join("\n");
  const inner = rowField(field);
  const keys = (/** @type {Datum} */ part) => Object.keys(part ?? {});
  const paths = keys(data)
    .filter((key) => !field.fields.some((own) => own.key === key))
    .flatMap((key) => (field.under ? keys(at(data, [key])).map((name) => [key, name]) : [[key]]));
  const row = (/** @type {Field} */ shape, /** @type {string[]} */ path) => ({
    id: newKey(),
    name: path[path.length - 1],
    head: field.under ? path[0] : undefined,
    held: heldOf(shape, at(data, path)),
    given: shape.type !== "group" && at(given, path) !== undefined,
  });
  const own = field.fields.map((one) => [one.key, heldOf(one, at(data, [one.key]), at(given, [one.key]))]);
  return { fields: Object.fromEntries(own), rows: inner ? paths.map((path) => row(inner, path)) : [] };
}

/** @param {Layout} layout @param {Data} data */
export function treeOf(layout, data) {
  const tree = /** @type {Branch} */ (heldOf(rootOf(layout), data, layout.given));
  for (const group of layout.fields) {
    if (group.type !== "group" || !group.under) continue;
    const above = section(tree, group.under).rows;
    for (const row of section(tree, group.key).rows) {
      const listed = above.find(({ name }) => name === row.head);
      if (listed) row.head = listed.id;
      else row.brought = row.head;
    }
  }
  return tree;
}

/** @param {Branch} tree @param {string} key */
const section = (tree, key) => /** @type {Branch} */ (tree.fields[key]);

/** @param {Held} held @returns {boolean} */
const isBlank = (held) =>
  typeof held === "object" ? Object.values(held.fields).every(isBlank) : !held || !String(held).trim();

/** A form's boxes, read with its layout. */
export class Reading {
  /** @param {Layout} layout @param {Branch} tree */
  constructor(layout, tree) {
    this.layout = layout;
    this.tree = tree;
  }

  /** What a group's rows may be filed under, each with the text of its box. @param {Group} group @returns {(Choice & {name: string, text: string})[]} */
  heads({ key, under }) {
    const above = this.layout.fields.find(({ key }) => key === under);
    if (above?.type !== "group") return [];
    const { fields, rows } = section(this.tree, above.key);
    const named = rows.filter(({ name }) => name.trim());
    const unlisted = this.layout.usual.filter(
      (usual) => usual.section === under && !named.some(({ name }) => this.usual(above, name) === usual),
    );
    const heads = [
      ...above.fields.map(({ key, label }) => ({ value: key, name: key, label, text: String(fields[key]) })),
      ...named.map(({ id, name, held }) => ({ value: id, name: name.trim(), label: name, text: String(held) })),
      ...unlisted.map(({ name }) => ({ value: name, name, label: name, text: "" })),
    ];
    // The sheet may have come with another spelling of a head, or one that the form does not list.
    const brought = new Set(section(this.tree, key).rows.flatMap((row) => row.brought ?? []));
    const others = [...brought].filter((name) => !heads.some((head) => head.name === name));
    return [...heads, ...others.map((name) => ({ value: name, name, label: name, text: "" }))];
  }

  /** @param {Group} group @param {string} name */
  usual(group, name) {
    const typed = bare(name);
    return this.layout.usual.find((usual) => usual.section === group.key && usual.spellings.includes(typed));
  }

  /** @param {Group} group @param {Row} row */
  head(group, row) {
    const wanted = (row.loose && this.usual(group, row.name)?.head) || row.head;
    const heads = this.heads(group);
    return heads.find(({ value, name }) => value === wanted || name === wanted);
  }

  /** A row's place in its group's data. @param {Group} group @param {Row} row */
  place = (group, row) => [...(group.under ? [this.head(group, row)?.name ?? ""] : []), row.name.trim()];

  /** @param {Field} field @param {Held} held @returns {Datum} */
  data(field = rootOf(this.layout), held = /** @type {Held} */ (this.tree)) {
    if (typeof held === "boolean") return held || null;
    if (typeof held === "string")
      return "many" in field && field.many ? held.split("\n").filter((item) => item.trim()) : held;
    const group = /** @type {Group} */ (field);
    /** @type {Data} */
    const data = Object.create(null); // a row may have any name
    for (const own of group.fields) data[own.key] = this.data(own, held.fields[own.key] ?? heldOf(own));
    for (const row of held.rows) {
      const [first, second] = this.place(group, row);
      if (!first || second === "") continue;
      const value = this.data(/** @type {Field} */ (rowField(group)), row.held);
      data[first] = second ? { .../** @type {Data} */ (data[first]), [second]: value } : value;
    }
    return data;
  }

  /** What `data` would lose with no word said. @param {Data} base what the form opened with @returns {Fault[]} */
  losses(base) {
    const nameless = isBlank(this.tree.fields.name) ? [{ path: ["name"], problem: _("A name is needed.") }] : [];
    return [
      ...nameless,
      ...this.layout.fields.flatMap((group) => (group.type === "group" ? this.#losses(group, base) : [])),
    ];
  }

  /** @param {Group} group @param {Data} base @returns {Fault[]} */
  #losses(group, base) {
    const { fields, rows } = section(this.tree, group.key);
    const unfilled = (/** @type {string} */ name, /** @type {Held} */ held) =>
      isBlank(held) && !this.layout.formulas.includes(name);
    const emptied = group.fields
      .filter(({ key }) => group.rolled && at(base, [group.key, key]) !== undefined && unfilled(key, fields[key]))
      .map(({ key, label }) => ({ path: [group.key, key], problem: _("“{name}” has no value.", { name: label }) }));
    const places = rows.map((row) => bare(this.place(group, row).join("\n/")));
    const problemOf = (/** @type {Row} */ row, /** @type {number} */ index) => {
      const name = row.name.trim();
      if (!name) return isBlank(row.held) ? "" : _("A name is needed.");
      if (group.under && !this.head(group, row)) return _("Choose what “{name}” goes under.", { name });
      const own = group.fields.some(({ key }) => key === name);
      if (own || places.indexOf(places[index]) < index) return _("“{name}” is there twice.", { name });
      return unfilled(name, row.held) ? _("“{name}” has no value.", { name }) : "";
    };
    const faults = rows.map((row, index) => ({ path: [], row: row.id, problem: problemOf(row, index) }));
    return [...emptied, ...faults.filter(({ problem }) => problem)];
  }
}
