// The home page: rolls and the lab with no table, and the way to a table.

import { _ } from "./core/given.js";
import { html } from "./core/preact.js";
import { Client } from "./core/server.js";
import { Table } from "./core/table.js";
import { SampleTable, START } from "./home/start.js";
import { doors, recognised } from "./host/host.js";
import { LAB } from "./lab/lab.js";
import { Play } from "./roller/roller.js";
import { keptSeats } from "./seats/kept.js";
import { Screen } from "./ui/icons.js";
import { Main, show, tab } from "./ui/shell.js";

/** @type {import("./ui/shell.js").Tab[]} */
const TABS = [START, LAB];

const welcome = html`
  <${Screen} />
  <h2>${_("The dice, the verdict and the odds, on everyone's phone.")}</h2>
  <p>${_("Roll here, or gather your group.")}</p>
  <p class="buttons pair">
    <button type="button" class="primary narrow" onClick=${() => tab.set("start")}>${_("Start a table")}</button>
    <${SampleTable} />
  </p>`;

await recognised;
// Someone who comes back is looking for their table.
if ((doors.value || Object.keys(keptSeats.value ?? {}).length) && !history.state?.tab) tab.set(START.name);
show(new Table(new Client()), html`<${Main} tabs=${TABS} play=${html`<${Play} welcome=${welcome} />`} />`);
