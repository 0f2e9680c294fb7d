// The form that writes a roll's line: from a game's declared options, from a character's trait, or typed.

import { CallButton, QuickCall } from "../calls/form.js";
import { useCell } from "../core/cell.js";
import { _, line } from "../core/given.js";
import { html, useLayoutEffect, useRef, useState } from "../core/preact.js";
import { useDraft, useTable } from "../core/table.js";
import { Log } from "../log/log.js";
import { Form, FormProblem, Submit } from "../ui/actions.js";
import { typed } from "../ui/fields.js";
import { Icon } from "../ui/icons.js";
import { IconButton } from "../ui/notices.js";
import { LineBox, remember } from "./linebox.js";
import { loaded } from "./load.js";
import { LiveOdds } from "./odds.js";
import { CommonOptions, MoreOptions, useRoll } from "./options.js";
import { useSecret } from "./secret.js";
import { useRollable, useSubjects } from "./subjects.js";

/** @import {View} from "../core/preact.js" */

/** @param {{icon: string, label: string, on: boolean, set: (on: boolean) => void, count?: number}} props */
const Toggle = ({ icon, label, on, set, count }) => html`
  <button type="button" class=${`toggle ${icon}`} aria-pressed=${on} data-count=${count || null} onClick=${() => set(!on)}>
    <${Icon} name=${icon} /><span>${label}</span>
  </button>`;

function Roller() {
  const table = useTable();
  const state = useCell(table.state);
  const [picked, pick] = useDraft("roller", { name: "", line: "" });
  const [typing, setTyping] = useDraft("typing", false);
  const [text, setText] = useDraft("line", "");
  const [open, setOpen] = useState(false);
  const [focused, setFocused] = useState(false);
  const { secret, setSecret, hidden } = useSecret();

  // The menu offers the traits of the last sheet tapped, or else of the seat's own character.
  const playable = (/** @type {string} */ name) => state?.characters.some((one) => one.yours && one.name === name);
  const name = playable(picked.name) ? picked.name : state?.speaker;
  const character = useRollable(name);
  const groups = useSubjects(character);
  const subjects = groups.flatMap(([, some]) => some);
  const found = subjects.find((one) => one.line === picked.line);
  const roll = useRoll(found ?? subjects[0]);
  const loading = !typing && !found && playable(name) && !character; // what the menu shows is about to change

  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const tapped = useCell(loaded);
  useLayoutEffect(() => {
    if (!tapped) return;
    pick(tapped);
    setTyping(false);
    requestAnimationFrame(() => box.current?.querySelector(/** @type {"button"} */ (".primary"))?.focus());
  }, [tapped]);

  const asked = typing ? text.trim() : roll.asked;
  const whole = hidden(typing ? asked : roll.whole);
  const latest = useRef(text);
  latest.current = text;
  async function play() {
    if (!asked || loading) return box.current?.querySelector("input")?.focus();
    await table.play(whole);
    if (typing) {
      remember(table.client, asked);
      if (latest.current === text) setText(undefined); // or else the next line is already being typed
    } else roll.rolled();
    setOpen(false);
  }

  const group = (/** @type {(typeof groups)[0]} */ [label, some]) =>
    html`<optgroup key=${label} label=${label}>${some.map((one) => html`<option key=${one.line} value=${one.line}>${one.title}</option>`)}</optgroup>`;
  const menu = html`
    <select class="what" aria-label=${_("What to roll")} value=${roll.subject.line}
      onChange=${typed((line) => pick({ name: picked.name, line }))}>${groups.map(group)}</select>`;
  const type = () => {
    setFocused(!typing);
    setTyping(!typing);
  };
  const hiding = whole !== (typing ? asked : roll.whole);
  const count = roll.unseen.length + Number(Boolean(roll.draft.dice));
  return html`
    <div id="roller" ref=${box}>
      <${Form} act=${play} about=${whole} class=${line("roller", typing && "typing", open && !typing && "open")}>
        ${!(typing || open) && html`<${QuickCall} />`}
        <div class="head">
          ${typing ? html`<${LineBox} value=${text} onChange=${setText} focused=${focused} />` : menu}
          <${IconButton} icon="line" label=${_("Type a line")} aria-pressed=${typing} onClick=${type} />
        </div>
        ${!typing && html`<div class="body"><${CommonOptions} roll=${roll} />${open && html`<${MoreOptions} roll=${roll} />`}</div>`}
        <${LiveOdds} line=${loading ? "" : asked} quiet=${typing} />
        <${FormProblem} />
        <div class="go">
          ${!typing && html`<${Toggle} icon="more" label=${_("Options")} on=${open} set=${setOpen} count=${count} />`}
          ${state && html`<${Toggle} icon="secret" label=${_("Secret")} on=${secret} set=${setSecret} />`}
          <${CallButton} />
          <${Submit} key="roll" meaning=${loading || roll.subject.line}>
            <strong>${hiding ? _("Roll in secret") : typing ? _("Play") : _("Roll")}</strong>
            <small aria-hidden="true">${typing ? "" : loading ? "…" : whole}</small>
          <//>
        </div>
      <//>
    </div>`;
}

/** The Dice tab. @param {{welcome: View}} props what its log shows while it is empty */
export const Play = ({ welcome }) => html`<${Log} welcome=${welcome} /><${Roller} />`;
