// A table's page: its seat, then its tabs.

import "./calls/card.js";
import { CallDialog } from "./calls/form.js";
import { CallPrompt } from "./calls/prompt.js";
import { useCell } from "./core/cell.js";
import { _ } from "./core/given.js";
import { html } from "./core/preact.js";
import { Table, useTable } from "./core/table.js";
import { Awaited, FIGHT } from "./fight/fight.js";
import { LAB } from "./lab/lab.js";
import { LogBanners, UndoLast } from "./log/elsewhere.js";
import { Play } from "./roller/roller.js";
import { Claims } from "./seats/claims.js";
import { enter, Outside } from "./seats/door.js";
import { SEATS } from "./seats/seats.js";
import { SHEETS } from "./sheets/panel.js";
import { PregenOffer } from "./sheets/pregens.js";
import { Screen } from "./ui/icons.js";
import { fragment, Main, show, tab } from "./ui/shell.js";

/** @type {import("./ui/shell.js").Tab[]} */
const TABS = [SHEETS, FIGHT, LAB, SEATS];

const welcome = html`<${Screen} /><p>${_("No dice yet. Every roll shows here, for the whole table.")}</p>`;

function Seated() {
  const refused = useCell(useTable().refused);
  if (refused) return html`<${Outside} why=${refused} />`;
  return html`<${Main} tabs=${TABS} play=${html`<${Play} welcome=${welcome} />`} banners=${html`<${LogBanners} /><${Claims} /><${CallPrompt} /><${CallDialog} /><${Awaited} /><${PregenOffer} />`} />`;
}

/** The browser lets go whenever the page is hidden. Only a secure page may ask, and it may be refused. */
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

const client = await enter(location.pathname.split("/").pop() ?? "");
if (client) {
  const table = new Table(client);
  await table.open();
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  // A GM who is still alone starts at the invitation.
  if (table.state.value?.gm && table.state.value.seats.length === 1 && !history.state?.tab) tab.set(SEATS.name);
  tab.set(fragment.get("tab") ?? tab.value);
  show(table, html`<${Seated} />`, html`<${UndoLast} />`);
}
