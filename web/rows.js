// A table of causes, effects or requests, under its Pareto chart and its suggested merges.
import { paretoChart } from "./charts.js";
import { h } from "./dom.js";
import { correct, Ticks } from "./edits.js";
import { percent, t, termOr, whole } from "./language.js";
import { here, place, there } from "./route.js";
import { dropRows, mergeRows, rowDetail } from "./row.js";
import { ask, canAsk, snapshot, tableOf } from "./source.js";
import { chartCard, tableCard } from "./takeout.js";
import {
  bar,
  button,
  countLink,
  dataTable,
  emptyNote,
  excerpt,
  nameCell,
  note,
  numberCell,
  reportsAddress,
} from "./widgets.js";

/** @typedef {import("./source.js").Row} Row */
/** @typedef {import("./row.js").Sheet} Sheet */
/**
 * What a table is about. `row` leads down to the causes of a cause.
 * @typedef {{ topic: string, event?: string | string[], outcome?: string[], settings?: any, explained?: number, row?: string[] }} Subject
 */

const FIRST_ROWS = 20;
const SHOWN_SUGGESTIONS = 3;

/** The member that names a row. @param {Subject} subject */
export function rowKind({ topic, event, outcome, settings }) {
  if (topic !== "causes") return topic === "effects" ? "effect" : "request";
  if (!event && !outcome) return "outcome";
  return settings ? "setting" : "cause";
}

/** @param {Subject} subject */
export function rowsQuestion(subject) {
  return { ...subject, top: Number(place.values.get("top")) || FIRST_ROWS };
}

/** The reports of a row; "" is the row of those that tell none. */
function ofRow(/** @type {Subject} */ subject, /** @type {string} */ name) {
  return { ...subject, row: [...(subject.row ?? []), name] };
}

/** The rows that are some report's main one. @param {Subject} subject @param {Row[]} rows */
export function namedRows(subject, rows) {
  const kind = rowKind(subject);
  const address = (/** @type {string} */ name) =>
    snapshot ? undefined : reportsAddress(ofRow(subject, name), name);
  return rows
    .filter((row) => row[kind] != null && row.documents)
    .map((row) => /** @type {any} */ ({ ...row, name: row[kind], href: address(row[kind]) }));
}

/** @param {Sheet} sheet @param {Row[]} merges */
function suggestions({ subject, scope }, merges) {
  const items = merges.slice(0, SHOWN_SUGGESTIONS).map(({ row, into, documents }) => {
    const edit = { kind: "merge", scope, item: [into, row] };
    return h(
      "li",
      {},
      h(
        "span",
        {},
        h("b", {}, row),
        " (",
        countLink(documents, ofRow(subject, row), row),
        ") → ",
        h("b", {}, into),
      ),
      button(t("accept"), () => correct({ ...edit, name: into }, t("merged", 2, into))),
      button(t("reject"), () => correct({ ...edit, kind: "apart" }, t("rejected"))),
    );
  });
  const heading = h("h2", {}, t("suggestions"));
  return items.length > 0 && h("section", { class: "suggestions" }, heading, h("ul", {}, items));
}

/** @param {Sheet} sheet */
function rowTicks(sheet) {
  return new Ticks(sheet.scope, (names) => [
    button(t(names.length > 1 ? "merge" : "rename"), () => mergeRows(sheet, names), "primary"),
    button(t("drop"), () => dropRows(sheet, names)),
  ]);
}

/** @param {Sheet} sheet @param {Row} row @param {number} most @param {Ticks} ticks */
async function rowLines(sheet, row, most, ticks) {
  const { name, documents, evidence } = row;
  const open = place.values.get("open") === name;
  const href = here({ open: open ? null : name });
  const causes = { topic: "causes", event: name };
  const leadsOn = rowKind(sheet.subject) === "outcome" && canAsk(causes);
  const line = h(
    "tr",
    { class: open && "open" },
    h("td", { class: "aside tick" }, !snapshot && ticks.box(name, "")),
    nameCell(
      h("a", { href, class: "value name", "aria-expanded": String(open) }, name),
      leadsOn &&
        h("a", { href: there("causes", { event: name }), class: "onward" }, t("seeCauses")),
      evidence?.[0] && !open && excerpt(evidence[0]),
    ),
    numberCell(countLink(documents, ofRow(sheet.subject, name), name)),
    h("td", { class: "aside bars" }, bar(documents / most)),
    numberCell(percent(row.share)),
    numberCell(percent(row.cumulative)),
  );
  const detail = open && h("td", { colspan: 6 }, await rowDetail(sheet, row, name));
  return [line, detail && h("tr", { class: "aside" }, detail)];
}

/** @param {import("./dom.js").Content} name @param {Node} count @param {number | null} share */
function closingLine(name, count, share, kind = "rest") {
  const [tick, bars] = ["tick", "bars"].map((each) => h("td", { class: `aside ${each}` }));
  const cells = [tick, nameCell(name), numberCell(count), bars, numberCell(percent(share))];
  return h("tr", { class: kind }, cells, numberCell());
}

/** The rows that are not listed, the reports that tell none, and the sum. */
function closingLines(
  /** @type {Subject} */ subject,
  /** @type {import("./source.js").Answer} */ answer,
  title = "",
) {
  const last = tableOf(answer, "rows").rows.at(-1) ?? {};
  const none = termOr(`none.${rowKind(subject)}`);
  const { others, others_share } = answer.totals;
  const href = here({ top: 3 * rowsQuestion(subject).top });
  const more = !snapshot && h("a", { href, class: "onward" }, t("showMore"));
  const rest = h("span", { class: "value" }, t("others"));
  const restCount = snapshot
    ? countLink(others, null, "")
    : h("a", { href, class: "count" }, whole(others ?? 0));
  return [
    others > 0 && closingLine([rest, more], restCount, others_share),
    closingLine(none, countLink(last.documents, ofRow(subject, ""), none), last.share),
    closingLine(t("total"), countLink(last.of, subject, title), 1, "total"),
  ];
}

/** @param {Subject} subject @param {string} title */
export async function rowsView(subject, title) {
  const answer = await ask(rowsQuestion(subject));
  if (answer.totals.missing_row) return emptyNote(t("rowGone", answer.totals.missing_row));
  const all = tableOf(answer, "rows").rows;
  if (!all.length) return emptyNote(t("noReports"));
  const rows = namedRows(subject, all);
  const sheet = { subject, scope: answer.totals.scope, names: rows.map((row) => row.name) };
  const ticks = rowTicks(sheet);
  const lines = await Promise.all(
    rows.map((row) => rowLines(sheet, row, rows[0].documents, ticks)),
  );
  const kind = rowKind(subject);
  const headings = [
    null,
    termOr(kind),
    `#${t("reports")}`,
    null,
    `#${t("share")}`,
    `#${t("cumulative")}`,
  ];
  const table = dataTable(headings, [lines, closingLines(subject, answer, title)], "rows");
  const open = place.values.get("open");
  return [
    open &&
      !sheet.names.includes(open) &&
      emptyNote(t(answer.totals.others ? "rowUnlisted" : "rowGone", open)),
    rows.length > 1 &&
      chartCard(t("pareto"), title, paretoChart(rows), t("reportCount", all[0].of)),
    suggestions(sheet, tableOf(answer, "merges").rows),
    tableCard(t("table"), title, subject, table, note(t("tableNote", termOr(kind).toLowerCase()))),
    ticks.bar,
  ];
}
