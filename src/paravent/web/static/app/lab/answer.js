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
        ${/^(localhost|127\.|\[::1])/.test(new URL(link.link).hostname) && html`<p class="warning">${_("For now this link opens on this computer alone. To send the work to someone, download it.")}</p>`}
        ${note && html`<p class="note">${note}</p>`}
      <//>`
    }`;
}

/** A button for each file that the answer can be. @param {{name: string, result: import("../core/types.d.ts").Result, ask: (format: string) => Promise<Blob>}} props */
export function Downloads({ name, result, ask }) {
  const stem = (name.match(/[\p{L}\p{N}+]+/gu) ?? ["paravent"]).slice(0, 12).join("-");
  const formats = [...(result.figure?.charts.length ? ["png", "svg"] : []), ...(result.figure ? ["csv"] : [])];
  const save = async (/** @type {string} */ format) => download(`${stem}.${format}`, await ask(format));
  return formats.map((format) => html`<${Action} act=${() => save(format)}>${format.toUpperCase()}<//>`);
}
