// Whether this browser is the host's, and the ways in that the host has opened.

import { Cell, keep, recall } from "../core/cell.js";
import { Refusal, request } from "../core/server.js";
import { fragment } from "../ui/shell.js";

/**
 * @typedef {object} Doors
 * @property {string[]} room the addresses on the local network, the likeliest first
 * @property {boolean} fixed the room was opened by a flag, and cannot be shut
 * @property {string | null} tunnel
 * @property {{page: string, command: string | null} | null} install how to get cloudflared, if it is missing
 */

/** Null for anyone but the host. */
export const doors = new Cell(/** @type {Doors | null} */ (null));

/** A secret that the link offers is kept only if the server takes it, so no other link can spoil the one held. @param {string | null} [offered] */
export async function lookAtDoors(offered) {
  if (!offered && !recall("host", "")) return;
  try {
    doors.set(await request("/host", { headers: offered ? { "Paravent-Host": offered } : {} }));
    if (offered) keep("host", offered);
  } catch (problem) {
    if (!(problem instanceof Refusal)) throw problem;
    if (offered) await lookAtDoors();
    else if (problem.status === 403) doors.set(null);
  }
}

export const recognised = lookAtDoors(fragment.get("host")?.match(/^[\w-]+$/)?.[0]);

// A new start opens a new tab, whose secret serves the older ones too.
addEventListener("storage", ({ key }) => key === "paravent:host" && lookAtDoors());
