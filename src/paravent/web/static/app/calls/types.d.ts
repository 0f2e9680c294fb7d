import type { Option } from "../core/types.d.ts";
import type { Rollable } from "../roller/subjects.js";

export interface Row {
  name: string;
  trait: string;
  waiting: boolean;
  entry: number | null;
  said: string;
  tone: string;
  stake: string | null;
}

/** An answer that this seat may give. */
export interface Due {
  place: number;
  name: string;
  line: string;
  own: boolean;
  ready: boolean;
}

/** An entry's `call`. The table's state adds `due` and `end`. */
export interface Call {
  id: number;
  title: string;
  hidden: boolean;
  yes: string | null;
  no: string | null;
  waiting: string[];
  asked: Row[];
  due?: Due[];
  end?: string | null;
}

export interface Answering {
  line: string;
  called: string;
  fixed: string[];
  character: Rollable | null;
  rolls: string[];
}

export interface Calling {
  people: { name: string; word: string; npc: boolean }[];
  asked: { name: string; trait: string | null; line: string | null }[];
  traits: { name: string; word: string; listed: boolean; chief: boolean }[];
  words: Record<string, string>;
  stake: number;
  difficulty: Option | null;
  levels: { value: string; name: string }[];
  options: Option[];
}
