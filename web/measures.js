// The countermeasures that were taken against each cause.
import { h } from "./dom.js";
import { t } from "./language.js";
import { ask, canAsk, columnsFor, snapshot, tableOf } from "./source.js";
import { tableCard } from "./takeout.js";
import { bar, countLink, dataTable, emptyNote, note, numberCell } from "./widgets.js";

/** @typedef {import("./rows.js").Subject} Subject */

const MEASURED_CAUSES = 12;
const MEASURES_OF_EACH = 4;
const MEASURES_OF_ONE = 15;

/** @param {Subject} subject */
export function hasMeasures(subject) {
  const suits =
    subject.topic === "causes" && !subject.settings && (subject.event || subject.outcome);
  return (
    Boolean(suits) &&
    (snapshot ? canAsk({ ...subject, measures: 1 }) : columnsFor("measure").length > 0)
  );
}

/** With a row in the subject, only that cause's. @param {Subject} subject @param {string} title */
export async function measuresView(subject, title) {
  const question = { ...subject, measures: 1 };
  const { rows } = tableOf(await ask({ ...question, top: MEASURED_CAUSES }), "rows");
  const most = subject.row?.length ? MEASURES_OF_ONE : MEASURES_OF_EACH;
  let position = 0;
  const lines = rows.map((row, i) => {
    position = i && rows[i - 1].cause === row.cause ? position + 1 : 0;
    if (position >= most && row.measure != null) return null;
    const [cause, measure] = [row.cause ?? t("none.cause"), row.measure ?? t("none.measure")];
    const reports = { ...subject, row: subject.row?.length ? subject.row : [row.cause ?? ""] };
    const taken = { ...reports, measure: row.measure ?? "", mentions: 1 };
    return h(
      "tr",
      { class: position > 0 && "continued" },
      h("th", { scope: "row", class: "repeated" }, h("span", {}, cause)),
      h("td", { class: "number repeated" }, countLink(row.of, reports, cause)),
      h("td", { class: row.measure == null && "rest" }, measure),
      numberCell(countLink(row.mentions, taken, `${cause} / ${measure}`)),
      h("td", { class: "aside bars" }, row.measure != null && bar(row.mentions / row.of)),
    );
  });
  if (!lines.length) return emptyNote(t("noReports"));
  const headings = [t("cause"), `#${t("reports")}`, t("measure"), `#${t("taken")}`, null];
  const table = dataTable(headings, lines, "measures");
  const cut = subject.row?.length
    ? t("measuresOfOne", most)
    : t("measuresOfEach", MEASURED_CAUSES, most);
  return tableCard(
    t("measuresTitle"),
    `${title} ${t("measuresTitle")}`,
    question,
    table,
    note(cut),
  );
}
