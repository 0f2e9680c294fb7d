// An answer in the lab: its charts, its files, and a link that asks the question again.

import { _ } from "../core/given.js";
import { html, useState } from "../core/preact.js";
import { request } from "../core/server.js";
import { Action } from "../ui/actions.js";
import { download } from "../ui/files.js";
import { LinkBox } from "../ui/links.js";
import { Dialog } from "../ui/notices.js";

const SENT = 2000; // characters: a longer link has no QR code, so the server need not see it

/** A button that shows the link to `page`, with `holding` after its `#`. @param {{page?: string, holding: Record<string, string>, title: string, note?: string | false}} props */
export function Share({ page = "/", holding, title, note }) {
  const [link, setLink] = useState(/** @type {{link: string, qr: string} | null} */ (null));
  async function make() {
    const hash = `#${new URLSearchParams(holding)}`;
    const long = hash.length > SENT;
    const made = await request("/ui/links", { body: { path: long ? page : page + hash } });
    setLink(long ? { link: made.link + hash, qr: "" } : made);
  }
  return html`
    <${Action} act=${make}>${_("Link")}<//>
    ${
      link &&
      html`
      <${Dialog} title=${title} onClose=${() => setLink(null)}>
        <${LinkBox} ...${link} label=${_("Link")} />
        ${note && html`<p class="note">${note}</p>`}
      <//>`
    }`;
}

/** A button for each file that the answer can be. @param {{result: import("../core/types.d.ts").Result, ask: (format: string) => Promise<Blob>}} props */
export function Downloads({ result, ask }) {
  const formats = [...(result.figure?.charts.length ? ["png", "svg"] : []), ...(result.figure ? ["csv"] : [])];
  const save = async (/** @type {string} */ format) => download(`paravent.${format}`, await ask(format));
  return formats.map((format) => html`<${Action} act=${() => save(format)}>${format.toUpperCase()}<//>`);
}
