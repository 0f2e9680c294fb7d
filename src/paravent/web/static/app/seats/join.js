// What an invitation opens: a new seat, or the way back to one that this browser has lost.

import { _ } from "../core/given.js";
import { html, useEffect, useState } from "../core/preact.js";
import { newKey, once, pause, Refusal } from "../core/server.js";
import { useDraft, useTable } from "../core/table.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { typed } from "../ui/fields.js";
import { Screen } from "../ui/icons.js";
import { Problem } from "../ui/notices.js";

/** @typedef {{invite: string, seated: (token: string) => void}} Door */
/** The key is kept with the name, so that a reload after a lost answer takes the same seat. @typedef {{name: string, key: string, step?: "taken" | "claimed"}} Joining */

const POLLING = 1.5; // seconds

/** @param {Door & {joining: Joining, back: () => void}} props */
function Waiting({ invite, seated, joining: { name, key }, back }) {
  const table = useTable();
  const [{ code, problem }, set] = useState(/** @type {{code?: string, problem?: Refusal}} */ ({}));
  useEffect(() => {
    let waiting = true;
    (async () => {
      for (; waiting; await pause(POLLING)) {
        try {
          const { code, token } = await table.client.api("/claims", { body: { invite, name, secret: key } });
          table.connected.set(true);
          if (token && waiting) return seated(token);
          set({ code });
        } catch (problem) {
          if (!(problem instanceof Refusal)) throw problem;
          table.connected.set(!problem.passing);
          if (!problem.passing) return set({ problem });
        }
      }
    })();
    return () => {
      waiting = false;
    };
  }, []);
  return html`
    <h2>${_("The seat of {name}", { name })}</h2>
    <div role="status">
      ${code && html`<p>${_("The GM is asked to confirm that it is you. Tell them this number:")}</p><p class="code">${code}</p>`}
    </div>
    <${Problem} of=${problem} />
    <p class="note">${_("If you are the GM, confirm on another device where you are seated, open your private link, or pick the table on the home page of the computer that runs paravent.")}</p>
    <button type="button" onClick=${back}>${_("Back")}</button>`;
}

/** @param {Door} props */
export function Join({ invite, seated }) {
  const { client } = useTable();
  const [joining, setJoining] = useDraft("join", /** @type {Joining} */ ({ name: "", key: "" }));
  const { name, key, step } = joining;
  const rename = (/** @type {string} */ name) => setJoining({ name, key: newKey() });
  const done = (/** @type {string} */ token) => {
    seated(token);
    setJoining(undefined);
  };

  /** @param {boolean} exact */
  async function sit(exact) {
    try {
      done((await once(`/api${client.base}/seats`, { body: { invite, name, exact } }, key)).token);
    } catch (problem) {
      if (!(problem instanceof Refusal && problem.status === 409)) throw problem;
      setJoining({ name, key, step: "taken" });
    }
  }

  const taken = html`
    <p class="warning" role="alert">${_("{name} already has a seat at this table.", { name })}</p>
    <${Action} class="primary" act=${() => setJoining({ name, key, step: "claimed" })}>${_("That’s me")}<//>
    <${Action} act=${() => sit(false)}>${_("I am someone else")}<//>`;
  const form = html`
    <${Form} id="join" class="stack" act=${() => sit(true)}>
      <h2>${_("You are invited to a table.")}</h2>
      <label>${_("Your name")}
        <input name="player" required maxlength="60" autocomplete="nickname" autofocus value=${name} onInput=${typed(rename)} />
      </label>
      <${FormProblem} />
      ${step === "taken" ? taken : html`<${Submit}>${_("Take a seat")}<//>`}
    <//>`;
  return html`
    <main class="door stack">
      <${Screen} />
      ${step === "claimed" ? html`<${Waiting} invite=${invite} seated=${done} joining=${joining} back=${() => rename(name)} />` : form}
    </main>`;
}
