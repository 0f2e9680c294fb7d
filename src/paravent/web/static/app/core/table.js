// The table as this page knows it: its state, read again after each event, and the end of its log.

import { download } from "../ui/files.js";
import { Cell, keptCell, useCell } from "./cell.js";
import { createContext, useContext, useEffect, useState } from "./preact.js";
import { Client, heard, pause, Refusal } from "./server.js";
import { follow } from "./stream.js";

/** @import {Entry, Result, State, Upload} from "./types.d.ts" */
/** @typedef {{key: number, line: string, result: Result, after: number}} Aside an answer that is in no log */

export const PAGE = 40; // entries
export const MOST_ENTRIES = 200; // that the page holds, however long the evening
const MOST_ASIDES = 50;

/** On the home page its client is a visitor, and it has asides but no state. */
export class Table {
  state = new Cell(/** @type {State | null} */ (null));
  entries = new Cell(/** @type {Entry[]} */ ([]));
  asides = new Cell(/** @type {Aside[]} */ ([]));
  /** The newest entry that came while the page was open. */
  news = new Cell(/** @type {Entry | null} */ (null));
  /** The answer to this page's last line. */
  played = new Cell(/** @type {Result | null} */ (null));
  connected = new Cell(true);
  /** Why this page no longer has its seat. */
  refused = new Cell("");
  /** @type {Promise<void> | null} */
  #reading = null;
  #stale = false;
  #asides = 0;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
  }

  /** Read the state, then follow the log. */
  async open() {
    await this.refresh();
    const known = this.state.value?.last ?? 0;
    const after = Math.max(0, known - PAGE);
    // Not by the stream, which a proxy may hold back for some seconds. If this read fails, the stream has them too.
    if (known)
      this.entries.set((await this.client.api(`/log?after=${after}&limit=${PAGE}`).catch(() => ({}))).entries ?? []);
    follow(this.client, this.entries.value.at(-1)?.id ?? after, {
      entry: (entry) => {
        const undone = (/** @type {Entry} */ one) => (entry.undoes?.includes(one.id) ? { ...one, undone: true } : one);
        this.entries.set([...this.entries.value.slice(1 - MOST_ENTRIES).map(undone), entry]);
        if (entry.id > known) this.news.set(entry);
      },
      changed: () => this.refresh(),
      connected: (yes) => this.connected.set(yes),
      refused: ({ message }) => this.refused.set(message),
    });
  }

  /** One read at a time, and one more if the table changed meanwhile. */
  refresh() {
    this.#stale = true;
    this.#reading ??= this.#read().finally(() => {
      this.#reading = null;
    });
    return this.#reading;
  }

  async #read() {
    while (this.#stale) {
      this.#stale = false;
      try {
        /** @type {State} */
        const state = await this.client.ui("");
        this.state.set({ ...state, gm: state.seats.some((seat) => seat.gm && seat.number === state.seat) });
      } catch (problem) {
        if (problem instanceof Refusal && [401, 404].includes(problem.status)) return this.refused.set(problem.message);
        this.#stale = true;
        await pause(2);
      }
    }
  }

  /**
   * Play a line. If it is logged, its card comes by the stream, in its place among the others.
   * @param {string} line @param {Upload} [file]
   */
  play = async (line, file) => {
    const result = await this.client.play(line, file);
    if (result.file) download(result.file.name, result.file.content, result.file.media);
    else if (!result.id) {
      const after = this.entries.value.at(-1)?.id ?? 0;
      this.asides.set([...this.asides.value.slice(1 - MOST_ASIDES), { key: ++this.#asides, line, result, after }]);
    }
    this.played.set(result);
    // The button stays busy until the page shows what it did, but not for as long as the network is away.
    if (result.id) await Promise.race([this.refresh(), pause(3)]);
    return result;
  };
}

export const TableContext = createContext(new Table(new Client()));

export const useTable = () => useContext(TableContext);

/** The table's state, for a panel that is shown only at a table. */
export const useTableState = () => /** @type {State} */ (useCell(useTable().state));

/**
 * Like `useState`, for anything typed or picked: it is kept for this table, through reloads. `undefined` forgets it.
 * @template T @param {string} name @param {T} initial
 * @returns {[T, (value: T | undefined) => void]}
 */
export function useDraft(name, initial) {
  /** @type {Cell<T | undefined>} */
  const cell = keptCell(`draft${useTable().client.base}:${name}`);
  return [useCell(cell) ?? initial, (value) => cell.set(value)];
}

/**
 * The answer to a read, made again whenever `key` changes, and when a silent server is back. A null key reads nothing.
 * Until the new answer comes, `value` is the last one and `current` is false.
 * @template T @param {string | null} key @param {(signal: AbortSignal) => Promise<T>} read
 * @returns {{value?: T, problem?: Refusal, current: boolean}}
 */
export function useRead(key, read, delay = 0) {
  const [got, setGot] = useState(/** @type {{key?: string, value?: T, problem?: Refusal}} */ ({}));
  useEffect(() => {
    if (key === null) return;
    const stop = new AbortController();
    let unwatch = () => {};
    const attempt = () =>
      read(stop.signal).then(
        (value) => stop.signal.aborted || setGot({ key, value }),
        (problem) => {
          if (stop.signal.aborted) return;
          if (!(problem instanceof Refusal)) throw problem;
          setGot({ key, problem });
          if (problem.status !== 0) return;
          unwatch = heard.watch(() => {
            unwatch();
            attempt();
          });
        },
      );
    const timer = setTimeout(attempt, delay * 1000);
    return () => {
      clearTimeout(timer);
      unwatch();
      stop.abort();
    };
  }, [key]);
  return key === null ? { current: false } : { value: got.value, problem: got.problem, current: got.key === key };
}
