// The front page with the main outcomes, and the list of them beside every table of causes.
import { barChart, figure } from "./charts.js";
import { failure } from "./dialogs.js";
import { h } from "./dom.js";
import { activeFilters, chooseConditions, viewHeader } from "./filters.js";
import { t, whole } from "./language.js";
import { fromForm, go, place, there } from "./route.js";
import { namedRows, rowsQuestion } from "./rows.js";
import { ask, columnsFor, outline, snapshot, tableOf } from "./source.js";
import { chartTools } from "./takeout.js";
import { button, card, countLink, emptyNote, note, searchBox, tabs } from "./widgets.js";

/** @typedef {import("./rows.js").Subject} Subject */

const LISTED_OUTCOMES = 14;
const LISTED_VALUES = 12;
const FRONT_TABLES = 6;
const FRONT_EVENTS_AFTER_VALUES = 4;
const FRONT_ROWS = 6;
const FRONT_CHART_WIDTH = 420;

/** How long the front page waits for its tables before it shows without them. */
const FRONT_PATIENCE_MS = 60;

let listed = { data: "", choice: "", subjects: /** @type {Subject[]} */ ([]) };

/** @param {Subject} subject */
export function subjectName({ event, outcome }) {
  return [event ?? outcome ?? []].flat().join("|").replaceAll("|", t("or"));
}

/** @param {Subject} subject */
function subjectAddress({ event, outcome }) {
  return there("causes", { event, outcome });
}

/** The subjects of the tables that a snapshot holds. */
function heldSubjects() {
  const isSubject = (/** @type {string[]} */ [name, value]) =>
    name === "event" || name === "outcome" || (name === "topic" && value === "causes");
  return (snapshot?.answers ?? [])
    .filter(({ question }) => question.length > 1 && question.every(isSubject))
    .map(({ question }) => fromForm(String(new URLSearchParams(question))))
    .map(({ event, outcome }) => /** @type {Subject} */ ({ topic: "causes", event, outcome }));
}

/**
 * The events that the reports most often end in. Finding them reads every report, so they stay put
 * while one of them is worked on.
 * @param {boolean} isFront
 */
export async function mainSubjects(isFront) {
  if (snapshot) return heldSubjects();
  const data = `${place.values.get("base")} ${outline.documents}`;
  const edits = outline.edits.filter(({ scope }) => scope === "[outcomes]" || scope === "[all]");
  const choice = JSON.stringify([activeFilters(), edits]);
  if (listed.data !== data || (isFront && listed.choice !== choice)) {
    const subject = { topic: "causes" };
    const { rows } = tableOf(await ask({ ...subject, top: LISTED_OUTCOMES }), "rows");
    const subjects = namedRows(subject, rows).map(({ name }) => ({ ...subject, event: name }));
    listed = { data, choice, subjects };
  }
  return listed.subjects;
}

/** The values of each column that the user called an outcome. */
function columnSubjects() {
  return outline.fields
    .filter((field) => columnsFor("outcome").includes(field.name))
    .map(({ name, values }) => ({
      name,
      subjects: values
        .slice(0, LISTED_VALUES)
        .map(({ value }) => ({ topic: "causes", outcome: [`${name}=${value}`] })),
    }));
}

/** @param {Subject} current @param {Subject[]} subjects */
export function sidebar(current, subjects) {
  const list = (/** @type {Subject[]} */ items, skipped = 0) => {
    const links = items.map((subject) => ({
      label: subjectName(subject).slice(skipped),
      href: subjectAddress(subject),
      current: subjectName(subject) === subjectName(current),
    }));
    return tabs(links, "list");
  };
  const byColumn = async () => {
    const outcome = await chooseConditions(t("columnOutcome"), [], columnsFor("outcome")[0]);
    if (outcome?.length) go(there("causes", { outcome }));
  };
  const search = (/** @type {string} */ text) => go(there("causes", { event: text || null }));
  return h(
    "aside",
    { class: "sidebar" },
    !snapshot && searchBox(t("searchEvent"), "", search),
    columnSubjects().map(({ name, subjects }) => [
      h("h2", {}, name),
      list(subjects, name.length + 1),
    ]),
    h("h2", {}, t("mainOutcomes")),
    list(subjects),
    h("a", { href: there("causes", { all: 1 }), class: "onward" }, t("allOutcomes")),
    !snapshot && outline.fields.length > 0 && button(t("columnOutcome"), byColumn),
  );
}

/** @param {Subject} subject */
async function frontCard(subject) {
  const answer = await ask(rowsQuestion(subject));
  const rows = namedRows(subject, tableOf(answer, "rows").rows).slice(0, FRONT_ROWS);
  const [name, href, { documents }] = [
    subjectName(subject),
    subjectAddress(subject),
    answer.totals,
  ];
  if (!rows.length) return card(name, null, emptyNote(t(documents ? "none.cause" : "noReports")));
  const bars = rows.map((row) => ({ ...row, value: row.documents, text: whole(row.documents) }));
  const [title, chart] = [t("title.causes", name), barChart(bars, FRONT_CHART_WIDTH)];
  const count = h("small", {}, countLink(documents, subject, name), t("reportsUnit", documents));
  return card(
    [h("a", { href }, name), " ", count],
    chartTools(title, chart, t("reportCount", documents)),
    figure(chart, title),
    h("p", {}, h("a", { href, class: "onward" }, t("wholeTable"))),
  );
}

/** One at a time, so that a click elsewhere waits for one table at most. */
async function fillCards(/** @type {HTMLElement} */ holder, /** @type {Subject[]} */ subjects) {
  const address = location.hash;
  for (const [i, subject] of subjects.entries()) {
    if (location.hash !== address) return;
    holder.children[i].replaceWith(await frontCard(subject).catch(failure));
  }
  holder.ariaBusy = "false";
}

/** @param {Subject[]} subjects */
export async function frontPage(subjects) {
  const values = columnSubjects()[0]?.subjects.slice(0, FRONT_TABLES) ?? [];
  const events = subjects.slice(0, values.length ? FRONT_EVENTS_AFTER_VALUES : FRONT_TABLES);
  const shown = snapshot ? subjects : [...values, ...events];
  const blanks = shown.map((subject) => card(subjectName(subject), null));
  const holder = h("div", { class: "cards", "aria-busy": "true" }, blanks);
  const patience = new Promise((over) => setTimeout(over, FRONT_PATIENCE_MS));
  await Promise.race([fillCards(holder, shown), patience]);
  const header = viewHeader(t("frontTitle"), note(t("frontNote", FRONT_ROWS)));
  return [header, shown.length ? holder : emptyNote(t("noReports"))];
}
