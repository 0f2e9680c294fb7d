// Getting a seat: the one that this browser already has, a private link's, or one by invitation.

import { _ } from "../core/given.js";
import { html } from "../core/preact.js";
import { Client, pause, Refusal } from "../core/server.js";
import { Table } from "../core/table.js";
import { recognised } from "../host/host.js";
import { Screen } from "../ui/icons.js";
import { confirm } from "../ui/notices.js";
import { fragment, show } from "../ui/shell.js";
import { Join } from "./join.js";
import { keepSeat, keptSeats } from "./kept.js";

/** @typedef {{token: string, name: string, as: string, number: number}} Found */

/** @param {{why: string}} props */
export const Outside = ({ why }) => html`
  <main id="outside" class="door stack">
    <${Screen} />
    <h2 role="alert">${why}</h2>
    <p>${_("If you are the GM, open your private link, or pick the table on the home page of the computer that runs paravent.")}</p>
    <a class="button" href="/">${_("Back to the home page")}</a>
  </main>`;

/** The seat that a token gives, or why it gives none. It waits for a server that is away. @param {Table} hall @param {string} token @returns {Promise<Found | Refusal>} */
async function tried(hall, token) {
  for (;;) {
    try {
      /** @type {import("../core/types.d.ts").State} */
      const { name, seat, seats } = await new Client(hall.client.id, token).api("");
      hall.connected.set(true);
      return { token, name, number: seat, as: seats.find(({ number }) => number === seat)?.name ?? "" };
    } catch (problem) {
      if (!(problem instanceof Refusal)) throw problem;
      if ([401, 404].includes(problem.status)) return problem;
      hall.connected.set(false);
      await pause(2);
    }
  }
}

/** @param {Found | Refusal | null} seat @returns {seat is Found} */
const holds = (seat) => seat !== null && !(seat instanceof Refusal);

/** Someone else's link must not silently take the place of one's own seat. A newer link to it does, as the older may soon be signed out. @param {Found} own @param {Found} other */
const swaps = (own, other) =>
  other.number === own.number ||
  confirm({
    title: _("Change seats?"),
    text: _("You are seated here as {name}. Become {other} instead?", { name: own.as, other: other.as }),
    yes: _("Become {other}", { other: other.as }),
  });

/** @param {Table} hall @param {string} invite @returns {Promise<string>} a token */
function join(hall, invite) {
  // It is put back, so that the page can be reloaded, or its language changed, until a seat is had.
  history.replaceState(history.state, "", `#invite=${encodeURIComponent(invite)}`);
  return new Promise((seated) => show(hall, html`<${Join} invite=${invite} seated=${seated} />`));
}

/** The client of a seat at this table. With none to be had, the page says why and this gives null. @param {string} id */
export async function enter(id) {
  const hall = new Table(new Client(id));
  show(hall, null);
  await recognised;
  const [known, offered, invite] = [keptSeats.value?.[id]?.token, fragment.get("token"), fragment.get("invite")];
  let seat = known ? await tried(hall, known) : null;
  if (offered && /^[\w-]+$/.test(offered)) {
    history.replaceState(history.state, "", `#token=${offered}`); // until it is kept: the server may be away
    const other = await tried(hall, offered);
    if (!holds(seat) || (holds(other) && (await swaps(seat, other)))) seat = other;
  }
  if (!holds(seat) && invite) seat = await tried(hall, await join(hall, invite));
  history.replaceState(history.state, "", location.pathname);
  if (!holds(seat)) {
    const why = seat?.message ?? _("You have no seat at this table. Ask the GM for an invitation.");
    show(hall, html`<${Outside} why=${why} />`);
    return null;
  }
  keepSeat(id, { token: seat.token, name: seat.name, as: seat.as });
  return new Client(id, seat.token);
}
