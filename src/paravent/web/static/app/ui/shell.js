// The frame of both pages: the header, the dice, the tabs and their panels, and what may show over any of them.

import { Cell, useCell } from "../core/cell.js";
import { _, language } from "../core/given.js";
import { html, render, useLayoutEffect, useRef } from "../core/preact.js";
import { TableContext, useTable } from "../core/table.js";
import { Action } from "./actions.js";
import { Icon } from "./icons.js";
import { asked, Dialog, spoken, Toast, toast } from "./notices.js";

/** @import {View} from "../core/preact.js" */
/** @import {State} from "../core/types.d.ts" */

/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {string} icon
 * @property {string} label
 * @property {() => View} Panel
 * @property {(state: State) => boolean} [calling] whether something there waits for this seat
 */

const media = matchMedia("(min-width: 760px) and (min-height: 481px), (min-width: 1100px)"); // as in shell.css

/** On a wide screen the dice are always in view, beside a panel. */
export const wide = new Cell(media.matches);
media.addEventListener("change", () => wide.set(media.matches));

/** The name of the tab that was picked. "play" is the dice and the log. */
export const tab = new Cell(/** @type {string} */ (history.state?.tab ?? "play"));
tab.watch(() => {
  history.replaceState({ ...history.state, tab: tab.value }, "");
  toast();
});

/** What the address holds after its `#`. It is then wiped, since it may be a secret. */
export const fragment = new URLSearchParams(location.hash.slice(1));
history.replaceState(history.state, "", location.pathname);
// A link opened in a tab that already shows the page changes only the fragment.
addEventListener("hashchange", () => location.reload());

function switchLanguage() {
  // biome-ignore lint/suspicious/noDocumentCookie: a page served over plain HTTP has no cookieStore
  document.cookie = `paravent-language=${language === "fr" ? "en" : "fr"}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
}

/** @param {{tools: View}} props */
function Header({ tools }) {
  const table = useTable();
  const [name, connected] = [useCell(table.state)?.name, useCell(table.connected)];
  useLayoutEffect(() => {
    document.title = name ? `${name} · paravent` : "paravent";
  }, [name]);
  const [code, said] = language === "fr" ? ["en", "EN, English"] : ["fr", "FR, français"];
  return html`
    <header class="top">
      <a href="/" class="mark"><img src="/static/icon.svg" alt=${_("paravent: home")} width="30" height="30" /></a>
      <h1 id="title">${name ?? "paravent"}</h1>
      <p id="connection" role="status">${connected ? null : _("Reconnecting…")}</p>
      ${tools}
      <button type="button" id="language" lang=${code} aria-label=${said} onClick=${switchLanguage}>${code.toUpperCase()}</button>
      <button type="button" id="theme" aria-label=${_("Light or dark")}><${Icon} name="theme" /></button>
    </header>`;
}

/**
 * A panel is made when it is first shown, and then only hidden, so it keeps its place and its open sections.
 * `banners` is for what must be seen from any tab.
 * @param {{play: View, tabs: Tab[], banners?: View}} props
 */
export function Main({ play, tabs, banners }) {
  const [state, picked, beside] = [useCell(useTable().state), useCell(tab), useCell(wide)];
  const side = useRef(tabs[0].name);
  const opened = useRef(new Set());
  const known = tabs.some(({ name }) => name === picked);
  if (known) side.current = picked;
  const view = known || beside ? side.current : "play";
  opened.current.add(view);
  const button = (/** @type {Omit<Tab, "Panel">} */ { name, icon, label, calling }) => html`
    <button type="button" key=${name} data-tab=${name} class=${state && calling?.(state) ? "calling" : null}
      aria-controls=${name} aria-current=${name === view} onClick=${() => tab.set(name)}>
      <${Icon} name=${icon} /><span>${label}</span>
    </button>`;
  const panel = (/** @type {Tab} */ { name, label, Panel }) => html`
    <section key=${name} id=${name} aria-label=${label} tabindex="-1" hidden=${name !== view}>
      ${opened.current.has(name) && html`<${Panel} />`}
    </section>`;
  return html`
    <main id="main" data-view=${view}>
      <section id="play" aria-label=${_("Rolls")}>${play}</section>
      <nav id="tabs" aria-label=${_("Sections")}>${[{ name: "play", icon: "die", label: _("Dice") }, ...tabs].map(button)}</nav>
      <div id="side">${tabs.map(panel)}</div>
      <div id="notices"><${Toast} />${banners}</div>
    </main>`;
}

function Overlays() {
  const question = useCell(asked);
  return html`
    ${
      question &&
      html`
      <${Dialog} title=${question.title} onClose=${() => question.answer(false)}>
        <div class="stack">
          ${question.text && html`<div>${question.text}</div>`}
          <p class="buttons">
            <button type="button" onClick=${() => question.answer(false)}>${_("Cancel")}</button>
            <${Action} class="primary" act=${() => question.answer(true)}>${question.yes}<//>
          </p>
        </div>
      <//>`
    }
    <p id="spoken" class="unseen" role="status">${useCell(spoken)}</p>`;
}

/** Draw the page, with `content` under its header. @param {import("../core/table.js").Table} table @param {View} content @param {View} [tools] for the header */
export function show(table, content, tools) {
  const page = html`<${TableContext.Provider} value=${table}><${Header} tools=${tools} />${content}<${Overlays} /><//>`;
  render(page, /** @type {HTMLElement} */ (document.getElementById("page")));
}
