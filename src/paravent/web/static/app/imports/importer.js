// Characters from pasted text or files, shown before they are saved. Saving is one line, and so one undo.

import { _, line, unbroken, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { Refusal } from "../core/server.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Form, FormProblem, Submit } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { FileButton, typed, VERBATIM } from "../ui/fields.js";
import { upload } from "../ui/files.js";
import { confirm, IconButton, Problem, toast } from "../ui/notices.js";
import { corrected, Found, Refused } from "./card.js";

/** @import {Upload} from "../core/types.d.ts" */
/** @import {Card, Changes, Reading} from "./types.d.ts" */

const TYPING = 0.3; // seconds
const PATIENCE = 30;
const MOST_OPEN = 3; // characters shown unfolded though nothing in them is in doubt

/** `onDone` gets the names that were saved. @param {{onDone?: (names: string[]) => void}} props */
export function Importer({ onDone }) {
  const table = useTable();
  const { gm, characters } = useTableState();
  const [text, setText] = useDraft("import:text", "");
  const [files, setFiles] = useDraft("import:files", /** @type {Upload[]} */ ([]));
  const [changes, setChanges] = useDraft("import:changes", /** @type {Record<string, Changes>} */ ({}));

  /** @param {Upload} file @param {AbortSignal} [signal] @returns {Promise<Card[]>} */
  const preview = (file, signal) => table.client.ui("/import", { body: file, signal, patience: PATIENCE });

  /** A file that is refused is shown beside the others. @param {Upload} file @param {AbortSignal} signal @returns {Promise<Reading>} */
  const reading = (file, signal) =>
    preview(file, signal).then(
      (cards) => ({ title: file.name, cards }),
      (problem) => {
        if (!(problem instanceof Refusal) || problem.passing) throw problem;
        return { title: file.name, cards: [], refusal: problem.message };
      },
    );

  const pasted = useRead(text.trim() ? text : null, async (signal) => reading(await upload(text), signal), TYPING);
  const picked = useRead(JSON.stringify(files), (signal) => Promise.all(files.map((file) => reading(file, signal))));
  const readings = [...(pasted.value ? [pasted.value] : []), ...(picked.value ?? [])];

  const keyOf = (/** @type {Reading} */ from, /** @type {Card} */ card) => `${from.title}/${card.name}`;
  const cards = readings.flatMap((from) => from.cards.map((card) => ({ card, key: keyOf(from, card) })));
  const chosen = cards.filter(({ card, key }) => card.data && !changes[key]?.skipped);
  const sheets = chosen.map(({ card, key }) => corrected(card, changes[key] ?? {}));
  const list = (/** @type {object} */ more = {}) => upload(JSON.stringify({ characters: sheets, ...more }));

  const keys = chosen.map(({ key }) => key);
  const present = characters.map(({ name, owner }) => [name, owner]);
  const check = useRead(
    sheets.length ? JSON.stringify([sheets, present]) : null,
    async (signal) => new Map((await preview(await list(), signal)).map((card, place) => [keys[place], card])),
    TYPING,
  );
  const settled = picked.current && (pasted.current || !text.trim());
  const refused = check.current && [...(check.value?.values() ?? [])].some((card) => card.refusal);

  function clear() {
    setText(undefined);
    setFiles(undefined);
    setChanges(undefined);
  }

  async function save() {
    const replaced = (await preview(await list())).filter((card) => card.replaces);
    const warnings = replaced.map((card) => card.replaces ?? "");
    const question = { title: _("Replace these sheets?"), text: notes(warnings, "warning"), yes: _("Replace") };
    if (replaced.length && !(await confirm(question))) return;
    const keeping = sheets.filter((_sheet, place) => changes[keys[place]]?.keeping).map(({ name }) => name);
    const file = await list({ replacing: replaced.map((card) => card.name), keeping });
    const result = await table.play(line(words.sheet, words.import), file);
    /** @type {string[]} */
    const names = result.characters.map((/** @type {{name: string}} */ one) => one.name);
    // A block that could not be read stays in the box, to be mended.
    const unread = pasted.value?.cards.filter((card) => !card.data) ?? [];
    const left = unread.map((card) => card.source.map((row) => row.pieces.join("")).join("\n")).join("\n\n");
    clear();
    setText(pasted.value?.refusal ? text : left || undefined);
    toast(html`<p role="status">${_("Imported: {names}.", { names: names.join(", ") })}</p>`);
    onDone?.(names);
  }

  /** A file picked again takes the place of its namesake. @param {File[]} more */
  async function add(more) {
    const results = await Promise.allSettled(more.map(upload));
    const added = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
    setFiles([...files.filter((file) => !added.some(({ name }) => name === file.name)), ...added]);
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  const section = (/** @type {Reading} */ from) => {
    const remove = () => setFiles(files.filter((file) => file.name !== from.title));
    const one = (/** @type {Card} */ card) => {
      const key = keyOf(from, card);
      if (!card.data) return html`<${Refused} card=${card} />`;
      const change = (/** @type {Changes} */ own) => setChanges({ ...changes, [key]: own });
      const checked = keys.includes(key) ? check.value?.get(key) : undefined;
      return html`<${Found} key=${key} card=${card} checked=${checked} changes=${changes[key] ?? {}} onChange=${change} gm=${gm} open=${cards.length <= MOST_OPEN} />`;
    };
    return html`
      <section key=${from.title} class="stack">
        ${from.title && html`<header><h3 class="grow">${from.title}</h3><${IconButton} icon="close" label=${_("Leave out {name}", { name: from.title })} onClick=${remove} /></header>`}
        ${from.refusal && html`<p class="problem">${unbroken(from.refusal)}</p>`}
        ${from.cards.map(one)}
      </section>`;
  };

  return html`
    <${Form} class="importer stack" act=${save}>
      <label>${_("Paste stat blocks or a sheet")}<textarea rows="5" value=${text} onInput=${typed(setText)} ...${VERBATIM} /></label>
      <${FileButton} multiple act=${add}>${_("Choose files")}<//>
      <${Problem} of=${pasted.problem ?? picked.problem ?? check.problem} />
      ${readings.map(section)}
      <footer class="stack" hidden=${!sheets.length}>
        <${FormProblem} />
        ${refused && html`<p class="problem">${_("Correct or untick the characters that are refused.")}</p>`}
        <${Submit} disabled=${!sheets.length || !settled || refused} meaning=${keys.join()}>
          ${sheets.length === 1 ? _("Import 1 character") : _("Import {n} characters", { n: sheets.length })}
        <//>
      </footer>
    <//>`;
}
