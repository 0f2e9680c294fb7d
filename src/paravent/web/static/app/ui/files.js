// Files on their way to and from the table.

import { _, given } from "../core/given.js";
import { Refusal } from "../core/server.js";

/**
 * A file or a text, as a line's `file`. Its bytes are sent as they are: the table knows how people save them.
 * @param {File | string} content @returns {Promise<import("../core/types.d.ts").Upload>}
 */
export async function upload(content) {
  const file = typeof content === "string" ? new File([content], "") : content;
  if (file.size > given.largestFile) {
    throw new Refusal(413, { message: _("A file may have at most {most} MB.", { most: given.largestFile / 1e6 }) });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** @param {string} name @param {BlobPart} content @param {string} [type] */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
