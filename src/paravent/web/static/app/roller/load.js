// How another panel puts a character's trait in the roller.

import { Cell } from "../core/cell.js";
import { tab } from "../ui/shell.js";

/** The last trait that was tapped. `line` is the trait's own, as its sheet gives it. */
export const loaded = new Cell(/** @type {{name: string, line: string} | null} */ (null));

/** Show the roller, ready to roll this trait. @param {string} name the character's @param {string} line */
export function loadTrait(name, line) {
  tab.set("play");
  loaded.set({ name, line });
}
