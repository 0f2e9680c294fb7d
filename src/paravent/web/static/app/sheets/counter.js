// A counter, with its minus and plus if this seat may move it.

import { _, capital } from "../core/given.js";
import { html } from "../core/preact.js";
import { Refusal } from "../core/server.js";
import { useTable } from "../core/table.js";
import { IconButton, Problem, toast } from "../ui/notices.js";

/** These are not `Action`s: three quick taps on a minus mean three points. @param {{label: string, value: number, more?: string, less?: string}} props */
export function Counter({ label, value, more, less }) {
  const table = useTable();
  const name = capital(label);
  const step = (/** @type {string} */ line) => () =>
    table.play(line).catch((problem) => {
      if (!(problem instanceof Refusal)) throw problem;
      toast(html`<${Problem} of=${problem} />`);
    });
  return html`
    <div class="counter" role="group" aria-label=${name}>
      <small>${name.replaceAll("-", " ")}</small>
      ${less && html`<${IconButton} icon="minus" label=${_("{name}: less", { name })} disabled=${value === 0} onClick=${step(less)} />`}
      <output>${value}</output>
      ${more && html`<${IconButton} icon="plus" label=${_("{name}: more", { name })} onClick=${step(more)} />`}
    </div>`;
}
