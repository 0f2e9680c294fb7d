// The icons of templates/icons.html.

import { html } from "../core/preact.js";

/** @param {{name: string}} props */
export const Icon = ({ name }) => html`<svg class="icon" aria-hidden="true"><use href=${`#i-${name}`} /></svg>`;

/** The GM's screen, with dice before it. */
export const Screen = () =>
  html`<svg class="screen" viewBox="0 0 320 170" aria-hidden="true"><use href="#screen" /></svg>`;
