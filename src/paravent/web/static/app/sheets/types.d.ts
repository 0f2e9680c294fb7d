// What the server says of sheets, and what the editor holds.

export type Data = { [key: string]: Datum };
export type Datum = string | number | boolean | null | undefined | string[] | Data;

export interface Choice {
  value: string;
  label: string;
}

export interface Trait {
  name: string;
  label: string;
  section: string;
  parent: string | null;
  value: number | string | null;
  listed: boolean;
  pool: string | null;
  line: string | null;
}

export interface Points {
  label: string;
  left: string;
  excess: string | null;
}

export interface Sheet {
  inventory: string[] | null;
  /** Null for a player. */
  gmNotes: string | null;
  name: string;
  word: string;
  title: string;
  system: string;
  data: Data;
  traits: Trait[];
  sections: Record<string, string>;
  counters: { key: string; label: string; value: number; more: string; less: string }[];
  state: string | null;
  states: Choice[];
  details: { label: string; text: string }[];
  notes: string;
  footnote: string;
  /** Creation rules still bear on it. */
  creating: boolean;
  /** The line that ends that. */
  finish: string;
  points: Points[];
  warnings: string[];
}

export interface Value {
  type: "text" | "prose" | "number" | "switch" | "choice";
  key: string;
  label: string;
  help?: string;
  many: boolean;
  example?: string;
  names_trait: boolean;
  choices?: Choice[];
  low?: number;
  high?: number;
  /** The first step of a box that holds a dice code. */
  first?: string | null;
}

export interface Group {
  type: "group";
  key: string;
  label: string;
  help?: string;
  fields: Field[];
  each: Field | null;
  /** The section whose names its rows are filed under. */
  under: string | null;
  rolled?: boolean;
}

export type Field = Value | Group;

/** A name that the game knows, and where it goes. */
export interface Usual {
  name: string;
  spellings: string[];
  section: string;
  head: string;
}

export interface Layout {
  system: string;
  title: string;
  fields: Field[];
  data: Data;
  /** The ruleset's part of a sheet, and the names that its formulas fill. */
  given: Data;
  formulas: string[];
  usual: Usual[];
}

/** What the server makes of a form. */
export interface Checked {
  error?: { message: string; path?: string[]; problem?: string };
  creating?: boolean;
  points?: Points[];
  warnings?: string[];
  derived?: Record<string, number>;
  traits?: string[];
  /** What saving would overwrite. */
  questions?: string[];
}

/** What a group's boxes hold, as typed. */
export interface Branch {
  fields: Record<string, Held>;
  rows: Row[];
}

export type Held = string | boolean | Branch;

/** One of the things that people name themselves: a skill, a weapon, a counter. */
export interface Row {
  id: string;
  name: string;
  held: Held;
  /** What it is filed under: a name, or another row's id, so that it follows that row's renaming. */
  head?: string;
  /** The head that it came with, if that is no row. */
  brought?: string;
  /** Nobody chose its head, so a name that the game knows may. */
  loose?: boolean;
  /** The ruleset names it, and only its value can change. */
  given?: boolean;
}

export interface Draft {
  system: string;
  /** The character being changed, if it is not a new one. */
  of?: { name: string; word: string };
  base: Data;
  tree: Branch;
}

export interface Fault {
  path: string[];
  problem: string;
  /** The row that it is about, where a path cannot tell. */
  row?: string;
}
