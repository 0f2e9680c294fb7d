// A table's page: its seat, then its tabs.

import { useCell } from "./core/cell.js";
import { _ } from "./core/given.js";
import { html } from "./core/preact.js";
import { Table, useTable } from "./core/table.js";
import { FIGHT } from "./fight/fight.js";
import { LAB } from "./lab/lab.js";
import { LogBanners, UndoLast } from "./log/elsewhere.js";
import { Play } from "./roller/roller.js";
import { enter, Outside } from "./seats/door.js";
import { SHEETS } from "./sheets/panel.js";
import { Screen } from "./ui/icons.js";
import { Main, show } from "./ui/shell.js";

/** @type {import("./ui/shell.js").Tab[]} */
const TABS = [SHEETS, FIGHT, LAB];

const welcome = html`<${Screen} /><p>${_("No dice yet. Every roll shows here, for the whole table.")}</p>`;

function Seated() {
  const refused = useCell(useTable().refused);
  if (refused) return html`<${Outside} why=${refused} />`;
  return html`<${Main} tabs=${TABS} play=${html`<${Play} welcome=${welcome} />`} banners=${html`<${LogBanners} />`} />`;
}

const client = await enter(location.pathname.split("/").pop() ?? "");
if (client) {
  const table = new Table(client);
  await table.open();
  show(table, html`<${Seated} />`, html`<${UndoLast} />`);
}
