// The Sheets tab: the editor while a draft is kept, or the import, or else the sheet that is open, or else the list.

import { _ } from "../core/given.js";
import { html, useLayoutEffect, useRef } from "../core/preact.js";
import { useDraft, useRead, useTable, useTableState } from "../core/table.js";
import { Importer } from "../imports/importer.js";
import { IconButton, Problem } from "../ui/notices.js";
import { Editor, startDraft } from "./editor.js";
import { List } from "./list.js";
import { SheetView } from "./sheet.js";

/** @import {Draft, Sheet} from "./types.d.ts" */

function Sheets() {
  const [{ client }, { characters, speaker, gm, seat }] = [useTable(), useTableState()];
  const [draft, setDraft] = useDraft(`editor:${seat}`, /** @type {Draft | null} */ (null));
  const [importing, setImporting] = useDraft(`importing:${seat}`, false);
  // Until a player picks, their own sheet is open, and so is the first that the GM hands them.
  const [picked, pick] = useDraft(
    `sheet:${seat}`,
    /** @type {{name: string | null, speaker: string | null} | null} */ (null),
  );
  const own = gm ? null : speaker;
  const opened = picked && (picked.name || picked.speaker || !own) ? picked.name : own;
  const character = characters.find(({ name, yours }) => yours && name === opened);
  const { value, problem } = useRead(
    character ? `${character.name} ${character.stamp}` : null,
    (signal) => /** @type {Promise<Sheet>} */ (client.ui("/sheet", { body: { name: opened }, signal })),
  );
  // A lost answer leaves the last sheet in view.
  const known = useRef(value);
  known.current = value ?? known.current;
  const sheet = known.current?.name === opened ? known.current : undefined;

  // The reader's own move replaces what had the focus. Another seat's move never takes it.
  const moved = useRef(false);
  useLayoutEffect(() => {
    if (!moved.current) return;
    moved.current = false;
    const panel = document.getElementById("sheets");
    panel?.scrollTo(0, 0);
    panel?.focus();
  });

  /** @param {string | null} name */
  function open(name) {
    moved.current = true;
    pick({ name, speaker });
    setDraft(undefined);
    setImporting(undefined);
  }

  function bring() {
    moved.current = true;
    setImporting(true);
  }

  /** @param {string} system @param {Sheet} [of] */
  async function edit(system, of) {
    const started = await startDraft(client, system, of);
    moved.current = true;
    setDraft(started);
  }

  if (draft) return html`<${Editor} draft=${draft} onChange=${setDraft} onDone=${(name = opened) => open(name)} />`;
  if (importing)
    return html`
      <div class="sheet stack">
        <header>
          <${IconButton} icon="back" label=${_("All the characters")} onClick=${() => open(null)} />
          <h2>${_("Import characters")}</h2>
        </header>
        <${Importer} onDone=${(/** @type {string[]} */ names) => open(names.length === 1 ? names[0] : null)} />
      </div>`;
  if (!character) return html`<${List} onOpen=${open} onNew=${edit} onImport=${bring} />`;
  if (sheet)
    return html`<${SheetView} key=${opened} sheet=${sheet} character=${character} onBack=${() => open(null)} onEdit=${() => edit(sheet.system, sheet)} />`;
  const back = html`<button type="button" onClick=${() => open(null)}>${_("All the characters")}</button>`;
  return problem && html`<div class="stack"><${Problem} of=${problem} />${back}</div>`;
}

/** @type {import("../ui/shell.js").Tab} */
export const SHEETS = { name: "sheets", icon: "sheet", label: _("Sheets"), Panel: Sheets };
