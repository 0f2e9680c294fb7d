// A character in a file, as `table/views/imports.py` sends it, and what the reader changes in it.

export type Data = { [key: string]: unknown };

/** With no text it is a heading, and with no path it cannot be corrected. */
export interface Value {
  label: string;
  depth: number;
  text?: string;
  path?: string[] | null;
  wide?: boolean;
}

export interface Card {
  /** The present wounds and counters of the sheet that it replaces, if it would change them. */
  keepable: string;
  name: string;
  refusal: string;
  replaces: string | null;
  free: string | null;
  data: Data | null;
  npc: boolean;
  values: Value[];
  notes: string;
  source: { pieces: string[]; warnings: string[] }[];
  warnings: string[];
}

export interface Changes {
  /** The present wounds and counters stay. */
  keeping?: boolean;
  skipped?: boolean;
  name?: string;
  npc?: boolean;
  /** By the JSON of their path. */
  values?: Record<string, string>;
}

/** One file, or the pasted text. */
export interface Reading {
  title: string;
  cards: Card[];
  refusal?: string;
}
