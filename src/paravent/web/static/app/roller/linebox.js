// A box to type lines in, with completion and history.

import { keep, recall } from "../core/cell.js";
import { _, words } from "../core/given.js";
import { html, useId, useLayoutEffect, useRef } from "../core/preact.js";
import { useRead, useTable } from "../core/table.js";
import { typed, VERBATIM } from "../ui/fields.js";

/** @import {Client} from "../core/server.js" */

const REMEMBERED = 50;
const OFFERED = 12;

/** @param {Client} client @returns {string[]} */
const pastOf = (client) => recall(`history${client.base}`, []);

/** @param {Client} client @param {string} line */
export const remember = (client, line) =>
  keep(`history${client.base}`, [line, ...pastOf(client).filter((other) => other !== line)].slice(0, REMEMBERED));

/** @param {{value: string, onChange: (value: string) => void, focused: boolean}} props */
export function LineBox({ value, onChange, focused }) {
  const { client } = useTable();
  const [id, past] = [useId(), pastOf(client)];
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const back = useRef({ place: -1, draft: "" }).current; // in the history, and what was being typed before going there
  useLayoutEffect(() => void (focused && input.current?.focus()), [focused]);
  const recalling = !value && past.length > 0;
  const read = useRead(
    recalling ? null : value,
    (signal) => client.ui("/completions", { body: { line: value }, signal }),
    0.08,
  );
  /** @type {string[]} */
  const lines = read.value ?? [];

  const put = (/** @type {string} */ line) => {
    onChange(line);
    input.current?.focus();
  };
  // Pressing a chip must not take the focus, or a phone would fold its keyboard.
  const chip = (/** @type {string | undefined} */ text, /** @type {string} */ line) =>
    html`<button type="button" onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()} onClick=${() => put(line)}>${text}</button>`;
  const chips = recalling
    ? past.slice(0, OFFERED).map((line) => chip(line, line))
    : lines.map((line) => chip(line.match(/"[^"]*"$|[^ +,]*$/)?.[0], `${line} `));

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) {
      event.preventDefault();
      if (past[back.place] !== value) Object.assign(back, { place: -1, draft: value });
      back.place = Math.max(-1, Math.min(past.length - 1, back.place + by));
      put(past[back.place] ?? back.draft);
    }
    // Tab is taken only in the middle of a word, so that it can still leave the box.
    if (event.key === "Tab" && !event.shiftKey && read.current && /\S$/.test(value) && lines.length) {
      event.preventDefault();
      put(`${lines[0]} `);
    }
  }

  return html`
    <div class="linebox">
      <div class="chips" role="group" aria-label=${_("Suggestions")}>${chips}</div>
      <input ref=${input} class="line" aria-label=${_("Line")} aria-describedby=${id} placeholder=${`2d6+1 · ${words.help}`}
        enterkeyhint="go" value=${value} onInput=${typed(onChange)} onKeyDown=${pressed} ...${VERBATIM} />
      <small id=${id} class="unseen">${_("Tab completes a word. The up arrow brings back earlier lines.")}</small>
    </div>`;
}
