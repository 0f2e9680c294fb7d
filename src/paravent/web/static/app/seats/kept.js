// The seats taken in this browser, by table id.

import { keptCell, recall } from "../core/cell.js";

/** @typedef {{token: string, name: string, as?: string}} KeptSeat `name` is the table's, and `as` the seat's */

/** @type {import("../core/cell.js").Cell<Record<string, KeptSeat> | undefined>} */
export const keptSeats = keptCell("seats");

/** `undefined` forgets it. @param {string} id @param {KeptSeat | undefined} seat */
export function keepSeat(id, seat) {
  // Read again, since another tab may have taken a seat meanwhile.
  const { [id]: _former, ...others } = { ...recall("seats", keptSeats.value) };
  keptSeats.set(seat ? { ...others, [id]: seat } : others);
}
