// State that lives outside any one component, and state that outlives the page.

import { useLayoutEffect, useState } from "./preact.js";

/** A value that components can follow. It is replaced, never changed in place. @template T */
export class Cell {
  /** @type {Set<() => void>} */
  #watchers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    if (value === this.value) return;
    this.value = value;
    for (const watcher of [...this.#watchers]) watcher();
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }
}

/** @template T @param {Cell<T>} cell @returns {T} */
export function useCell(cell) {
  const [, show] = useState(cell.value);
  useLayoutEffect(() => {
    const follow = () => show(() => cell.value);
    follow();
    return cell.watch(follow);
  }, [cell]);
  return cell.value;
}

/** What this browser remembers. @template T @param {string} name @param {T} absent @returns {T} */
export function recall(name, absent) {
  try {
    return JSON.parse(localStorage.getItem(`paravent:${name}`) ?? "null") ?? absent;
  } catch {
    return absent;
  }
}

/** `undefined` forgets it. @param {string} name @param {unknown} value */
export function keep(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(`paravent:${name}`);
    else localStorage.setItem(`paravent:${name}`, JSON.stringify(value));
  } catch {
    // storage is refused or full: the value lasts as long as the page
  }
}

/** @type {Map<string, Cell<any>>} */
const kept = new Map();

/** A cell that survives a reload, Back and the language button. @template T @param {string} name @returns {Cell<T | undefined>} */
export function keptCell(name) {
  const known = kept.get(name);
  if (known) return known;
  const cell = new Cell(recall(name, /** @type {T | undefined} */ (undefined)));
  cell.watch(() => keep(name, cell.value));
  kept.set(name, cell);
  return cell;
}
