// A link to hand to someone: as a QR code, and as text to copy.

import { _ } from "../core/given.js";
import { html, useRef, useState } from "../core/preact.js";
import { spoken } from "./notices.js";

/** @param {{link: string, qr: string, label: string}} props */
export function LinkBox({ link, qr, label }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  const select = () => input.current?.select();
  async function copy() {
    select();
    // A page served over plain HTTP has no clipboard API.
    const writing = navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (!(await (writing ?? document.execCommand("copy")))) return;
    setCopied(link);
    spoken.set(_("Copied"));
  }
  return html`
    <div class="link">
      ${qr && html`<img class="qr" src=${qr} alt=${_("QR code of the link")} />`}
      <div class="copy">
        <input ref=${input} readonly value=${link} aria-label=${label} onFocus=${select} />
        <button type="button" onClick=${copy}>${copied === link ? _("Copied") : _("Copy")}</button>
      </div>
    </div>`;
}
