// The workshop: a game file, by form or as text, with its odds as one types, and a table to play it at.

import { keptCell, useCell } from "../core/cell.js";
import { _, given, words } from "../core/given.js";
import { html, useRef, useState } from "../core/preact.js";
import { Client, newKey, once, Refusal, request } from "../core/server.js";
import { useRead, useTable } from "../core/table.js";
import { keepSeat } from "../seats/kept.js";
import { RulesetChange } from "../seats/rules.js";
import { Action, useAction } from "../ui/actions.js";
import { Charted, Glimpse } from "../ui/chart.js";
import { FileButton, typed, VERBATIM } from "../ui/fields.js";
import { download, upload } from "../ui/files.js";
import { Problem, toast } from "../ui/notices.js";
import { Downloads, Share } from "./answer.js";
import { ranging } from "./ranges.js";
import { explained, fileOf, games, HOUSE_GRIDS, house, RecipeForm, simple } from "./recipes.js";

/** @import {Result} from "../core/types.d.ts" */
/** @import {Ranges, RollForm} from "./ranges.js" */
/** @import {Recipe} from "./recipes.js" */

/**
 * @typedef {object} Work
 * @property {string} file
 * @property {Recipe} [recipe] the form that writes the file, until its text is changed by hand
 * @property {boolean} [text] the text shows, though there is a form
 * @property {Ranges} [ranges]
 * @property {string} [key] of the table that "Play this" makes: trying again makes no second one
 * @property {boolean} [changed] it holds something that the reader made
 */

const PAUSE = 0.35; // seconds with no key, before the server is asked

// Both belong to this browser and to no table, so a game follows its author to the table where it is played.
/** @type {import("../core/cell.js").Cell<Work | undefined>} */
const bench = keptCell("workshop");
/** Work that other work has replaced, the latest first. @type {import("../core/cell.js").Cell<Work[] | undefined>} */
const shelf = keptCell("workshop-shelf");

/** @param {Recipe} recipe @returns {Work} */
const byForm = (recipe) => ({ recipe, file: fileOf(recipe) });
const FIRST = byForm(simple());

/** Take up other work, and shelve this. @param {Work} work */
function takeUp(work) {
  const old = bench.value;
  if (old?.changed && old.file === work.file) return;
  const others = (shelf.value ?? []).filter((one) => one !== work && one.file !== old?.file);
  shelf.set(old?.changed ? [old, ...others] : others);
  bench.set(work);
}

/** Take up the file of a link. @param {string} file */
export const receive = (file) => takeUp({ file, changed: true });

/** @param {Partial<Work>} change */
const edit = (change) => bench.set({ ...(bench.value ?? FIRST), ...change });

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * One question at a time, and one that is outdated by its turn is dropped. None is cut short, since the server would
 * have to start a new worker at each key.
 * @param {Client} client @param {string} file @param {string} line @param {{signal?: AbortSignal, format?: string}} more
 */
function ask(client, file, line, { signal, format }) {
  const answer = turn.then(
    () => signal?.aborted || client.ui("/trials", { body: { file, line, format }, patience: 45 }),
  );
  turn = answer.catch(() => {});
  return answer;
}

/** The last value that there was, which stays in view while a half-typed file is refused. @template T @param {T | undefined} value */
function useLast(value) {
  const last = useRef(value);
  last.current = value ?? last.current;
  return last.current;
}

function Starts() {
  const { run } = useAction((problem) => toast(html`<${Problem} of=${problem} />`));
  const example = async (/** @type {string} */ name) => ({
    file: (await request("/ui/examples", { body: { name } })).file.content,
  });
  const named = (/** @type {Work} */ { file }) => file.match(/^n(?:ame|om) *= *"(.+)"/m)?.[1] ?? file.slice(0, 30);
  /** @type {[string, [string, () => Work | Promise<Work>][]][]} */
  const groups = [
    [_("A form"), [[_("A simple game"), () => FIRST]]],
    [
      _("House rules"),
      games
        .filter((one) => one.settings.length)
        .map((one) => [one.title, () => ({ ...byForm(house(one)), ranges: HOUSE_GRIDS[one.key] })]),
    ],
    [
      _("Examples"),
      given.rulesets.map((/** @type {{name: string, title: string}} */ one) => [one.title, () => example(one.name)]),
    ],
    [_("Your earlier drafts"), (useCell(shelf) ?? []).map((one, place) => [`${place + 1}. ${named(one)}`, () => one])],
  ];
  const pick = (/** @type {Event} */ event) => {
    const menu = /** @type {HTMLSelectElement} */ (event.currentTarget);
    const [group, place] = menu.value.split(" ").map(Number);
    menu.value = "";
    run(async () => takeUp(await groups[group][1][place][1]()));
  };
  const listed = groups.map(
    ([label, starts], group) =>
      starts.length > 0 &&
      html`<optgroup label=${label}>${starts.map(([name], place) => html`<option value=${`${group} ${place}`}>${name}</option>`)}</optgroup>`,
  );
  const open = async (/** @type {File[]} */ [file]) =>
    receive((await request("/ui/texts", { body: await upload(file) })).text);
  return html`
    <div class="starts">
      <select aria-label=${_("Start from…")} onChange=${pick}><option value="">${_("Start from…")}</option>${listed}</select>
      <${FileButton} act=${open}>${_("Open a file")}<//>
    </div>`;
}

/** The text, over a copy that numbers its lines and marks the faulty one. @param {{file: string, faulty?: unknown}} props */
function Source({ file, faulty }) {
  const lines = file
    .split("\n")
    .map((text, place) => html`<div class=${place + 1 === faulty ? "faulty" : null}>${text}</div>`);
  return html`
    <div class="source">
      <div aria-hidden="true">${lines}</div>
      <textarea aria-label=${_("The game's file")} aria-invalid=${Boolean(faulty)} value=${file} ...${VERBATIM}
        onInput=${typed((file) => edit({ file, recipe: undefined, changed: true, key: undefined }))}></textarea>
    </div>`;
}

/** @param {{work: Work, about: Result, ready: boolean}} props */
function Odds({ work: { file, ranges = {} }, about, ready }) {
  const { client } = useTable();
  /** @type {RollForm[]} */
  const rolls = [...about.games, ...games.filter(({ key }) => key === about.ruleset.system)].flatMap(
    (game) => game.rolls,
  );
  const made = rolls.length ? ranging(rolls, ranges, (ranges) => edit({ ranges })) : { controls: null, line: "" };
  const { line } = made;
  const read = useRead(
    ready && line ? `${line}\n${file}` : null,
    (signal) => ask(client, file, line, { signal }),
    0.15,
  );
  const result = useLast(read.value);
  const pane = useRef(/** @type {HTMLElement | null} */ (null));
  const fresh = read.current && !read.problem;
  return html`
    ${result && html`<${Glimpse} result=${result} stale=${!fresh} onClick=${() => pane.current?.scrollIntoView()} />`}
    <div class="stack odds-pane" ref=${pane}>
      <article class="card answer stack" aria-busy=${ready && !read.current} data-stale=${!fresh}>
        <${Problem} of=${read.current && read.problem} />
        ${result ? html`<${Charted} result=${result} />` : !read.problem && html`<p>${_("Working it out…")}</p>`}
      </article>
      ${made.controls}
      <p class="buttons" inert=${!fresh}>
        ${result && html`<${Downloads} name=${`${about.ruleset.name} ${line}`} result=${result} ask=${(/** @type {string} */ format) => ask(client, file, line, { format })} />`}
      </p>
    </div>`;
}

/** Make a table with the file, and go there. @param {string} file @param {{name: string, system?: string}} ruleset */
async function play(file, ruleset) {
  const key = bench.value?.key ?? newKey();
  edit({ key });
  const name = [...ruleset.name].slice(0, 60).join("");
  const system = games.find(({ key }) => key === ruleset.system)?.key;
  const { id, token } = await once("/api/tables", { body: { name, system } }, key);
  keepSeat(id, { token, name });
  await new Client(id, token).play(`${words.ruleset} ${words.import}`, await upload(file));
  edit({ key: undefined });
  location.assign(`/t/${id}`);
}

/** @param {{file: string, ready: boolean}} props */
function UseHere({ file, ready }) {
  const [sent, setSent] = useState(/** @type {import("../core/types.d.ts").Upload | null} */ (null));
  const title = _("Use it at this table");
  const used = (/** @type {Result} */ { ruleset }) =>
    toast(html`<p role="status">${_("This table now plays “{name}”.", ruleset)}</p>`);
  return html`
    <${Action} disabled=${!ready} act=${async () => setSent(await upload(file))}>${title}<//>
    ${sent && html`<${RulesetChange} file=${sent} title=${title} onClose=${() => setSent(null)} onDone=${used} />`}`;
}

export function Workshop() {
  const table = useTable();
  const work = useCell(bench) ?? FIRST;
  const { file, recipe, text } = work;
  const read = useRead(file, (signal) => ask(table.client, file, "", { signal }), PAUSE);
  const about = useLast(/** @type {Result | undefined} */ (read.value));
  const ready = read.current && !read.problem;
  const formed = recipe && !text;
  const refusal = read.current ? read.problem : undefined;
  const inForm = recipe && refusal?.status ? new Refusal(422, { message: explained(recipe, refusal.error) }) : refusal;
  const view = (/** @type {string} */ label, /** @type {boolean} */ text) =>
    html`<button type="button" aria-pressed=${text !== formed} onClick=${() => edit({ text })}>${label}</button>`;
  const save = () => download(`${(ready && about?.ruleset.name) || "paravent"}.toml`, file, "application/toml");
  return html`
    <div class="workshop">
      <div class="stack">
        <${Starts} />
        ${recipe && html`<div class="tools">${view(_("Form"), false)}${view(_("Text"), true)}</div>`}
        ${recipe && text && html`<p class="note">${_("Once you change the text, the form no longer writes it.")}</p>`}
        ${
          formed
            ? html`<${RecipeForm} recipe=${recipe} onChange=${(/** @type {Recipe} */ recipe) => edit({ ...byForm(recipe), changed: true, key: undefined })} />`
            : html`<${Source} file=${file} faulty=${read.problem?.error.file_line} />`
        }
        <${Problem} of=${formed ? inForm : read.problem} />
      </div>
      ${about && html`<${Odds} work=${work} about=${about} ready=${ready} />`}
      <p class="buttons deeds">
        <${Action} class="primary" disabled=${!ready} act=${() => play(file, about?.ruleset)}>${_("Play this")}<//>
        ${useCell(table.state)?.gm && html`<${UseHere} file=${file} ready=${ready} />`}
        <${Share} holding=${{ workshop: file }} title=${_("A link to this game")} note=${_("The link holds the whole file.")} />
        <${Action} act=${save}>${_("Download")}<//>
      </p>
    </div>`;
}
