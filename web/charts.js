// Charts as lists of shapes, which are drawn as SVG on the page and on a canvas for a PNG.
import { h, svg } from "./dom.js";
import { percent, t, whole } from "./language.js";

/** @typedef {keyof typeof INKS} Ink */
/** @typedef {{ tag: string, ink: Ink, at: Record<string, any>, text?: string, href?: string }} Shape */
/** @typedef {{ width: number, top: number, height: number, shapes: Shape[] }} Chart */

/** For a slide. On the page, charts.css follows the theme. */
const INKS = {
  paper: "#ffffff",
  text: "#1f2933",
  faint: "#5f6b7a",
  rule: "#cfd6de",
  bar: "#9dbbdd",
  box: "#eaf1f9",
  line: "#a8480f",
};
const FONT = '"Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI", Meiryo, sans-serif';
const WORD_CUTTER = new Intl.Segmenter("ja", { granularity: "word" });
export const LINE_HEIGHT = 17;

export function chartWidth() {
  return innerWidth < 640 ? 380 : 900;
}

/** Lines of 13-pixel text, broken between words where that can be done. Nothing is cut off. */
export function wrap(/** @type {string} */ text, /** @type {number} */ width) {
  const size = (/** @type {string} */ line) =>
    [...line].reduce((sum, character) => sum + (character > "\xff" ? 13 : 7.5), 0);
  const lines = [""];
  for (const { segment } of WORD_CUTTER.segment(text)) {
    for (const piece of size(segment) > width ? [...segment] : [segment]) {
      if (size(lines.at(-1) + piece) > width) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines;
}

/** @param {string} text @param {number} x @param {number} y @param {Ink} ink @returns {Shape} */
export function label(text, x, y, ink = "text", anchor = "middle", weight = 400, size = 13) {
  const at = { x, y, "text-anchor": anchor, "font-weight": weight, "font-size": size };
  return { tag: "text", ink, at, text };
}

/** @param {Ink} ink @param {number[][]} points @returns {Shape} */
export function stroke(ink, points, width = 1) {
  return { tag: "polyline", ink, at: { points, "stroke-width": width } };
}

/**
 * @param {Ink} ink @param {number} x @param {number} y @param {number} width @param {number} height
 * @param {string} [href] @returns {Shape}
 */
export function block(ink, x, y, width, height, href) {
  return { tag: "rect", ink, at: { x, y, width, height, rx: 3 }, href };
}

/** @param {number[][]} points @returns {Shape[]} */
function curve(points, radius = 3.5) {
  /** @type {Shape[]} */
  const dots = points.map(([cx, cy]) => ({
    tag: "circle",
    ink: "line",
    at: { cx, cy, r: radius },
  }));
  return [stroke("line", points, 1.8), ...dots];
}

/** @param {string} bars @param {string} line @param {number} width */
function legend(bars, line, width) {
  const x = width - 230;
  return [
    block("bar", x, 6, 12, 12),
    label(bars, x + 18, 17, "faint", "start"),
    stroke(
      "line",
      [x + 96, x + 114].map((each) => [each, 12]),
      1.8,
    ),
    label(line, x + 120, 17, "faint", "start"),
  ];
}

/**
 * @param {{ name: string, documents: number, cumulative: number, href?: string }[]} rows
 * @returns {Chart}
 */
export function paretoChart(rows) {
  const width = chartWidth();
  const shown = rows.slice(0, width < 500 ? 5 : 10);
  const slot = Math.min(width / shown.length, 150);
  const [floor, room] = [230, 185];
  const reach = Math.ceil(10 * shown[shown.length - 1].cumulative) / 10;
  const points = shown.map((row, i) => [(i + 0.5) * slot, floor - (room * row.cumulative) / reach]);
  const names = shown.map((row) => wrap(row.name, slot - 8));
  const columns = shown.flatMap((row, i) => {
    const [x, height] = [points[i][0], (room * row.documents) / shown[0].documents];
    return [
      block("bar", x - 0.38 * slot, floor - height, 0.76 * slot, height, row.href),
      { ...label(whole(row.documents), x, floor + 20, "text", "middle", 700, 15), href: row.href },
      ...names[i].map((line, k) => label(line, x, floor + 40 + k * LINE_HEIGHT)),
    ];
  });
  const shapes = [
    ...columns,
    stroke(
      "rule",
      [0, width].map((x) => [x, floor]),
    ),
    ...curve(points),
    ...points.map(([x, y], i) => label(percent(shown[i].cumulative, 0), x, y - 9, "line")),
    ...legend(t("reports"), t("cumulative"), width),
  ];
  const lines = Math.max(...names.map((name) => name.length));
  return { width, top: 0, height: floor + 34 + lines * LINE_HEIGHT, shapes };
}

/** @param {{ name: string, value: number, text: string, href?: string }[]} rows @returns {Chart} */
export function barChart(rows, width = chartWidth()) {
  const left = Math.round(width * (width < 500 ? 0.45 : 0.28));
  const most = Math.max(...rows.map((row) => row.value)) || 1;
  const room = width - left - 12 - 8 * Math.max(...rows.map((row) => row.text.length));
  let y = 4;
  const shapes = rows.flatMap((row) => {
    const lines = wrap(row.name, left - 12);
    const [top, length] = [y, (room * row.value) / most];
    const middle = top + (lines.length * LINE_HEIGHT) / 2;
    y += lines.length * LINE_HEIGHT + 11;
    return [
      ...lines.map((line, k) => label(line, left - 10, top + 13 + k * LINE_HEIGHT, "text", "end")),
      block("bar", left, middle - 9, length, 18, row.href),
      { ...label(row.text, left + length + 6, middle + 5, "text", "start"), href: row.href },
    ];
  });
  return { width, top: 0, height: y - 4, shapes };
}

/** Periods without any report are not listed, but keep their place on the axis. */
function periodNumber(/** @type {string} */ name) {
  const [year, month] = name.split("-").map(Number);
  return month ? 12 * year + month : year;
}

/** The top of an axis, whose half is a round number too. @param {number} value */
function roundedUp(value) {
  const unit = 2 * 10 ** Math.floor(Math.log10(value / 2));
  return unit * Math.ceil(value / unit);
}

/**
 * @param {{ name: string, documents: number, share: number | null, href?: string }[]} periods
 * @returns {Chart}
 */
export function trendChart(periods) {
  const width = chartWidth();
  const [left, floor, room] = [44, 220, 180];
  const places = periods.map(({ name }) => periodNumber(name) - periodNumber(periods[0].name));
  const slot = (width - left - 52) / (places[places.length - 1] + 1);
  const most = roundedUp(Math.max(2, ...periods.map((period) => period.documents)));
  const highest = roundedUp(Math.max(0.002, ...periods.map((period) => period.share ?? 0)));
  const scale = [0, 0.5, 1].flatMap((part) => [
    stroke(
      "rule",
      [left, width - 52].map((x) => [x, floor - room * part]),
    ),
    label(whole(most * part), left - 6, floor - room * part + 4, "faint", "end"),
    label(percent(highest * part), width - 48, floor - room * part + 4, "line", "start"),
  ]);
  const x = (/** @type {number} */ i) => left + (places[i] + 0.5) * slot;
  const columns = periods.flatMap(({ name, documents, href }, i) => {
    const height = (room * documents) / most;
    const column = block("bar", x(i) - 0.36 * slot, floor - height, 0.72 * slot, height, href);
    return places[i] % Math.ceil(66 / slot)
      ? [column]
      : [column, label(name, x(i), floor + 19, "faint")];
  });
  const points = periods.flatMap(({ share }, i) =>
    share == null ? [] : [[x(i), floor - (room * share) / highest]],
  );
  const line = curve(points, Math.min(3.5, slot / 4));
  const shapes = [...scale, ...columns, ...line, ...legend(t("reports"), t("ofAll"), width)];
  return { width, top: 0, height: floor + 28, shapes };
}

/** On white, under its title. @param {Chart} chart @param {string[]} titles @returns {Chart} */
export function titled(chart, [title, ...details]) {
  const heads = wrap(title, (chart.width * 13) / 18);
  const lines = details.flatMap((detail) => wrap(detail, chart.width));
  const top = -(heads.length * 26 + lines.length * LINE_HEIGHT + 22);
  const below = top + heads.length * 26 + 22;
  const shapes = [
    block("paper", -24, top - 4, chart.width + 48, chart.height - top + 20),
    ...heads.map((line, i) => label(line, 0, top + 28 + i * 26, "text", "start", 700, 18)),
    ...lines.map((line, i) => label(line, 0, below + i * LINE_HEIGHT, "faint", "start")),
    ...chart.shapes.map((shape) => ({ ...shape, href: undefined })),
  ];
  return { width: chart.width, top, height: chart.height - top + 12, shapes };
}

/** @param {Chart} chart */
export function chartSvg({ width, top, height, shapes }, margin = 0) {
  const elements = shapes.map(({ tag, ink, at, text, href }) => {
    const paint = tag === "polyline" ? { fill: "none", stroke: INKS[ink] } : { fill: INKS[ink] };
    const element = svg(tag, { ...at, ...paint, class: ink }, text);
    return href ? svg("a", { href, tabindex: -1 }, element) : element;
  });
  const outer = width + 2 * margin;
  const frame = { viewBox: [-margin, top, outer, height].join(" "), width: outer, height };
  return svg("svg", { ...frame, "font-family": FONT }, elements);
}

/** @param {Chart} chart @param {string} title */
export function figure(chart, title) {
  return h("figure", { "aria-label": title }, chartSvg(chart));
}

/** The page's policy allows no image, so an SVG can't be drawn onto it. @param {Chart} chart */
export function chartCanvas({ width, top, height, shapes }, margin = 0, scale = 2) {
  const canvas = h("canvas", { width: (width + 2 * margin) * scale, height: height * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(scale, 0, 0, scale, margin * scale, -top * scale);
  for (const { tag, ink, at, text } of shapes) {
    pen.fillStyle = pen.strokeStyle = INKS[ink];
    pen.beginPath();
    if (tag === "text") {
      pen.font = `${at["font-weight"]} ${at["font-size"]}px ${FONT}`;
      pen.textAlign = at["text-anchor"] === "middle" ? "center" : at["text-anchor"];
      pen.fillText(text ?? "", at.x, at.y);
    } else if (tag === "polyline") {
      for (const [x, y] of at.points) pen.lineTo(x, y);
      pen.lineWidth = at["stroke-width"];
      pen.stroke();
    } else {
      if (tag === "circle") pen.arc(at.cx, at.cy, at.r, 0, 2 * Math.PI);
      else pen.roundRect(at.x, at.y, at.width, at.height, at.rx);
      pen.fill();
    }
  }
  return canvas;
}
