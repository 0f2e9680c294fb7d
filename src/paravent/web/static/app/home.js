// The home page: rolls and the lab with no table, and the way to a table.

import { html } from "./core/preact.js";
import { Client } from "./core/server.js";
import { Table } from "./core/table.js";
import { LAB } from "./lab/lab.js";
import { Main, show } from "./ui/shell.js";

/** @type {import("./ui/shell.js").Tab[]} */
const TABS = [LAB];

show(new Table(new Client()), html`<${Main} tabs=${TABS} play=${null} />`);
