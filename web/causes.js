// The front page with the main outcomes, the page of one outcome, and that of the requests.
import { barChart } from "./charts.js";
import { failure } from "./dialogs.js";
import { h } from "./dom.js";
import { chooseConditions, filterBar } from "./filters.js";
import { t, termOr, whole } from "./language.js";
import { hasMeasures, measuresView } from "./measures.js";
import { fromForm, go, here, place, there } from "./route.js";
import { namedRows, rowsQuestion, rowsView } from "./rows.js";
import { ask, canAsk, columnsFor, outline, snapshot, tableOf } from "./source.js";
import { breakdownFields, breakdownView, trendSteps, trendView } from "./spread.js";
import { chartCard } from "./takeout.js";
import { treeQuestion, treeView } from "./tree.js";
import { button, countLink, emptyNote, note, searchBox, tabs } from "./widgets.js";

/** @typedef {import("./rows.js").Subject} Subject */
/** @typedef {import("./source.js").Answer} Answer */

const LISTED_OUTCOMES = 14;
const FRONT_TABLES = 6;
const FRONT_ROWS = 6;
const LISTED_VALUES = 12;
const SHOWN_WORDINGS = 5;

/** @param {Subject} subject */
function subjectName({ event, outcome }) {
  return [event ?? outcome ?? []].flat().join("|").replaceAll("|", t("or"));
}

/** @param {Subject} subject */
function subjectAddress({ event, outcome }) {
  return there("causes", { event, outcome });
}

/** The events that the reports most often end in, or the tables that a snapshot holds. */
async function mainSubjects() {
  if (snapshot) {
    const questions = snapshot.answers.map(({ question }) =>
      fromForm(String(new URLSearchParams(question))),
    );
    return questions
      .filter(
        ({ topic, event, outcome, top, evidence, ...rest }) =>
          topic[0] === "causes" && (event || outcome) && !Object.keys(rest).length,
      )
      .map(({ event, outcome }) => /** @type {Subject} */ ({ topic: "causes", event, outcome }));
  }
  const subject = { topic: "causes" };
  const { rows } = tableOf(await ask({ ...subject, top: LISTED_OUTCOMES }), "rows");
  return namedRows(subject, rows).map(
    ({ name }) => /** @type {Subject} */ ({ ...subject, event: name }),
  );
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
function sidebar(current, subjects) {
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

/** @param {string} title @param {import("./dom.js").Content[]} content */
export function viewHeader(title, ...content) {
  return h("header", { class: "view" }, h("div", {}, h("h1", {}, title), filterBar()), content);
}

/** @param {Subject} subject */
async function frontCard(subject) {
  const answer = await ask(rowsQuestion(subject));
  const rows = namedRows(subject, tableOf(answer, "rows").rows).slice(0, FRONT_ROWS);
  const bars = rows.map(({ name, documents, href }) => ({
    name,
    value: documents,
    text: whole(documents),
    href,
  }));
  if (!bars.length) return null;
  const [name, basis] = [subjectName(subject), t("reportCount", answer.totals.documents)];
  const href = subjectAddress(subject);
  const onward = h("p", {}, h("a", { href, class: "onward" }, t("wholeTable")));
  const element = chartCard("", t("title.causes", name), barChart(bars, 420), basis, onward);
  element
    .querySelector("h2")
    ?.append(
      h("a", { href }, name),
      " ",
      h(
        "small",
        {},
        countLink(answer.totals.documents, subject, name),
        t("reportsUnit", answer.totals.documents),
      ),
    );
  return element;
}

/** @param {Subject[]} subjects */
async function frontPage(subjects) {
  const first = columnSubjects()[0]?.subjects ?? [];
  const shown = snapshot
    ? subjects
    : [
        ...first.slice(0, FRONT_TABLES),
        ...subjects.slice(0, first.length ? FRONT_TABLES - 2 : FRONT_TABLES),
      ];
  const cards = (await Promise.all(shown.map(frontCard))).filter(Boolean);
  return [
    viewHeader(t("frontTitle"), note(t("frontNote", FRONT_ROWS))),
    cards.length ? h("div", { class: "cards" }, cards) : emptyNote(t("noReports")),
  ];
}

/** What was counted as the event, and what could be added to it. */
function countedWordings(/** @type {Subject} */ subject, /** @type {Answer} */ answer) {
  const { rows, found } = tableOf(answer, "counted");
  const most = place.values.has("counted") ? rows.length : SHOWN_WORDINGS;
  const counted = rows
    .slice(0, most)
    .map(({ text, documents }) =>
      h("span", {}, text, " ", countLink(documents, { ...subject, wording: text }, text)),
    );
  const near = tableOf(answer, "near").rows.map(({ text, documents }) => {
    const event = rows.length ? `${subject.event}|${text}` : text;
    return h(
      "a",
      { href: there("causes", { event }), class: "chip" },
      `＋ ${text} ${whole(documents)}`,
    );
  });
  const href = most < rows.length && here({ counted: "all" });
  const rest = found > most && h("a", { href }, t("andMore", found - most));
  return [
    counted.length > 0 && h("p", { class: "counted" }, h("b", {}, t("counted")), counted, rest),
    near.length > 0 && h("p", { class: "counted near" }, h("b", {}, t("near")), near),
  ];
}

/** @typedef {{ subject: Subject, name: string, title: string, documents: number }} Topic */

/** @type {Record<string, { has: (subject: Subject) => unknown, draw: (topic: Topic) => any }>} */
const SUBJECT_TABS = {
  table: { has: () => true, draw: ({ subject, title }) => rowsView(subject, title) },
  tree: {
    has: (subject) => (subject.event || subject.outcome) && canAsk(treeQuestion(subject)),
    draw: ({ subject, name, documents }) => treeView(subject, name, documents),
  },
  measures: { has: hasMeasures, draw: ({ subject, title }) => measuresView(subject, title) },
  by: {
    has: (subject) => breakdownFields(subject).length,
    draw: ({ subject, name }) => breakdownView(subject, name),
  },
  trend: {
    has: (subject) => trendSteps(subject).length,
    draw: ({ subject, name }) => trendView(subject, name),
  },
  settings: {
    has: (subject) => subject.event && canAsk({ ...subject, settings: 1 }),
    draw: ({ subject, name }) => rowsView({ ...subject, settings: 1 }, t("title.settings", name)),
  },
  effects: {
    has: (subject) => subject.event && canAsk({ ...subject, topic: "effects" }),
    draw: ({ subject, name }) =>
      rowsView({ ...subject, topic: "effects" }, t("title.effects", name)),
  },
};

/** The table of a row's own causes or effects. @param {Subject} subject @param {string[]} row */
async function deeperPage(subject, row) {
  const topic = place.values.get("tab") === "effects" ? "effects" : "causes";
  const title = termOr(`title.${topic}`, "", row[row.length - 1]);
  const trail = [subjectName(subject), ...row.slice(0, -1)].map((name, i) => [
    h("a", { href: here({ under: row.slice(0, i), open: row[i], top: null }) }, name),
    " › ",
  ]);
  const header = viewHeader(title, h("p", { class: "counted" }, trail, row.at(-1)));
  return [header, await rowsView({ ...subject, topic, row }, title)];
}

/** @param {Subject} subject @param {string} name @param {string} title */
async function subjectPage(subject, name, title) {
  const answer = await ask(rowsQuestion(subject));
  const { documents = 0, of } = answer.totals;
  const wordings = countedWordings(subject, answer);
  if (!documents) return [viewHeader(title, wordings), emptyNote(t("eventGone", name))];
  const offered = Object.keys(SUBJECT_TABS).filter((tab) => SUBJECT_TABS[tab].has(subject));
  const shown = offered.find((tab) => tab === place.values.get("tab")) ?? offered[0];
  const links = offered.map((tab) => ({
    label: termOr(`tab.${tab}`),
    href: here({ tab, open: null, top: null, reports: null, about: null }),
    current: tab === shown,
  }));
  const sum = h(
    "p",
    { class: "sum" },
    countLink(documents, subject, name),
    documents === of ? t("reportsInAll", of) : t("reportsOutOf", documents, of),
  );
  const content = SUBJECT_TABS[shown].draw({ subject, name, title, documents }).catch(failure);
  return [
    viewHeader(termOr(`title.${shown}`, title, name), sum, wordings),
    tabs(links),
    await content,
  ];
}

export async function causesView() {
  const outcome = place.values.getAll("outcome");
  const event = place.values.get("event") ?? undefined;
  const subject = { topic: "causes", event, outcome: outcome.length ? outcome : undefined };
  const [name, under] = [subjectName(subject), place.values.getAll("under")];
  const subjects = await mainSubjects();
  const page = () => {
    if (name && under.length) return deeperPage(subject, under);
    if (name) return subjectPage(subject, name, t("title.causes", name));
    if (place.values.has("all")) return subjectPage(subject, t("allReports"), t("title.outcomes"));
    return frontPage(subjects);
  };
  const content = await page().catch((error) => [viewHeader(name), failure(error)]);
  return h("div", { class: "split" }, sidebar(subject, subjects), h("div", {}, content));
}

export function requestsView() {
  return subjectPage({ topic: "requests" }, t("title.requests"), t("title.requests"));
}
