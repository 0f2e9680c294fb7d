// The form that an invitation opens.

import { _ } from "../core/given.js";
import { html } from "../core/preact.js";
import { once } from "../core/server.js";
import { useDraft, useTable } from "../core/table.js";
import { Form, FormProblem, Submit } from "../ui/actions.js";
import { typed } from "../ui/fields.js";
import { Screen } from "../ui/icons.js";

/** @param {{invite: string, seated: (token: string) => void}} props */
export function Join({ invite, seated }) {
  const { client } = useTable();
  const [name, setName] = useDraft("join", "");
  async function sit() {
    const { token } = await once(`/api${client.base}/seats`, { body: { invite, name } });
    setName(undefined);
    seated(token);
  }
  return html`
    <${Form} id="join" class="door stack" act=${sit}>
      <${Screen} />
      <h2>${_("You are invited to a table.")}</h2>
      <label>${_("Your name")}
        <input name="player" required maxlength="60" autocomplete="nickname" autofocus value=${name} onInput=${typed(setName)} />
      </label>
      <${FormProblem} />
      <${Submit}>${_("Take a seat")}<//>
    <//>`;
}
