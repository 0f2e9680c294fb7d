// Every control that acts on the table is one of these, so that one tap acts once, on what the reader saw.

import { Cell, useCell } from "../core/cell.js";
import { createContext, html, useContext, useLayoutEffect, useRef, useState } from "../core/preact.js";
import { Refusal } from "../core/server.js";
import { useTable } from "../core/table.js";
import { Icon } from "./icons.js";
import { confirm, Problem, toast } from "./notices.js";

/** @import {View} from "../core/preact.js" */
/** @import {Question} from "./notices.js" */

const SETTLING = 500; // ms after a tap, in which another is the same finger bouncing
const NOTICING = 400; // ms that it takes to see that a button has appeared, or now does something else

const settling = new Cell(false);

/**
 * `run(work)` does nothing while earlier work is under way. A refusal becomes `problem`.
 * @param {(problem: Refusal) => void} [refused]
 */
export function useAction(refused) {
  const [{ busy, problem }, set] = useState({ busy: false, problem: /** @type {Refusal | null} */ (null) });
  const running = useRef(false);

  /** @param {() => unknown} work */
  async function run(work) {
    if (running.current) return;
    running.current = true;
    set({ busy: true, problem: null });
    let problem = null;
    try {
      await work();
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      problem = thrown;
      refused?.(thrown);
    } finally {
      running.current = false;
      set({ busy: false, problem });
    }
  }
  return { run, busy, problem };
}

/** Whether a tap counts now, and the function that takes one. @param {unknown} meaning @returns {[boolean, () => boolean]} */
function useTap(meaning) {
  const [seen, setSeen] = useState(/** @type {{meaning: unknown} | null} */ (null));
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSeen({ meaning }), NOTICING);
    return () => clearTimeout(timer);
  }, [meaning]);
  const noticed = seen !== null && seen.meaning === meaning;
  const take = () => {
    if (!noticed || settling.value) return false;
    settling.set(true);
    setTimeout(() => settling.set(false), SETTLING);
    return true;
  };
  return [!useCell(settling) && noticed, take];
}

/**
 * A button that plays `line`, or else calls `act`; after the question `ask`, if there is one. Its refusal is a toast.
 * With `icon` and no children, `label` is its name. Give it a `meaning` if another seat can change what `act` does.
 * @param {{line?: string, act?: () => unknown, ask?: Question, meaning?: unknown, icon?: string, label?: string,
 *   children?: View, [key: string]: unknown}} props
 */
export function Action({ line, act, ask, meaning = line, icon, label, children, ...more }) {
  const table = useTable();
  const { run, busy } = useAction((problem) => toast(html`<${Problem} of=${problem} />`));
  const [ready, take] = useTap(meaning);
  const work = async () => (!ask || (await confirm(ask))) && (act ? act() : table.play(line ?? ""));
  return html`
    <button type="button" class=${icon && !children ? "plain" : null} aria-label=${label} title=${label}
      aria-busy=${busy || null} aria-disabled=${busy || !ready || null} onClick=${() => take() && run(work)} ...${more}>
      ${icon && html`<${Icon} name=${icon} />`}${children}
    </button>`;
}

const FormContext = createContext({ busy: false, problem: /** @type {Refusal | null} */ (null) });

/** A form that calls `act` when it is submitted. It holds a `Submit`. A refusal is shown for as long as `about` stays the same. @param {{act: () => unknown, about?: unknown, children: View, [key: string]: unknown}} props */
export function Form({ act, about, children, ...more }) {
  const { run, busy, problem: last } = useAction();
  const sent = useRef(about);
  const problem = sent.current === about ? last : null;
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    sent.current = about;
    run(act);
  };
  return html`<form onSubmit=${submit} ...${more}><${FormContext.Provider} value=${{ busy, problem }}>${children}<//></form>`;
}

/** The last refusal of the form that holds it. */
export const FormProblem = () => html`<${Problem} of=${useContext(FormContext).problem} />`;

/** @param {{meaning?: unknown, children: View, [key: string]: unknown}} props */
export function Submit({ meaning, children, ...more }) {
  const { busy } = useContext(FormContext);
  const [ready, take] = useTap(meaning);
  // Enter in a box clicks this button too, with a count of 0: a keyboard does not bounce.
  const tap = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 0 && !take()) event.preventDefault();
  };
  return html`<button class="primary" aria-busy=${busy || null} aria-disabled=${busy || !ready || null} onClick=${tap} ...${more}>${children}</button>`;
}
