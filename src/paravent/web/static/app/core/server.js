// Requests, to the server at large or as a seat at one table. Each ends, with an answer or a `Refusal`.

import { Cell, recall } from "./cell.js";
import { _ } from "./given.js";

/** @import {Result, Upload} from "./types.d.ts" */
/** @typedef {{method?: string, body?: any, headers?: Record<string, string>, signal?: AbortSignal, patience?: number}} Sending */

const PATIENCE = 8; // seconds, for all but a heavy question
const PONDERING = 45;
const RETRIES = [0.3, 1, 2, 4];
const GIVE_UP = 15; // seconds, after which a tap is not sent again

/** How many times the server has been heard from. What was said of its silence is stale once this moves. */
export const heard = new Cell(0);
export const hear = () => heard.set(heard.value + 1);

export class Refusal extends Error {
  /**
   * @param {number} status 0 when no answer came
   * @param {{message: string, code?: string, line?: string, at?: [number, number], [key: string]: unknown}} error
   */
  constructor(status, error) {
    super(error.message);
    this.status = status;
    this.error = error;
    this.heard = heard.value;
  }

  /** It says nothing of the request itself, which may be sent again. */
  get passing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/** @param {string} path @param {Sending} sending @returns {Promise<any>} */
export async function request(path, { method, body, headers, signal, patience = PATIENCE } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience * 1000);
  signal?.addEventListener("abort", () => stop.abort());
  const host = String(recall("host", "")); // only the host's browser has it, and only at this computer's own address
  const json = body && !(body instanceof Blob);
  let response, data;
  try {
    response = await fetch(path, {
      method: method ?? (body ? "POST" : "GET"),
      headers: {
        ...(json && { "Content-Type": "application/json" }),
        ...(host && { "Paravent-Host": host }),
        ...headers,
      },
      body: json ? JSON.stringify(body) : body,
      signal: stop.signal,
    });
    data = await (response.ok && (body?.format || response.status === 204) ? response.blob() : response.json());
  } catch (problem) {
    if (signal?.aborted) throw problem;
    throw new Refusal(0, { message: _("The server does not answer. Check the network, and try again.") });
  } finally {
    clearTimeout(timer);
  }
  hear();
  if (!response.ok) throw new Refusal(response.status, data.error ?? { message: response.statusText });
  return data;
}

/** @param {number} seconds */
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// Not randomUUID, which a page served over plain HTTP does not have.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * A request that acts. It is sent again under one key until an answer comes, so the server acts once.
 * @param {string} path @param {Sending} sending
 */
export async function once(path, sending, key = newKey()) {
  const end = Date.now() + GIVE_UP * 1000;
  for (let tries = 0; ; tries++) {
    try {
      return await request(path, { ...sending, headers: { ...sending.headers, "Idempotency-Key": key } });
    } catch (problem) {
      if (!(problem instanceof Refusal && problem.passing) || tries === RETRIES.length || Date.now() > end)
        throw problem;
      await pause(RETRIES[tries]);
    }
  }
}

/** A seat at a table or, with neither id nor token, a visitor. */
export class Client {
  constructor(id = "", token = "") {
    this.id = id;
    this.token = token;
    this.base = id && `/tables/${id}`;
    /** @type {Record<string, string>} */
    this.headers = token ? { Authorization: `Bearer ${token}` } : {};
  }

  /** A public route. @param {string} path @param {Sending} sending */
  api = (path, sending = {}) => request(`/api${this.base}${path}`, { ...sending, headers: this.headers });

  /** A route for the pages alone. @param {string} path @param {Sending} sending */
  ui = (path, sending = {}) => request(`/ui${this.base}${path}`, { ...sending, headers: this.headers });

  /** A line that changes nothing. @param {string} line @param {AbortSignal} [signal] @param {string} [format] */
  ask = (line, signal, format) => this.ui("/questions", { body: { line, format }, signal, patience: PONDERING });

  /** @param {string} line @param {Upload} [file] @returns {Promise<Result>} */
  play = (line, file) => once(`/api${this.base}/lines`, { body: { line, file }, headers: this.headers });
}
