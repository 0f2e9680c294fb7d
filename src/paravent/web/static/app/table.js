// A table's page: its seat, then its tabs.

import { useCell } from "./core/cell.js";
import { _ } from "./core/given.js";
import { html } from "./core/preact.js";
import { Client } from "./core/server.js";
import { Table, useTable } from "./core/table.js";
import { Screen } from "./ui/icons.js";
import { fragment, Main, show } from "./ui/shell.js";

/** @type {import("./ui/shell.js").Tab[]} */
const TABS = [{ name: "lab", icon: "lab", label: _("Lab"), Panel: () => null }];

function Seated() {
  const refused = useCell(useTable().refused);
  if (refused) return html`<div id="outside" class="door stack"><${Screen} /><h2 role="alert">${refused}</h2></div>`;
  return html`<${Main} tabs=${TABS} play=${null} />`;
}

const id = location.pathname.split("/").pop();
const token = fragment.get("token") ?? sessionStorage.getItem("token") ?? "";
sessionStorage.setItem("token", token);
const table = new Table(new Client(id, token));
await table.open();
show(table, html`<${Seated} />`);
