// The lab: each tool writes a question's line, and its answer comes as charts, figures and a link.

import { useCell } from "../core/cell.js";
import { _ } from "../core/given.js";
import { html, useLayoutEffect, useRef, useState } from "../core/preact.js";
import { useDraft, useRead, useTable } from "../core/table.js";
import { Form, Submit } from "../ui/actions.js";
import { Charted } from "../ui/chart.js";
import { typed, VERBATIM } from "../ui/fields.js";
import { Problem } from "../ui/notices.js";
import { fragment, tab } from "../ui/shell.js";
import { Downloads, Share } from "./answer.js";
import { TOOLS } from "./tools.js";
import { receive, Workshop } from "./workshop.js";

/** @param {{line: string, result: import("../core/types.d.ts").Result}} props */
function Answer({ line, result }) {
  const table = useTable();
  const state = useCell(table.state);
  // A question that rests on a table's characters or rules is for those who sit there. Any other opens for anyone.
  const own =
    state?.characters.some(({ name }) => line.includes(name)) || Object.keys(state?.defaults ?? {}).length > 0;
  // With its seed and size, an estimate is the same in the files and by the link as on the screen.
  const pinned = `${line} ${result.again ?? ""}`.trim();
  const ask = (/** @type {string} */ format) => table.client.ask(pinned, undefined, format);
  return html`
    <article class="card answer stack">
      <${Charted} result=${result} />
      <p class="buttons">
        <${Share} page=${own ? location.pathname : "/"} holding=${{ lab: pinned }} title=${_("A link to this question")}
          note=${own && _("It rests on this table, so it opens only for those seated here.")} />
        <${Downloads} name=${line} result=${result} ask=${ask} />
      </p>
    </article>`;
}

/** @param {{line: string, times: number, stop: () => void}} props */
function Output({ line, times, stop }) {
  const { client } = useTable();
  const { value, problem, current } = useRead(`${times} ${line}`, (signal) => client.ask(line, signal));
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void (current && box.current?.scrollIntoView({ block: "start" })), [current]);
  const working = html`
    <p class="buttons working"><span>${_("Working it out…")}</span><button type="button" onClick=${stop}>${_("Stop")}</button></p>`;
  return html`
    <div class="output" aria-live="polite" ref=${box}>
      ${!current ? working : problem ? html`<${Problem} of=${problem} />` : html`<${Answer} line=${line} result=${value} />`}
    </div>`;
}

/** `typed` is the line once the reader has changed it by hand, and `asked` the one whose answer shows. `left` is the other tools, as they were left. */
const START = {
  tool: "compare",
  values: {},
  typed: /** @type {string | null} */ (null),
  asked: "",
  left: /** @type {Record<string, object>} */ ({}),
};

function Lab() {
  const state = useCell(useTable().state);
  const [draft, setDraft] = useDraft("lab", START);
  const [times, setTimes] = useState(0);
  useLayoutEffect(() => {
    const shared = fragment.get("lab");
    if (shared) setDraft({ ...START, left: draft.left, tool: "", typed: shared, asked: shared });
    if (fragment.has("workshop")) pick("workshop");
  }, []);
  const made = TOOLS[draft.tool]?.tool(draft.values, (values) => setDraft({ ...draft, values, typed: null }), state);
  const line = draft.typed ?? made?.line ?? "";
  const ask = () => {
    setDraft({ ...draft, asked: line.replace(/\s+/g, " ").trim() });
    setTimes(times + 1);
  };
  const enter = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    ask();
  };
  const pick = (/** @type {string} */ tool) => {
    const left = { ...draft.left, [draft.tool]: { values: draft.values, typed: draft.typed } };
    setDraft({ ...START, ...left[tool], tool, left });
  };
  const tools = Object.entries({ ...TOOLS, workshop: { label: _("Workshop") } }).map(
    ([tool, { label }]) =>
      html`<button type="button" aria-pressed=${tool === draft.tool} onClick=${() => pick(tool)}>${label}</button>`,
  );
  const bar = html`<div class="tools">${tools}</div>`;
  if (draft.tool === "workshop") return html`${bar}<${Workshop} />`;
  return html`
    ${bar}
    <${Form} class="stack" act=${ask}>
      <div class="stack">${made?.controls}</div>
      <textarea class="line" aria-label=${_("The question, as a line")} rows="3" value=${line} ...${VERBATIM}
        onInput=${typed((typed) => setDraft({ ...draft, typed }))} onKeyDown=${enter}></textarea>
      <${Submit}>${_("Work it out")}<//>
    <//>
    ${draft.asked && html`<${Output} line=${draft.asked} times=${times} stop=${() => setDraft({ ...draft, asked: "" })} />`}`;
}

/** @type {import("../ui/shell.js").Tab} */
export const LAB = { name: "lab", icon: "lab", label: _("Lab"), Panel: Lab };

if (fragment.has("workshop")) receive(fragment.get("workshop") ?? "");
if (fragment.has("lab") || fragment.has("workshop")) tab.set(LAB.name);
