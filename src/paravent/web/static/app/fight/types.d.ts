// The fight, as `table/views/fights.py` gives it to one seat.

import type { Option } from "../core/types.d.ts";

export interface Move {
  kind: string;
  label: string;
  line: string;
  target: string | null;
  chance: number | null;
  /** The line whose odds are this move's. */
  odds?: string;
  weapon?: string;
  /** What an answer to an attack costs or brings. */
  help?: string;
  /** Of a declaration: its actions, then its reactions. */
  parts?: string[];
  rare?: boolean;
  /** What goes before and after the list of those whom a blast catches. */
  blast?: { zones: number; word: string; before: string; after: string };
  /** Which of the fight's `options` it takes. */
  options?: string;
  /** It ends something early, so it asks this first. */
  warning?: string;
}

/** A fighter, or copies that move together. */
export type Hand = {
  key: string;
  name: string;
  fighters: string[];
  own: boolean;
  due: boolean;
  notes: string[];
  moves: Move[];
};

export interface Standing {
  name: string;
  answers: { label: string; line: string; chosen: boolean }[];
}

export interface Tracked {
  fight: {
    system: string;
    title: string;
    sides: string[][];
    order: string[];
    notes: string[];
    awaited: { what: string; fighters: string[]; seats: number[]; text: string };
  };
  fighters: Record<string, { summary: string; tone: string; gauge?: [number, number]; out: boolean; side: number }>;
  /** It changes with each segment and round. */
  moment: string;
  round: number;
  hands: Hand[];
  /** The GM's own. */
  moves: (Move & { due: boolean })[];
  standing: Standing[];
  options: Record<string, Option[]>;
  copies: string[];
  ratings: Record<string, number>;
}

/** What the reader has picked or typed for one hand's moves. */
export interface Extras {
  target?: string;
  weapon?: string;
  reactions?: string[];
  dice?: string;
  options?: Record<string, string>;
  zones?: Record<string, string>;
}
