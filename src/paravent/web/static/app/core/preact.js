// Preact and htm, which the page loads as plain scripts. Whatever a template is given stays text.

/** @type {{preact: typeof import("preact"), preactHooks: typeof import("preact/hooks"), htm: typeof import("htm").default}} */
const { preact, preactHooks, htm } = /** @type {any} */ (globalThis);

/** @typedef {import("preact").ComponentChildren} View */

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => View} */
export const html = htm.bind(/** @type {any} */ (preact.h));
export const { createContext, Fragment, render } = preact;
export const { useContext, useEffect, useId, useLayoutEffect, useMemo, useRef, useState } = preactHooks;
