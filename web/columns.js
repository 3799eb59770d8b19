// The first rows of the dropped files, with a choice of what each column is for.
import { h } from "./dom.js";
import { t, termOr } from "./language.js";
import { checkbox, select } from "./widgets.js";

/** @typedef {import("./source.js").Row} Row */
/** @typedef {Map<string, string>} Uses by a column's name; "" keeps it for filters */
/** @typedef {{ sheet?: string, encoding?: string, unit?: string, repeats?: string, skip_bad?: string }} ReadOptions */

const USES = ["text", "cause", "measure", "outcome", "id", "date"];
const UNITS = ["", "line", "paragraph", "file"];
const ENCODINGS = ["UTF-8", "CP932", "EUC-JP", "UTF-16"];
const PREVIEWED_SOURCES = 5;

/**
 * Columns keep the use that they have in the base, and otherwise take the guess.
 * @param {Row[]} sources @param {{ name: string, use: string }[]} known @returns {Uses}
 */
export function firstUses(sources, known) {
  const columns = sources.filter((source) => source.is_table).flatMap((source) => source.columns);
  const before = new Map(known.map(({ name, use }) => [name, use]));
  const familiar = columns.some(({ name }) => before.get(name) === "text");
  return new Map(columns.map(({ name, use }) => [name, (familiar ? before.get(name) : use) ?? ""]));
}

/** The names of the columns for each use. @param {Uses} uses */
export function usesAsValues(uses) {
  const named = (/** @type {string} */ use) =>
    [...uses.keys()].filter((name) => uses.get(name) === use);
  return Object.fromEntries(USES.map((use) => [use, named(use)]));
}

/** Only one column can be the id, and one the date. @param {Uses} uses */
function setUse(uses, /** @type {string} */ name, /** @type {string} */ use) {
  for (const [other, its] of uses) {
    if (its === use && (use === "id" || use === "date")) uses.set(other, "");
  }
  uses.set(name, use);
}

/**
 * A line for each column, so that a wide sheet needs no scrolling.
 * @param {Row} source @param {Uses} uses @param {() => void} changed
 */
function columnLines(source, uses, changed) {
  const choices = ["", ...USES].map((use) => [use, termOr(`use.${use}`)]);
  return source.columns.map((/** @type {Row} */ { name }, /** @type {number} */ i) => {
    const choose = (/** @type {string} */ use) => {
      setUse(uses, name, use);
      changed();
    };
    const cells = source.rows.map((/** @type {Row} */ row) => row.cells[i]).filter(Boolean);
    const samples = [0, 1, 2].map((k) => h("td", { class: "sample" }, h("span", {}, cells[k])));
    const menu =
      source.is_table && h("td", {}, select(name, choices, uses.get(name) ?? "", choose));
    return h("tr", { "data-use": uses.get(name) }, h("th", { scope: "row" }, name), menu, samples);
  });
}

/** Sources with the same columns are shown once. @param {Row[]} sources @param {Uses} uses */
export function columnTables(sources, uses, /** @type {() => void} */ changed) {
  const header = (/** @type {Row} */ source) =>
    JSON.stringify(source.columns.map((/** @type {Row} */ { name }) => name));
  const kinds = [...new Set(sources.map(header))].slice(0, PREVIEWED_SOURCES);
  return kinds.map((kind) => {
    const alike = sources.filter((source) => header(source) === kind);
    const headings = [t("column"), alike[0].is_table && t("use")].filter(Boolean);
    const head = h(
      "tr",
      {},
      headings.map((text) => h("th", {}, text)),
      h("th", { colspan: 3 }, t("firstRows")),
    );
    const table = h(
      "table",
      { class: "columns" },
      h("thead", {}, head),
      h("tbody", {}, columnLines(alike[0], uses, changed)),
    );
    const names = alike.map((source) => source.source).join(t("comma"));
    return [h("h3", {}, names), h("div", { class: "scroller" }, table)];
  });
}

/**
 * @param {ReadOptions} options @param {string[]} sheets @param {boolean} open
 * @param {boolean} hasPlainText @param {() => unknown} reread
 */
export function readOptions(options, sheets, hasPlainText, open, reread) {
  /** @type {(name: keyof ReadOptions, label: string, choices: string[][], after?: () => unknown) => Node} */
  const menu = (name, label, choices, after) => {
    const choose = (/** @type {string} */ value) => {
      options[name] = value || undefined;
      after?.();
    };
    return h(
      "label",
      { class: "picker" },
      label,
      select(label, choices, options[name] ?? "", choose),
    );
  };
  const plain = (/** @type {string[]} */ values) => values.map((value) => [value, value]);
  const repeats = [
    ["", t("automatic")],
    ["replace", t("--repeats replace")],
    ["keep", t("--repeats keep")],
  ];
  const skip = (/** @type {boolean} */ on) => {
    options.skip_bad = on ? "1" : undefined;
    reread();
  };
  return h(
    "details",
    { open: open || sheets.length > 1 || Object.values(options).some(Boolean) },
    h("summary", {}, t("readOptions")),
    sheets.length > 0 &&
      menu("sheet", t("--sheet"), [["", t("allSheets")], ...plain(sheets)], reread),
    menu("encoding", t("--encoding"), [["", t("automatic")], ...plain(ENCODINGS)], reread),
    hasPlainText &&
      menu(
        "unit",
        t("--unit"),
        UNITS.map((unit) => [unit, termOr(`unit.${unit}`, t("automatic"))]),
        reread,
      ),
    menu("repeats", t("--repeats"), repeats),
    checkbox(t("--skip-bad"), Boolean(options.skip_bad), skip),
  );
}
