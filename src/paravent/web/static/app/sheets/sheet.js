// One character's sheet: traits to tap, counters to step, and all the rest in words.

import { _, capital, line, words } from "../core/given.js";
import { html } from "../core/preact.js";
import { useTable, useTableState } from "../core/table.js";
import { NoteButton } from "../log/story.js";
import { GameRules } from "../party/rules.js";
import { loadTrait } from "../roller/load.js";
import { Action, useAction } from "../ui/actions.js";
import { notes } from "../ui/display.js";
import { typed } from "../ui/fields.js";
import { confirm, IconButton, Problem, toast } from "../ui/notices.js";
import { Belongings } from "./belongings.js";
import { Counter } from "./counter.js";
import { Deeds } from "./deeds.js";

/** @import {View} from "../core/preact.js" */
/** @import {Character} from "../core/types.d.ts" */
/** @import {Choice, Points, Sheet, Trait} from "./types.d.ts" */

/** @param {{sheet: Sheet}} props */
function Traits({ sheet }) {
  /** @param {string | null} parent @returns {Trait[]} */
  const below = (parent) =>
    sheet.traits.filter(
      (trait) => trait.parent === parent && ((trait.listed && trait.line) || below(trait.name).length),
    );

  /** @param {Trait} trait @returns {View} */
  function rows(trait, depth = 0) {
    const { name, value, pool, line } = trait;
    // A code that differs from its pool has been lowered, by armour or a wound. A number is one term of its pool.
    const own =
      value !== null && String(value) !== pool && (typeof value === "string" ? `${value} →` : depth > 0 && `${value}`);
    const said = html`<span class="grow">${capital(trait.label)}</span>${own && html`<small>${own}</small>`}${pool && html`<span class="pool">${pool}</span>`}`;
    const look = `trait depth-${Math.min(depth, 2)}`;
    return [
      line
        ? html`<button type="button" key=${name} class=${look} onClick=${() => loadTrait(sheet.name, line)}>${said}</button>`
        : html`<div key=${name} class=${look}>${said}</div>`,
      below(name).map((child) => rows(child, depth + 1)),
    ];
  }

  const roots = below(null);
  return [...new Set(roots.map(({ section }) => section))].map((section) => {
    const own = roots.filter((trait) => trait.section === section);
    const blocks = own.some(({ name }) => below(name).length) ? own.map((trait) => [trait]) : [own];
    return html`
      <section class="traits" key=${section}>
        ${sheet.sections[section] && html`<h3>${capital(sheet.sections[section])}</h3>`}
        <div class="blocks">${blocks.map((block) => html`<div class="block">${block.map((trait) => rows(trait))}</div>`)}</div>
      </section>`;
  });
}

/** A menu that acts. It shows `value` again if the act is refused or called off. @param {{label: string, choices: Choice[], value: string, act: (choice: Choice) => unknown}} props */
function Menu({ label, choices, value, act }) {
  const { run, busy } = useAction((problem) => toast(html`<${Problem} of=${problem} />`));
  const pick = (/** @type {string} */ picked) => run(() => act(choices.filter((one) => one.value === picked)[0]));
  return html`
    <label class="menu">
      <span>${label}</span>
      <select value=${value} aria-busy=${busy || null} onChange=${typed(pick)}>
        ${choices.map((choice) => html`<option key=${choice.value} value=${choice.value}>${choice.label}</option>`)}
      </select>
    </label>`;
}

/** @param {Points[]} points */
export const pointsLeft = (points) =>
  points.map(({ label, left, excess }) =>
    excess
      ? html`<span class="points over">${_("{section}: {excess} too many", { section: capital(label), excess })}</span>`
      : html`<span class="points">${_("{section}: {left} left", { section: capital(label), left })}</span>`,
  );

/** @param {{sheet: Sheet, character: Character, onBack: () => void, onEdit: () => unknown}} props */
export function SheetView({ sheet, character, onBack, onEdit }) {
  const [table, { gm, seats, speaker }] = [useTable(), useTableState()];
  const { name } = sheet;
  const order = (/** @type {string[]} */ ...[verb, ...rest]) => line(words.sheet, verb, sheet.word, ...rest);
  const players = seats.filter((seat) => !seat.gm).map((seat) => ({ value: seat.name, label: seat.name }));
  const player = players.find(({ value }) => value === character.owner)?.value ?? "";

  /** @param {Choice} to */
  async function give({ value }) {
    const text = [
      value && _("{player} will see the whole sheet, notes included.", { player: value }),
      player && _("{player} will no longer have it.", { player }),
    ].join(" ");
    const question = value
      ? { title: _("Give {name} to {player}?", { name, player: value }), text, yes: _("Give") }
      : { title: _("Take {name} back?", { name }), text, yes: _("Take back") };
    if (await confirm(question)) await table.play(order(words.give, value ? `"${value}"` : words.none));
  }

  const removal = { title: _("Remove {name}?", { name }), text: _("It can be undone from the log."), yes: _("Remove") };
  const revealing = {
    title: _("Download the secrets too?"),
    text: _("Whoever gets this file can read the GM's notes."),
    yes: _("Download with secrets"),
  };
  const advised = sheet.creating && (sheet.points.length > 0 || sheet.warnings.length > 0);
  return html`
    <article class="sheet stack">
      <header>
        <${IconButton} icon="back" label=${_("All the characters")} onClick=${onBack} />
        <h2>${name}<small>${sheet.title.slice(name.length)}</small></h2>
      </header>
      ${sheet.counters.length > 0 && html`<div class="counters">${sheet.counters.map((one) => html`<${Counter} ...${one} />`)}</div>`}
      ${
        sheet.states.length > 0 &&
        html`<${Menu} label=${_("State")} choices=${sheet.states} value=${sheet.data.state ?? sheet.state}
          act=${(/** @type {Choice} */ { label }) => table.play(order(words.set, words.state, label))} />`
      }
      <${Traits} sheet=${sheet} />
      <${Deeds} sheet=${sheet} />
      ${sheet.details.length > 0 && html`<dl class="details">${sheet.details.map(({ label, text }) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`}
      ${sheet.footnote && html`<p class="note">${sheet.footnote}</p>`}
      <${Belongings} sheet=${sheet} />
      <footer class="stack">
        ${advised && html`<div class="left">${pointsLeft(sheet.points)}</div>`}
        ${notes(sheet.warnings, "warning")}
        ${advised && html`<${Action} line=${sheet.finish}>${_("This character is finished")}<//>`}
        ${gm && players.length > 0 && html`<${Menu} label=${_("Played by")} choices=${[{ value: "", label: _("the GM") }, ...players]} value=${player} act=${give} />`}
        <p class="buttons">
          <${Action} act=${onEdit}>${_("Edit")}<//>
          <${Action} line=${sheet.gmNotes ? line(words.sheet, words.export, "public", sheet.word) : order(words.export)}>${_("Download")}<//>
          ${sheet.gmNotes && html`<${Action} line=${order(words.export)} ask=${revealing}>${_("Download with the GM's notes")}<//>`}
          <button type="button" onClick=${() => print()}>${_("Print")}</button>
          ${!gm && speaker !== name && html`<${Action} line=${order(words.use)}>${_("Make it my character")}<//>`}
          ${!character.fighting && html`<${Action} line=${order(words.remove)} ask=${removal}>${_("Remove")}<//>`}
        </p>
        <div class="buttons"><${NoteButton} /><${GameRules} /></div>
      </footer>
    </article>`;
}
