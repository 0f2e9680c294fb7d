// The Secret switch, which stays on until it is turned off.

import { given, words } from "../core/given.js";
import { useDraft } from "../core/table.js";

/** @type {string[]} */
const NOT_ROLLS = given.notRolls;

/** @param {string} line */
const opening = (line) =>
  line
    .replace(/^[\s!]+/, "")
    .split(/\s/)[0]
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase();

/** `hidden(line)` is the line to play: a roll is made secret, and a command like `help` is left alone. */
export function useSecret() {
  const [secret, setSecret] = useDraft("secret", false);
  const hidden = (/** @type {string} */ line) =>
    secret && !NOT_ROLLS.includes(opening(line)) ? `${words.secret} ${line.replace(/^[\s!]+/, "")}` : line;
  return { secret, setSecret, hidden };
}
