// The ways to tell the reader something, or to ask first: refusals, toasts and dialogs.

import { Cell, useCell } from "../core/cell.js";
import { _, unbroken } from "../core/given.js";
import { html, useLayoutEffect, useRef } from "../core/preact.js";
import { heard } from "../core/server.js";
import { Icon } from "./icons.js";

/** @import {View} from "../core/preact.js" */
/** @import {Refusal} from "../core/server.js" */

/** A button that only changes what the page shows. @param {{icon: string, label: string, [key: string]: unknown}} props */
export const IconButton = ({ icon, label, ...more }) =>
  html`<button type="button" class="plain" aria-label=${label} title=${label} ...${more}><${Icon} name=${icon} /></button>`;

/** A refusal, with the faulty part of its line marked. A silence is forgotten once the server is back. @param {{of?: Refusal | null}} props */
export function Problem({ of: problem }) {
  const now = useCell(heard);
  if (!problem || (problem.status === 0 && now > problem.heard)) return html`<p class="problem" role="alert"></p>`;
  const { message, line, at } = problem.error;
  const letters = [...(line ?? "")]; // the server counts characters, and not UTF-16 units
  const part = (/** @type {number} */ from, /** @type {number} */ to) => letters.slice(Math.max(0, from), to).join("");
  const [start, end] = at ? [at[0], Math.min(at[1], at[0] + 60)] : [0, 0];
  const marked = html`<code>${part(start - 40, start)}<mark>${part(start, end) || " "}</mark>${part(end, end + 40)}</code>`;
  return html`<p class="problem" role="alert">${unbroken(message)}${at && line?.trim() && marked}</p>`;
}

/** What a screen reader says next. */
export const spoken = new Cell("");

const toasted = new Cell(/** @type {View} */ (null));
let fading = 0;

/** A message under the panel, which soon goes. With no content it closes. @param {View} [content] */
export function toast(content, seconds = 9) {
  toasted.set(content ?? null);
  clearTimeout(fading);
  fading = setTimeout(() => toasted.set(null), seconds * 1000);
}

export function Toast() {
  const content = useCell(toasted);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void box.current?.scrollTo(0, 0), [content]);
  return html`<div id="toast" ref=${box}>${content && [content, html`<${IconButton} icon="close" label=${_("Close")} onClick=${() => toast()} />`]}</div>`;
}

const BOUNCE = 350; // ms
let shielded = 0;

/** A finger that bounces on a dialog's button must not land on what the dialog hid. */
function shield() {
  const { classList } = document.body;
  classList.add("shielded");
  clearTimeout(shielded);
  shielded = setTimeout(() => classList.remove("shielded"), BOUNCE);
}

/** It is open for as long as it is drawn. @param {{title: string, onClose: () => void, children: View}} props */
export function Dialog({ title, onClose, children }) {
  const box = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    box.current?.showModal();
    return shield;
  }, []);
  return html`
    <dialog ref=${box} aria-label=${title} onClose=${onClose}>
      <header><h2>${title}</h2><${IconButton} icon="close" label=${_("Close")} onClick=${() => box.current?.close()} /></header>
      ${children}
    </dialog>`;
}

/** @typedef {{title: string, text?: View, yes: string}} Question */

export const asked = new Cell(/** @type {(Question & {answer: (yes: boolean) => void}) | null} */ (null));

/** Ask before overwriting or revealing something. `yes` names the deed. @param {Question} question @returns {Promise<boolean>} */
export const confirm = (question) =>
  new Promise((resolve) => {
    asked.value?.answer(false);
    asked.set({
      ...question,
      answer: (yes) => {
        asked.set(null);
        resolve(yes);
      },
    });
  });
