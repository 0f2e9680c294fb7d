// A die, drawn in its own shape, in a square of 48.

import { _ } from "../core/given.js";
import { html } from "../core/preact.js";

const HEXAGON = "M24 1l20 11.500v23L24 47 4 35.500v-23z";
// By number of sides: the outline, the face that is read, and the height of its number.
/** @type {Record<number, [string, string, number]>} */
const SHAPES = {
  4: ["M24 3l22 40H2z", "", 36],
  6: ["M12 4h24a8 8 0 018 8v24a8 8 0 01-8 8H12a8 8 0 01-8-8V12a8 8 0 018-8z", "", 31],
  8: [HEXAGON, "M24 1l20 34.500H4z", 32],
  10: ["M24 1l22 20v8L24 47 2 29v-8z", "M24 1l14 29-14 8-14-8zM2 29l8 1M46 29l-8 1M24 38v9", 31],
  12: ["M24 1l14 5 8 11v14l-8 11-14 5-14-5-8-11V17l8-11z", "M24 8l15 11-6 18H15L9 19z", 31],
  20: [HEXAGON, "M24 8l16 27H8zM24 1v7M4 35.500L8 35M44 35.500L40 35", 31],
};
/** @type {[string, string, number]} */
const COIN = ["M24 3a21 21 0 100 42 21 21 0 000-42z", "", 31];

// Places on a grid of three by three.
/** @type {Record<number, number[]>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

// Each look has its sign as well as its colour.
/** @type {Record<string, string>} */
const SIGNS = {
  opens: "M41 0l2.200 4.800L48 7l-4.800 2.200L41 14l-2.200-4.800L34 7l4.800-2.200z",
  marked: "M41 2a5 5 0 100 10 5 5 0 000-10z",
  dropped: "M4 44L44 4",
  rerolled: "M4 44L44 4M34 4h10v10",
};

/** @param {string} face @param {string} look */
function said(face, look) {
  /** @type {Record<string, string>} */
  const looks = {
    opens: _("{face}, which adds a die", { face }),
    marked: _("{face}, marked", { face }),
    dropped: _("{face}, dropped", { face }),
    rerolled: _("{face}, rolled again", { face }),
  };
  return looks[look] ?? face;
}

/** @param {{die: import("../core/types.d.ts").Die}} props */
export function Die({ die: [face, sides, look, colour] }) {
  const [outline, facets, baseline] = SHAPES[sides] ?? COIN;
  const pips = sides === 6 && typeof face === "number" && PIPS[face];
  const text = String(face);
  const style = colour && CSS.supports("color", colour) ? { "--edge": colour } : undefined;
  return html`
    <svg class=${`die ${look}`} viewBox="0 0 48 48" role="img" aria-label=${said(text, look)} style=${style}>
      <path class="outline" d=${outline} />
      ${facets && html`<path class="facets" d=${facets} />`}
      ${
        pips
          ? html`<path class="pips" d=${pips.map((at) => `M${14 + 10 * (at % 3)} ${14 + 10 * Math.floor(at / 3)}h0`).join("")} />`
          : html`<text x="24" y=${baseline} font-size=${Math.min(21, 64 / (text.length + 1.5))}>${text}</text>`
      }
      ${SIGNS[look] && html`<path class="sign" d=${SIGNS[look]} />`}
    </svg>`;
}
