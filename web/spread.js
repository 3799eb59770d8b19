// How reports spread over the values of a column, and over time.
import { barChart, trendChart } from "./charts.js";
import { inPageWords } from "./dialogs.js";
import { h } from "./dom.js";
import { groupingFields, narrowedTo } from "./filters.js";
import { percent, t, termOr, whole } from "./language.js";
import { go, here, place } from "./route.js";
import { rowKind } from "./rows.js";
import { ask, canAsk, outline, snapshot, tableOf } from "./source.js";
import { chartCard, tableCard } from "./takeout.js";
import {
  card,
  countLink,
  cutNote,
  dataTable,
  emptyNote,
  nameCell,
  note,
  numberCell,
  reportsAddress,
  select,
} from "./widgets.js";

/** @typedef {import("./source.js").Row} Row */
/** @typedef {import("./rows.js").Subject} Subject */

const CROSSED_ROWS = 7;
const CHARTED_GROUPS = 20;

/** One report of two would be the longest bar. */
const FEWEST_CHARTED = 10;

/** The reports of the subject in one group. @param {Subject} subject @param {string} by */
function inGroup(subject, by, /** @type {string | null} */ group) {
  const where = narrowedTo(by, group);
  return where && { ...subject, where };
}

/** @param {Subject} subject @param {string} title @param {string} by @param {Row} row */
function describeGroup(subject, title, by, row) {
  const name = row.group ?? t("blank");
  const isNarrowed = subject.event || subject.outcome || subject.row?.length;
  const question = inGroup(isNarrowed ? subject : { ...subject, explained: 1 }, by, row.group);
  const about = `${title} / ${name}`;
  const href = question && row.documents && !snapshot ? reportsAddress(question, about) : undefined;
  const { documents, share, of, unusual, group } = row;
  return { name, group, documents, share, of, unusual, question, about, href };
}

/** @typedef {ReturnType<typeof describeGroup>} Group */

/** @param {boolean} unusual */
function unusualMark(unusual) {
  return unusual && h("span", { class: "unusual", title: t("unusualNote") }, "▲");
}

/**
 * A line for each group, so that any number of them fit a page. Columns are the largest rows.
 * @param {Subject} subject @param {string} by @param {Group[]} groups @param {Row[]} cells
 */
function crossTable(subject, by, groups, cells) {
  const kind = rowKind(subject);
  const names = subject.row?.length ? [] : [...new Set(cells.map((cell) => cell[kind]))];
  const counts = new Map(cells.map((cell) => [JSON.stringify([cell.group, cell[kind]]), cell]));
  const most = Math.max(...cells.map((cell) => (cell[kind] ? cell.documents : 0)));
  const crossed = (/** @type {Group} */ group, /** @type {string | null} */ name) => {
    const cell = counts.get(JSON.stringify([group.group, name]));
    if (!cell?.documents) return numberCell(h("span", { class: "zero" }, 0));
    const question = group.question && { ...group.question, explained: null, row: [name ?? ""] };
    const about = `${name ?? termOr(`none.${kind}`)} / ${group.name}`;
    const count = h("span", { class: "value" }, countLink(cell.documents, question, about));
    const element = numberCell(unusualMark(cell.unusual), count);
    element.title = percent(cell.share);
    if (name) element.style.setProperty("--heat", String(cell.documents / most));
    return element;
  };
  const lines = groups.map((group) => {
    const count = h(
      "span",
      { class: "value" },
      countLink(group.documents, group.question, group.about),
    );
    const all = inGroup({ topic: "causes" }, by, group.group);
    return h(
      "tr",
      {},
      nameCell(group.name),
      numberCell(unusualMark(group.unusual), count),
      numberCell(countLink(group.of, all, group.name)),
      numberCell(percent(group.share)),
      names.map((name) => crossed(group, name)),
    );
  });
  const numbers = [t("reports"), t("allReports"), t("ofAll")];
  const headings = [...numbers, ...names.map((name) => name ?? termOr(`none.${kind}`))];
  return dataTable(
    [termOr(`by.${by}`, ` ${by}`).trim(), ...headings.map((text) => `#${text}`)],
    lines,
    "cross",
  );
}

/** @param {Subject} subject @param {string} title @param {string} by */
async function spread(subject, title, by) {
  const question = { ...subject, by };
  const answer = await ask({ ...question, top: CROSSED_ROWS });
  const { rows, found } = tableOf(answer, "groups");
  const groups = rows.map((row) => describeGroup(subject, title, by, row));
  const heading = t("byField", termOr(`by.${by}`, by));
  const table = tableCard(
    t("table"),
    `${title} ${heading}`,
    question,
    crossTable(subject, by, groups, tableOf(answer, "cells").rows),
    cutNote(rows.length, found),
    note(!subject.row?.length && t("crossNote", CROSSED_ROWS), " ▲ ", t("unusualNote")),
    answer.totals.remark && note(inPageWords(answer.totals.remark)),
  );
  return { answer, groups, heading, table };
}

/** @param {Subject} subject */
export function breakdownFields(subject) {
  return groupingFields()
    .map((field) => field.name)
    .filter((by) => canAsk({ ...subject, by }));
}

/** @param {Subject} subject @param {string} title */
export async function breakdownView(subject, title) {
  const fields = breakdownFields(subject);
  const by = fields.find((name) => name === place.values.get("by")) ?? fields[0];
  const choices = fields.map((name) => [name, name]);
  const picker = select(t("column"), choices, by, (name) => go(here({ by: name })));
  const { groups, heading, table } = await spread(subject, title, by);
  const large = groups.filter((group) => group.of >= FEWEST_CHARTED);
  const charted = large.length > 1 ? large : groups;
  const bars = charted.slice(0, CHARTED_GROUPS).map(({ name, share, documents, of, href }) => {
    const text = `${percent(share)} (${whole(documents)}/${whole(of)})`;
    return { name, value: share ?? 0, text, href };
  });
  if (!bars.length) return emptyNote(t("noReports"));
  const below = [
    note(t("rateNote")),
    bars.length < groups.length &&
      note(t("chartedGroups", bars.length, groups.length, FEWEST_CHARTED)),
  ];
  return [
    h("label", { class: "picker" }, t("column"), picker),
    chartCard(heading, `${title} ${heading}`, barChart(bars), t("rateNote"), below),
    table,
  ];
}

/** @param {Subject} subject */
export function trendSteps(subject) {
  const steps = outline.period === "month" ? ["month", "year"] : ["year", "month"];
  return outline.period ? steps.filter((by) => canAsk({ ...subject, by })) : [];
}

/** @param {Subject} subject @param {string} title */
async function risingCard(subject, title) {
  const kind = rowKind(subject);
  const question = { ...subject, rising: 1 };
  const answer = await ask(question);
  const { since } = answer.totals;
  const during = (/** @type {Row} */ row, /** @type {string} */ sign) => {
    const condition = `${since.includes("-") ? "month" : "year"}${sign}${since}`;
    return { ...subject, row: [row[kind]], where: [...place.values.getAll("where"), condition] };
  };
  const lines = tableOf(answer, "rising").rows.map((row) =>
    h(
      "tr",
      {},
      nameCell(row[kind]),
      h("td", {}, t(row.earlier_documents ? "rising" : "new")),
      numberCell(countLink(row.earlier_documents, during(row, "<"), row[kind])),
      numberCell(percent(row.earlier_rate)),
      numberCell(countLink(row.documents, during(row, ">="), row[kind])),
      numberCell(percent(row.rate)),
    ),
  );
  if (!lines.length) return card(t("risingTitle"), null, emptyNote(t("nothingRises")));
  const numbers = [t("earlier"), t("ofAll"), t("since", since), t("ofAll")];
  const headings = [termOr(kind), t("change"), ...numbers.map((text) => `#${text}`)];
  return tableCard(
    t("risingTitle"),
    `${title} ${t("risingTitle")}`,
    question,
    dataTable(headings, lines),
  );
}

/** @param {Subject} subject @param {string} title */
export async function trendView(subject, title) {
  const steps = trendSteps(subject);
  const by = steps.find((step) => step === place.values.get("step")) ?? steps[0];
  const choices = steps.map((step) => [step, termOr(`by.${step}`)]);
  const picker = select(t("step"), choices, by, (step) => go(here({ step })));
  const pick = steps.length > 1 && h("label", { class: "picker" }, t("step"), picker);
  const { answer, groups, heading, table } = await spread(subject, title, by);
  const periods = groups.filter((group) => group.group != null);
  if (!periods.length) return [pick, emptyNote(t("noReports"))];
  const verdict = termOr(`trend.${answer.totals.trend ?? 0}`);
  const rises = !subject.row?.length && canAsk({ ...subject, rising: 1 });
  return [
    pick,
    chartCard(heading, `${title} ${heading}`, trendChart(periods), verdict, note(verdict)),
    rises && (await risingCard(subject, title)),
    table,
  ];
}
