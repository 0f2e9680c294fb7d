// For the GM, on any tab: someone says that a seat is theirs.

import { _ } from "../core/given.js";
import { html } from "../core/preact.js";
import { once } from "../core/server.js";
import { useTable, useTableState } from "../core/table.js";
import { Action } from "../ui/actions.js";

/** @typedef {{id: string, name: string, gm: boolean, code: string}} Claim */

export function Claims() {
  const table = useTable();
  /** @type {Claim | undefined} */
  const claim = useTableState().claims[0];
  if (!claim) return null;
  const answer = (/** @type {boolean} */ confirm) => async () => {
    const { base, headers } = table.client;
    await once(`/api${base}/claims/${claim.id}`, { body: { confirm }, headers });
    await table.refresh();
  };
  const own = {
    title: _("Give away the GM’s seat?"),
    text: _(
      "That device will see every secret and run the table. Go on only if you hold it, and it shows {code}.",
      claim,
    ),
    yes: _("It is my device"),
  };
  return html`
    <div id="claim" key=${claim.id}>
      <p class="grow" role="alert">${_("A device showing {code} asks for the seat of {name}.", claim)}</p>
      <${Action} act=${answer(false)}>${_("Refuse")}<//>
      <${Action} class="primary" act=${answer(true)} ask=${claim.gm ? own : undefined}>${_("Confirm")}<//>
    </div>`;
}
