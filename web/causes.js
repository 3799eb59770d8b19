// The page of one outcome with its tabs, and that of the requests.
import { failure } from "./dialogs.js";
import { h } from "./dom.js";
import { viewHeader } from "./filters.js";
import { frontPage, mainSubjects, sidebar, subjectName } from "./front.js";
import { t, termOr, whole } from "./language.js";
import { hasMeasures, measuresView } from "./measures.js";
import { here, place, there } from "./route.js";
import { rowsQuestion, rowsView } from "./rows.js";
import { ask, canAsk, tableOf } from "./source.js";
import { breakdownFields, breakdownView, trendSteps, trendView } from "./spread.js";
import { treeQuestion, treeView } from "./tree.js";
import { countLink, emptyNote, tabs } from "./widgets.js";

/** @typedef {import("./rows.js").Subject} Subject */
/** @typedef {import("./source.js").Answer} Answer */

const SHOWN_WORDINGS = 5;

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
  const subjects = await mainSubjects(!name);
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
