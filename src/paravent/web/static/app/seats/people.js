// The invitation and the seats: private links, removing a player, leaving.

import { Cell, useCell } from "../core/cell.js";
import { _, given } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { once, Refusal } from "../core/server.js";
import { useRead, useTable, useTableState } from "../core/table.js";
import { Ways } from "../host/doors.js";
import { doors } from "../host/host.js";
import { Action } from "../ui/actions.js";
import { LinkBox } from "../ui/links.js";
import { Dialog, IconButton, Problem, toast } from "../ui/notices.js";
import { keepSeat } from "./kept.js";

/** @import {Client} from "../core/server.js" */
/** @typedef {import("../core/types.d.ts").State["seats"][0]} Seat */
/** @typedef {{link: string, qr: string, token?: string, invite?: string}} Link */

/** @param {Client} client @param {string} path @param {object} body @returns {Promise<Link>} */
const post = ({ base, headers }, path, body) => once(`/api${base}${path}`, { body, headers });

const renewed = new Cell(/** @type {Link | null} */ (null));

/** @param {Client} client */
const renew = async (client) => renewed.set(await post(client, "/invitations", { renew: true }));

export function Invitation() {
  const { client } = useTable();
  const first = useRead("invitation", () => post(client, "/invitations", {}));
  const shown = useCell(renewed) ?? first.value;
  const hosting = useCell(doors) !== null;
  const ask = {
    title: _("Renew the invitation"),
    text: _("Earlier invitations will stop working. Those who are seated stay."),
    yes: _("Renew"),
  };
  return html`
    <div id="invitation" class="stack">
      <h2>${_("Invite the players")}</h2>
      ${given.private && !hosting && html`<p class="warning">${_("Phones cannot reach this server yet. Open paravent again, or the host’s link in its window: this tab will then offer to let them in.")}</p>`}
      ${shown && (hosting ? html`<${Ways} path=${`/t/${client.id}#invite=${shown.invite}`} />` : html`<${LinkBox} ...${shown} label=${_("Invitation link")} />`)}
      ${!shown && html`<${Problem} of=${first.problem} />`}
      <${Action} id="renew" ask=${ask} act=${() => renew(client)}>${_("Renew the invitation")}<//>
    </div>`;
}

const SAME_LINK = 15 * 60_000; // ms for which a seat's dialog, opened again, shows the link that was just scanned

/** By seat. @type {Map<number, Link & {at: number}>} */
const handedOut = new Map();

/** @param {{seat: Seat, title: string, onClose: () => void}} props */
function PrivateLink({ seat, title, onClose }) {
  const { client } = useTable();
  const path = `/seats/${seat.number}/tokens`;
  const { value: shown, problem } = useRead(path, async () => {
    const last = handedOut.get(seat.number);
    if (last && Date.now() - last.at < SAME_LINK) return last;
    const link = await post(client, path, {});
    handedOut.set(seat.number, { ...link, at: Date.now() });
    return link;
  });
  async function signOut() {
    await post(client, path, { renew: true, keep: shown?.token });
    handedOut.delete(seat.number); // if that link is the one that leaked, a second sign-out ends it
    onClose();
    toast(html`<p role="status">${_("The other devices are signed out.")}</p>`);
  }
  const ask = {
    title: _("Sign out the seat's other devices"),
    text: _(
      "This device stays, and so does any that opens the link just shown. All the others lose the seat of {name}.",
      seat,
    ),
    yes: _("Sign them out"),
  };
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <div class="stack">
        <p class="warning">${_("Whoever opens this link plays as {name}. Show it to nobody else.", seat)}</p>
        ${shown ? html`<${LinkBox} ...${shown} label=${_("Private link")} />` : html`<${Problem} of=${problem} />`}
        ${shown && html`<${Action} ask=${ask} act=${signOut}>${ask.title}<//>`}
      </div>
    <//>`;
}

/** @param {Client} client @param {Seat} seat */
async function unseat({ base, headers }, seat) {
  try {
    await once(`/api${base}/seats/${seat.number}`, { method: "DELETE", headers });
  } catch (problem) {
    // It is gone already, as when the first answer was lost.
    if (!(problem instanceof Refusal && [401, 404].includes(problem.status))) throw problem;
  }
}

/** @param {{seat: Seat, onClose: () => void}} props */
function Removal({ seat, onClose }) {
  const table = useTable();
  const remove = (/** @type {boolean} */ renewing) => async () => {
    if (renewing) await renew(table.client); // first, so that the door is never left open behind them
    await unseat(table.client, seat);
    await table.refresh();
  };
  return html`
    <${Dialog} title=${_("Remove {name}", seat)} onClose=${onClose}>
      <div class="stack">
        <p>${_("Their characters stay. Unless you renew the invitation, {name} can come back by it.", seat)}</p>
        <${Action} class="primary" act=${remove(true)}>${_("Remove, and renew the invitation")}<//>
        <${Action} act=${remove(false)}>${_("Remove only")}<//>
      </div>
    <//>`;
}

/** @param {{seat: Seat}} props */
function Row({ seat }) {
  const [{ client }, { gm, seat: mine }] = [useTable(), useTableState()];
  const [open, setOpen] = useState("");
  const own = seat.number === mine;
  const title = own ? _("Your seat, on another device") : _("The seat of {name}", seat);
  const leaving = {
    title: _("Leave this table?"),
    text: _("Your characters stay with the GM."),
    yes: _("Leave the table"),
  };
  async function leave() {
    await unseat(client, seat);
    keepSeat(client.id, undefined);
  }
  return html`
    <li>
      <span class="grow">
        <strong>${seat.name}</strong>
        ${seat.gm && seat.name !== _("GM") && html`<span class="badge">${_("GM")}</span>`}
        ${own && html`<span class="badge">${_("you")}</span>`}
      </span>
      ${(own || (gm && !seat.gm)) && html`<${IconButton} icon="link" label=${title} onClick=${() => setOpen("link")} />`}
      ${own && !gm && html`<${Action} icon="close" label=${leaving.yes} ask=${leaving} act=${leave} />`}
      ${gm && !own && html`<${IconButton} icon="close" label=${_("Remove {name}", seat)} onClick=${() => setOpen("removal")} />`}
      ${open === "link" && html`<${PrivateLink} seat=${seat} title=${title} onClose=${() => setOpen("")} />`}
      ${open === "removal" && html`<${Removal} seat=${seat} onClose=${() => setOpen("")} />`}
    </li>`;
}

export function People() {
  const [{ seats, gm }, hosting] = [useTableState(), useCell(doors) !== null];
  return html`
    <h2>${_("At the table")}</h2>
    <ul id="seated" class="list">${seats.map((seat) => html`<${Row} key=${seat.number} seat=${seat} />`)}</ul>
    ${gm && !hosting && html`<p class="note">${_("A browser may forget its seat after a week unused. You can let a player back in, but nobody can do it for you: save your own link, from the button beside your name.")}</p>`}`;
}
