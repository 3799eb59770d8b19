// Takes tables and charts out of the page: as files, or through the clipboard.
import { chartCanvas, chartSvg, figure, titled } from "./charts.js";
import { attempt, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { activeFilters } from "./filters.js";
import { t } from "./language.js";
import { filtered, outline, send, snapshot } from "./source.js";
import { button, card } from "./widgets.js";

const CHART_MARGIN = 20;

/** @param {Blob} content @param {string} title @param {string} extension */
export function download(content, title, extension) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: `${[...title].slice(0, 60).join("")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The cells as they are shown, without bars, quotes and controls. @param {HTMLElement} holder */
function shownCells(holder) {
  const rows = [...(holder.querySelector("table")?.rows ?? [])];
  return rows
    .filter((row) => !row.matches(".aside"))
    .map((row) =>
      [...row.cells]
        .filter((cell) => !cell.matches(".aside"))
        .map((cell) => (cell.querySelector(".value") ?? cell).textContent ?? ""),
    );
}

/** A spreadsheet would run a cell that starts like a formula. */
function separated(/** @type {string[][]} */ rows, /** @type {string} */ separator) {
  const cell = (/** @type {string} */ text) => {
    const inert = /^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
    const plain = !inert.includes(separator) && !/["\r\n]/.test(inert);
    return plain ? inert : `"${inert.replaceAll('"', '""')}"`;
  };
  return rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("");
}

/** @param {string} text */
async function copyText(text) {
  await navigator.clipboard.writeText(text);
  toast(t("copied"));
}

/**
 * The server gives every row, as the command does. A snapshot has only what it shows.
 * @param {string} title @param {import("./source.js").Question} question
 * @param {HTMLElement} [shown] holds the table to copy; without it, the server's is copied
 */
export function tableTools(title, question, shown) {
  const fetchAs = (/** @type {string} */ format) =>
    send("ask", filtered({ ...question, format, skip: null, evidence: null }));
  const save = async (/** @type {string} */ format) => {
    const content =
      snapshot && shown
        ? new Blob(["\ufeff", separated(shownCells(shown), ",")])
        : await (await fetchAs(format)).blob();
    download(content, title, format);
  };
  const copy = async () =>
    copyText(shown ? separated(shownCells(shown), "\t") : await (await fetchAs("tsv")).text());
  return h(
    "div",
    { class: "tools" },
    button(t("copy"), () => attempt(copy)),
    !snapshot && button("Excel", () => attempt(() => save("xlsx"))),
    button("CSV", () => attempt(() => save("csv"))),
  );
}

/** @param {string} title @param {import("./charts.js").Chart} chart @param {string} basis */
export function chartTools(title, chart, basis) {
  const whole = () =>
    titled(chart, [title, [outline.title, basis, ...activeFilters()].join(" / ")]);
  const savePng = () =>
    chartCanvas(whole(), CHART_MARGIN).toBlob((png) => png && download(png, title, "png"));
  const saveSvg = () => {
    const text = new XMLSerializer().serializeToString(chartSvg(whole(), CHART_MARGIN));
    // biome-ignore lint/suspicious/noControlCharactersInRegex: XML can't hold them
    download(new Blob([text.replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, " ")]), title, "svg");
  };
  return h("div", { class: "tools" }, button("PNG", savePng), button("SVG", saveSvg));
}

/**
 * `title` goes onto the exported picture, with `basis`, which says what was counted.
 * @param {string} heading @param {string} title @param {import("./charts.js").Chart} chart
 * @param {string} basis @param {import("./dom.js").Content[]} content
 */
export function chartCard(heading, title, chart, basis, ...content) {
  return card(heading, chartTools(title, chart, basis), figure(chart, title), content);
}

/**
 * @param {string} heading @param {string} title @param {import("./source.js").Question} question
 * @param {HTMLElement} table @param {import("./dom.js").Content[]} content
 */
export function tableCard(heading, title, question, table, ...content) {
  return card(heading, tableTools(title, question, table), table, content);
}
