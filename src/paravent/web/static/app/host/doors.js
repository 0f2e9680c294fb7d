// The host's way to invite: players in this room, or far away.

import { useCell } from "../core/cell.js";
import { _ } from "../core/given.js";
import { html, useEffect, useState } from "../core/preact.js";
import { once, request } from "../core/server.js";
import { useDraft, useRead } from "../core/table.js";
import { Action, useAction } from "../ui/actions.js";
import { LinkBox } from "../ui/links.js";
import { Problem } from "../ui/notices.js";
import { doors, lookAtDoors } from "./host.js";

/** @import {Doors} from "./host.js" */

const WATCHING = 5_000; // ms between looks, since a tunnel may end by itself

/** @param {"PUT" | "DELETE"} method @param {"room" | "tunnel"} door */
const move = async (method, door) => doors.set(await once(`/host/${door}`, { method, patience: 60 }));

/** @param {{link: string}} props */
function Shown({ link }) {
  const { value, problem, current } = useRead(link, () => request("/host/links", { body: { link } }));
  return current && value
    ? html`<${LinkBox} ...${value} label=${_("Invitation link")} />`
    : html`<${Problem} of=${problem} />`;
}

/** @param {Doors & {path: string}} props */
function Room({ room, fixed, path }) {
  const [picked, pick] = useState("");
  const address = room.includes(picked) ? picked : room[0];
  const other = (/** @type {string} */ one) =>
    html`<button type="button" key=${one} aria-pressed=${one === address} onClick=${() => pick(one)}>${new URL(one).hostname}</button>`;
  const ask = {
    title: _("Close to this room"),
    text: _("The players’ phones will be cut off until you open it again. They keep their seats."),
    yes: _("Close it"),
  };
  return html`
    <${Shown} link=${address + path} />
    <p class="note">${_("Players scan this on the same Wi-Fi as this computer. If its firewall asks, allow paravent on private networks.")}</p>
    <details id="no-connection">
      <summary>${_("A phone cannot connect?")}</summary>
      <div class="stack">
        <p>${_("Put it on the same Wi-Fi, with no VPN. Guest, hotel and school networks often keep devices apart: join one phone’s hotspot instead, with this computer too.")}</p>
        <p>${_("In this computer’s firewall, allow paravent. On Windows, also set the Wi-Fi network to “Private”.")}</p>
        ${room.length > 1 && html`<p>${_("This computer has several addresses. Try another:")}</p><p class="buttons">${room.map(other)}</p>`}
        <${Action} act=${() => move("PUT", "room")}>${_("I have changed networks")}<//>
        <p>${_("If nothing helps, “Players far away” also works in the room.")}</p>
      </div>
    </details>
    ${!fixed && html`<${Action} ask=${ask} act=${() => move("DELETE", "room")}>${ask.title}<//>`}`;
}

/** @param {Doors & {path: string}} props */
function Far({ tunnel, install, path }) {
  const { run, busy, problem } = useAction();
  const warning = html`<p class="warning">${_("All that is played, secrets included, passes through the company Cloudflare, which can read it. The address changes each time: send the new link for each evening.")}</p>`;
  const ask = {
    title: _("Close the tunnel"),
    text: _("Distant players will be cut off, and this address will never work again."),
    yes: _("Close it"),
  };
  if (tunnel) {
    return html`
      <${Shown} link=${tunnel + path} />
      <p class="note">${_("Send this link. It may take a minute to start working, and it stops with paravent.")}</p>
      ${warning}
      <${Action} ask=${ask} act=${() => move("DELETE", "tunnel")}>${ask.title}<//>`;
  }
  if (install) {
    return html`
      <p>${_("This needs “cloudflared”, a free program that needs no account. Install it, or put it beside paravent: this page will notice.")}</p>
      <a class="button" href=${install.page} target="_blank" rel="noreferrer">${_("Get cloudflared")}</a>
      ${install.command && html`<p class="note">${_("Or, in a terminal:")} <code>${install.command}</code></p>`}
      ${warning}`;
  }
  return html`
    ${warning}
    <${Action} class="primary" act=${() => run(() => move("PUT", "tunnel"))}>${busy ? _("Opening the tunnel…") : _("Open the tunnel")}<//>
    <${Problem} of=${problem} />`;
}

/** @param {{path: string}} props the invitation, less its address */
export function Ways({ path }) {
  const open = /** @type {Doors} */ (useCell(doors));
  const [picked, pick] = useDraft("way-in", "");
  useEffect(() => {
    const timer = setInterval(() => document.hidden || lookAtDoors(), WATCHING);
    return () => clearInterval(timer);
  }, []);
  const inRoom = open.room.length > 0;
  const way = picked === "far" || (open.tunnel && !(inRoom && picked)) ? "far" : inRoom ? "room" : "";
  async function toRoom() {
    await move("PUT", "room");
    pick("room");
  }
  return html`
    <p class="buttons pair">
      <${Action} aria-pressed=${way === "room"} act=${toRoom}>${_("Players in this room")}<//>
      <button type="button" aria-pressed=${way === "far"} onClick=${() => pick("far")}>${_("Players far away")}</button>
    </p>
    ${way === "room" && html`<${Room} ...${open} path=${path} />`}
    ${way === "far" && html`<${Far} ...${open} path=${path} />`}
    ${!way && html`<p class="note">${_("For now, only this computer can reach the table. Where are your players?")}</p>`}
    ${way && (way === "room" || open.tunnel) && html`<p class="note">${_("A player who comes back types the same name and taps “That’s me”. You confirm.")}</p>`}`;
}
