// For the GM: who starts the fight, who joins it, and who flees.

import { _, line, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useDraft, useTable, useTableState } from "../core/table.js";
import { Action, Form, FormProblem, Submit } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { Sides, Unique, useCopied, writtenSides } from "../ui/sides.js";
import { useFight } from "./moves.js";

/** @import {Character} from "../core/types.d.ts" */

export function Starter() {
  const [table, { characters, defaults }, { copied }] = [useTable(), useTableState(), useCopied()];
  const [picked, setPicked] = useDraft("sides", {});
  const [guided, setGuided] = useDraft("guided", defaults.guided !== "no");
  if (characters.length < 2)
    return notes([_("A fight needs two characters or more. Make or import them under Sheets.")]);
  const sides = writtenSides(characters, picked, copied);
  const start = async () => {
    await table.play(line(words.fight, words["fight start"], sides, "guided", !guided && "no"));
    setPicked(undefined);
  };
  return html`
    <${Form} class="stack" act=${start}>
      <${Sides} characters=${characters} picked=${picked} onChange=${setPicked} fighting />
      <label class="switched">
        <span>${_("Guided")} <small>${_("Each round waits for its declarations, and a segment closes itself. Turn it off to throw real dice for damage.")}</small></span>
        <input type="checkbox" role="switch" checked=${guided} onChange=${() => setGuided(!guided)} />
      </label>
      ${!sides && notes([_("Put someone on each side.")])}
      <${FormProblem} />
      <${Submit} class="primary floating" disabled=${!sides}>${_("Start the fight")}<//>
    <//>`;
}

export function Roster() {
  const [{ characters }, { fight, copies, fighters }, { copied }] = [useTableState(), useFight(), useCopied()];
  const keeping = _("End the fight, and keep the copies");
  const joining = characters.filter(
    (one) => one.system === fight.system && !copies.includes(one.name) && (copied(one) || !(one.name in fighters)),
  );
  const add = (/** @type {Character} */ one) => (/** @type {string[]} */ members, /** @type {number} */ side) => {
    const beside = members.length ? `${words.with} "${members[0]}"` : `${words.against} "${fight.order[0]}"`;
    return html`
      <${Action} line=${line(words.fight, words["fight add"], copied(one) && 1, one.word, beside)}>
        ${members.length ? _("Add beside {name}", { name: members[0] }) : _("Add against {name}", { name: fight.sides[1 - side][0] })}
      <//>`;
  };
  const remove = (/** @type {string} */ name) =>
    html`<${Action} key=${name} line=${line(words.fight, words["fight remove"], `"${name}"`)}>${_("Remove {name}", { name })}<//>`;
  return html`
    <details class="roster">
      <summary>${_("Add or remove fighters")}</summary>
      <div class="stack">
        <ul class="list sides">
          ${joining.map((one) => html`<li key=${one.name}><strong>${one.name}</strong><${Unique} one=${one} /><div class="buttons">${fight.sides.map(add(one))}</div></li>`)}
        </ul>
        ${fight.order.length > 1 && html`<div class="buttons">${fight.sides.flat().map(remove)}</div>`}
        ${copies.length > 0 && html`<${Action} line=${line(words.fight, words["fight end"], words.keep)} ask=${{ title: `${keeping}?`, yes: keeping }}>${keeping}<//>`}
      </div>
    </details>`;
}
