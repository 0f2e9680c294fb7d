// What the server sends. A panel declares its own keys of a result or of the state in its own folder.
// biome-ignore-all lint/suspicious/noExplicitAny: those keys are typed where they are read

export type Die = [face: number | string, sides: number, look: string, colour: string];

export interface Display {
  title: string;
  rows: { label: string; heaps: { dice: Die[]; note: string }[]; note: string }[];
  body: string;
  verdict: string;
  tone: "" | "good" | "mixed" | "bad";
  notes: string[];
}

export interface Chart {
  kind: string;
  title: string;
  x: string;
  y: string;
  unit: string;
  xs: (number | string)[];
  series: { name: string; values: (number | null)[] }[];
}

/** The answer to a line. Its other keys depend on the line. */
export interface Result {
  text: string;
  display: Display;
  id?: number;
  figure?: { charts: Chart[] };
  file?: { name: string; media: string; content: string };
  [key: string]: any;
}

export interface Entry extends Result {
  id: number;
  seat: number;
  who: string | null;
  at: string;
  kind: string;
}

export interface Upload {
  name: string;
  base64: string;
}

/** One declared option of a roll, a fight or the table. */
export interface Option {
  key: string;
  word: string;
  type: string;
  help: string;
  default: any;
  choices: { value: string; label: string; title?: string }[];
  /** A new table is asked for it outright. */
  chief?: boolean;
  low?: number;
  high?: number;
  first?: string;
  signed?: boolean;
  placeholder?: string;
  /** Another option, and those of its values that turn this switch on unless it is given. */
  onWith?: [string, string[]] | null;
  origin?: string;
  house?: boolean;
  required?: boolean;
  subject?: boolean;
  setting?: boolean;
  common?: boolean;
}

export interface Character {
  name: string;
  word: string;
  system: string;
  owner: string | null;
  yours: boolean;
  [key: string]: any;
}

export interface State {
  /** Those that its ruleset adds. */
  games: (import("../roller/subjects.js").Game & { sheets: boolean })[];
  id: string;
  name: string;
  system: string | null;
  last: number;
  seat: number;
  gm: boolean;
  seats: { number: number; name: string; gm: boolean }[];
  defaults: Record<string, string>;
  characters: Character[];
  [key: string]: any;
}
