// A result's charts, drawn at the width that they have. Series differ by marker and dashes as well as by colour.

import { _, language, percent } from "../core/given.js";
import { html, useLayoutEffect, useRef, useState } from "../core/preact.js";
import { useDraft } from "../core/table.js";
import { body, notes } from "./display.js";

/** @import {Chart, Result} from "../core/types.d.ts" */

const HEIGHT = 220;
const [TOP, BOTTOM, LEFT, RIGHT] = [10, 38, 44, 10];
const MARKERS = ["M-3 0a3 3 0 106 0 3 3 0 10-6 0", "M-3-3h6v6h-6z", "M0-4l4 7h-8z", "M0-4l4 4-4 4-4-4z"];
const DASHES = ["", "7 4", "2 4", "9 3 2 3"];

/** @param {number | string | null} value @param {string} [unit] */
export function figure(value, unit) {
  if (typeof value !== "number") return value ?? "–";
  if (unit === "chance") {
    const maximumFractionDigits = value < 0.001 || value > 0.999 ? 4 : 1;
    return value.toLocaleString(language, { style: "percent", maximumFractionDigits });
  }
  const maximumFractionDigits = unit === "precise" ? 3 : 2;
  return (unit === "change" ? 100 * value : value).toLocaleString(language, { maximumFractionDigits });
}

/** Round values from at most `low` to at least `high`. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough * 0.999) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: Math.max(1, last - first) + 1 }, (_none, i) => (first + i) * step);
}

/** @param {number} s the series @param {number[]} at */
const marker = (s, [x, y]) => html`<path class="marker" d=${MARKERS[s % 4]} transform=${`translate(${x} ${y})`} />`;

/** @param {number} s @param {number[][]} points */
const curve = (s, points) =>
  html`<polyline points=${points.join(" ")} stroke-dasharray=${DASHES[(s + (s >> 2)) % 4]} />`;

/** @param {Chart} chart */
const valuesOf = ({ series }) => series.flatMap((one) => one.values).map((value) => value ?? 0);

/** @param {Chart} chart @param {number} width */
function plot(chart, width) {
  const { kind, xs, series, unit } = chart;
  const levels = ticks(Math.min(0, ...valuesOf(chart)), Math.max(0, ...valuesOf(chart)));
  const span = levels[levels.length - 1] - levels[0];
  const y = (/** @type {number} */ value) => HEIGHT - BOTTOM - ((value - levels[0]) / span) * (HEIGHT - TOP - BOTTOM);
  const slot = (width - LEFT - RIGHT) / xs.length;
  const [numbers, end] = [xs.filter((one) => typeof one === "number"), xs.length - 1];
  const scaled = kind === "lines" && end > 0 && numbers.length === xs.length;
  const x = (/** @type {number} */ i) =>
    LEFT + slot / 2 + slot * (scaled ? ((numbers[i] - numbers[0]) / (numbers[end] - numbers[0])) * end : i);
  const every = Math.ceil((8 + 7 * Math.max(...xs.map((one) => figure(one).length))) / slot);
  const thick = (0.8 * slot) / series.length;

  const drawn = series.map((one, s) => {
    const points = one.values.flatMap((value, i) => (value == null ? [] : [[x(i), y(value)]]));
    const bar = (/** @type {number[]} */ [px, py]) =>
      html`<rect x=${px - 0.4 * slot + s * thick} y=${Math.min(py, y(0))} width=${thick} height=${Math.abs(py - y(0))} />`;
    const marked = points.filter((_point, i) => i % Math.ceil(16 / slot) === 0);
    const shapes = kind === "bars" ? points.map(bar) : [curve(s, points), marked.map((point) => marker(s, point))];
    return html`<g class=${`series-${s % 8}`}>${shapes}</g>`;
  });
  const level = (/** @type {number} */ value) => html`
    <path class="level" d=${`M${LEFT} ${y(value)}H${width - RIGHT}`} />
    <text class="end" x=${LEFT - 5} y=${y(value) + 4}>${figure(value, unit)}</text>`;
  return html`
    <svg class="plot" viewBox=${`0 0 ${width} ${HEIGHT}`} aria-hidden="true">
      ${levels.map(level)}
      ${xs.map((one, i) => i % every === 0 && html`<text x=${x(i)} y=${HEIGHT - BOTTOM + 15}>${figure(one)}</text>`)}
      <text x=${(LEFT + width) / 2} y=${HEIGHT - 4}>${chart.x}</text>
      ${drawn}
    </svg>`;
}

/** @param {Chart} chart */
function legend({ kind, series }) {
  const sample = (/** @type {number} */ s) =>
    kind === "bars" ? html`<rect x="6" width="18" height="12" />` : [curve(s, [[0, 6, 30, 6]]), marker(s, [15, 6])];
  const items = series.map(
    ({ name }, s) => html`<li><svg class=${`series-${s % 8}`} viewBox="0 0 30 12">${sample(s)}</svg>${name}</li>`,
  );
  return html`<ul class="legend">${items}</ul>`;
}

/** Bars that have names lie flat, each with its name beside it and its value after it. @param {Chart} chart */
function flat(chart) {
  const most = Math.max(...valuesOf(chart).map(Math.abs)) || 1;
  const bar = (/** @type {number | null} */ value, /** @type {number} */ s) => {
    if (value === null) return null;
    const width = `calc((100% - 4.2rem) * ${Math.abs(value) / most})`;
    return html`<div><span class=${`flat series-${s % 8}`} style=${{ width }}></span>${figure(value, chart.unit)}</div>`;
  };
  const rows = chart.xs.map(
    (name, i) => html`<span>${name}</span><div>${chart.series.map((one, s) => bar(one.values[i], s))}</div>`,
  );
  return html`<div class="flats">${rows}</div>`;
}

/** @param {Chart} chart */
function heat(chart) {
  const { x, y, xs, series, unit } = chart;
  const most = Math.max(...valuesOf(chart)) || 1;
  const cell = (/** @type {number | null} */ value) => html`
    <td style=${{ "--heat": `${(45 * Math.max(0, value ?? 0)) / most}%` }}>
      ${unit === "chance" && value != null ? percent(value) : figure(value, unit)}
    </td>`;
  return html`
    <div class="wide" tabindex="0">
      <table class="heat">
        <caption>↓ ${x}${y !== chart.title && ` · → ${y}`}</caption>
        <tr><td></td>${series.map(({ name }) => html`<th scope="col">${name}</th>`)}</tr>
        ${xs.map((one, i) => html`<tr><th scope="row">${figure(one)}</th>${series.map(({ values }) => cell(values[i]))}</tr>`)}
      </table>
    </div>`;
}

/** @param {number} place */
export const letter = (place) => String.fromCharCode(65 + place);

/** A comparison's verdict names its rolls by their letters. @param {Chart} chart @returns {Chart} */
const lettered = (chart) => ({
  ...chart,
  series: chart.series.map((one, place) => ({ ...one, name: `${letter(place)}. ${one.name}` })),
});

/** @param {{chart: Chart}} props */
export function Plot({ chart }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [width, setWidth] = useState(280);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(() => setWidth(Math.max(280, box.current?.clientWidth ?? 0)));
    if (box.current) watcher.observe(box.current);
    return () => watcher.disconnect();
  }, []);
  const named = chart.kind === "bars" && chart.xs.some((one) => typeof one === "string");
  const grid = chart.kind === "grid";
  return html`
    <figure class="chart" ref=${box}>
      <figcaption><strong>${chart.title}</strong>${!grid && html`<small> · ${chart.y}</small>`}</figcaption>
      ${grid ? heat(chart) : [named ? flat(chart) : plot(chart, width), chart.series.length > 1 && legend(chart)]}
    </figure>`;
}

/** One column of a grid in one row, for where the whole is out of sight. @param {{result: Result, stale: boolean, onClick: () => void}} props */
export function Glimpse({ result, stale, onClick }) {
  const [chart] = result.figure?.charts ?? [];
  if (!(result.axes && chart)) return null;
  const crossed = chart.y !== chart.title; // the columns are a second option's values
  const { name, values } = chart.series[crossed ? (chart.series.length - 1) >> 1 : 0];
  const cell = (/** @type {number | null} */ value, /** @type {number} */ i) =>
    html`<span><small>${figure(chart.xs[i])}</small>${chart.unit === "chance" && value != null ? percent(value) : figure(value)}</span>`;
  return html`
    <button type="button" class="glimpse" data-old=${stale} onClick=${onClick}>
      <small>${crossed ? `${chart.title} · ${chart.y} ${name}` : name} · ${chart.x} →</small>${values.slice(0, 8).map(cell)}
    </button>`;
}

/** The answer to a question: its charts first, and its columns of figures folded under them. @param {{result: Result}} props */
export function Charted({ result }) {
  const [curves, setCurves] = useDraft("curves", false);
  const [shown, all] = [result.display, result.figure?.charts ?? []];
  const gridded = result.axes && all.length > 0;
  /** @type {Chart[]} */
  const charts = gridded ? [curves ? all[all.length - 1] : { ...all[0], kind: "grid" }] : all;
  const way = (/** @type {string} */ label, /** @type {boolean} */ own) =>
    html`<button type="button" aria-pressed=${own === curves} onClick=${() => setCurves(own)}>${label}</button>`;
  return html`
    ${shown.title && html`<h2>${shown.title}</h2>`}
    ${shown.verdict && html`<p class="verdict long">${shown.verdict}</p>`}
    ${charts.map((one) => html`<${Plot} chart=${result.rolls ? lettered(one) : one} />`)}
    ${gridded && html`<p class="buttons">${way(_("Heat map"), false)}${way(_("Curves"), true)}</p>`}
    ${notes(shown.notes)}
    ${shown.body && html`<details open=${!charts.length}><summary>${_("The figures")}</summary>${body(shown.body)}</details>`}`;
}
