// Giving points to one character or to the whole party, or taking them.

import { _, capital, line, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useDraft, useTable } from "../core/table.js";
import { Action } from "../ui/actions.js";
import { Stepper, typed } from "../ui/fields.js";
import { Dialog, toast } from "../ui/notices.js";

/** @import {Member} from "./types.d.ts" */

/** @param {{members: Member[], all?: boolean, onClose: () => void}} props */
export function Points({ members, all, onClose }) {
  const table = useTable();
  const [draft, setDraft] = useDraft("points", { key: /** @type {string | null} */ (null), name: "", amount: "1" });
  // Whoever lacks one is given it, from 0. The game's come first, so that none moves when someone gets it.
  const known = [...members.flatMap((one) => one.usual), ...members.flatMap((one) => one.counters)];
  const shared = [...new Map(known.map((one) => [one.key, one])).values()];
  const key = draft.key === "" ? "" : ((shared.find((one) => one.key === draft.key) ?? shared[0])?.key ?? "");
  const counter = key || draft.name.replaceAll('"', "'").trim();
  const amount = draft.amount.trim();
  const ready = counter && /^0*[1-9]\d*$/.test(amount);

  const button = (/** @type {string} */ sign, /** @type {string} */ label) => {
    const who = all ? words.all : members[0].word;
    const order = line(words.sheet, words.set, who, words.counters, `"${counter}"`, sign + amount);
    async function act() {
      const { text } = await table.play(order);
      setDraft({ key: counter, name: "", amount: "1" });
      onClose();
      toast(html`<p role="status" class="prose">${text}</p>`);
    }
    return html`<${Action} class=${sign === "+" ? "primary" : null} disabled=${!ready} act=${act}>${label}<//>`;
  };
  const chip = (/** @type {string} */ own, /** @type {string} */ label) =>
    html`<button type="button" key=${own} aria-pressed=${own === key} onClick=${() => setDraft({ ...draft, key: own })}>${label}</button>`;
  return html`
    <${Dialog} title=${all ? _("Points for all") : _("Points for {name}", { name: members[0]?.name })} onClose=${onClose}>
      <div class="stack" id="points">
        ${all && html`<p class="note">${members.map(({ name }) => name).join(", ")}</p>`}
        <div class="chips" role="group" aria-label=${_("Counter")}>
          ${shared.map((one) => chip(one.key, line(capital(one.label.replaceAll("-", " ")), !all && "value" in one && `${one.value}`)))}
          ${chip("", _("Another counter"))}
        </div>
        ${!key && html`<label>${_("The counter's name")}<input value=${draft.name} maxlength="60" autocapitalize="off" onInput=${typed((name) => setDraft({ ...draft, name }))} /></label>`}
        <${Stepper} value=${draft.amount} name=${_("Points")} aria-label=${_("Points")} inputmode="numeric" range=${{ required: true }}
          onChange=${(/** @type {string} */ amount) => setDraft({ ...draft, amount })} />
        <p class="buttons">${button("-", _("Take away"))}${button("+", _("Award"))}</p>
      </div>
    <//>`;
}
