// The table's own tab: the invitation, who sits here, the rules in force, and the log to keep.

import { _, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useTableState } from "../core/table.js";
import { Sessions } from "../log/story.js";
import { Action } from "../ui/actions.js";
import { Invitation, People } from "./people.js";
import { Rules } from "./rules.js";

/** @param {{id: string, note: string, audience?: string, ask?: import("../ui/notices.js").Question}} props */
const Exports = ({ id, note, audience = "", ask }) => html`
  <div id=${id} class="exports" role="group" aria-labelledby=${`${id}-note`}>
    <p id=${`${id}-note`} class="note">${note}</p>
    <p class="buttons">
      <${Action} line=${`${words.log} ${words.export} ${audience} markdown`} ask=${ask}>${_("As text (Markdown)")}<//>
      <${Action} line=${`${words.log} ${words.export} ${audience} csv`} ask=${ask}>${_("For a spreadsheet (CSV)")}<//>
    </p>
  </div>`;

function Panel() {
  const { gm } = useTableState();
  const ask = {
    title: _("Download the secrets too?"),
    text: _("This file holds every secret roll and note that you may see. Whoever gets it can read them."),
    yes: _("Download with secrets"),
  };
  return html`
    ${gm && html`<${Invitation} />`}
    <${People} />
    <${Sessions} ask=${ask} />
    <${Rules} />
    <h2>${_("Keep the log")}</h2>
    <${Exports} id="players-copy" audience="public" note=${_("The players’ copy: only what everyone saw.")} />
    <${Exports} id="own-copy" ask=${ask} note=${_("Your own copy, with the secret rolls.")} />`;
}

/** @type {import("../ui/shell.js").Tab} */
export const SEATS = { name: "seats", icon: "screen", label: _("Table"), Panel };
