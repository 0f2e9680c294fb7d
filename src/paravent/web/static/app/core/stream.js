// The log as it grows. EventSource cannot send a token in a header, so the stream is read through fetch.

import { hear } from "./server.js";

const SILENCE = 35_000; // ms; the server speaks every 15 seconds
const RETRY = 1_500;
const GREETING = 3_000; // a stream speaks at once, unless a proxy holds it back: the page then polls

/**
 * @typedef {object} Listener
 * @property {(entry: import("./types.d.ts").Entry) => void} entry
 * @property {() => void} changed the table may be different
 * @property {(yes: boolean) => void} connected
 * @property {(error: {message: string}) => void} refused nothing follows this
 */

/**
 * Give each entry after `last`, once and in order, through sleep, lost networks and restarts.
 * @param {import("./server.js").Client} client @param {number} last @param {Listener} listener
 */
export function follow(client, last, { entry, changed, connected, refused }) {
  /** @type {AbortController | undefined} */
  let reading;
  let [timer, ended, polling, failed] = [0, false, false, true];

  /** @param {number} delay */
  function restartIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(restart, delay);
  }

  /** True if it was a poll, and was answered. @param {AbortSignal} signal */
  async function read(signal) {
    const headers = { ...client.headers, "Last-Event-ID": String(last) };
    // After a failure, a poll is answered at once, so that the page knows that it is back.
    const path = polling ? `/ui${client.base}/events?poll=${failed ? "now" : "wait"}` : `/api${client.base}/events`;
    const response = await fetch(path, { headers, signal });
    if ([401, 404].includes(response.status)) {
      refused((await response.json()).error);
      ended = true;
    }
    if (!(response.ok && response.body)) return false;
    connected(true);
    const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      restartIn(SILENCE);
      hear();
      const events = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events.filter((event) => event !== ": alive")) {
        const data = event.split("\n").find((row) => row.startsWith("data: "));
        if (data) {
          const next = JSON.parse(data.slice("data: ".length));
          last = next.id;
          entry(next);
        }
        changed();
      }
    }
    return polling;
  }

  function poll() {
    polling = true;
    restart();
  }

  async function restart() {
    reading?.abort();
    clearTimeout(timer);
    // A browser allows a site six connections: a page that nobody looks at gives up its own.
    if (document.hidden || ended) return;
    reading = new AbortController();
    const { signal } = reading;
    restartIn(SILENCE);
    if (!polling) {
      clearTimeout(timer);
      timer = setTimeout(poll, GREETING);
    }
    const answered = await read(signal).catch(() => false);
    if (signal.aborted) return;
    failed = !answered;
    if (answered) {
      changed(); // what makes no entry may have happened between two polls
      return restartIn(0);
    }
    connected(false);
    restartIn(RETRY);
  }

  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  restart();
}
