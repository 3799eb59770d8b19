// The panel of the reports behind a number, where each can be moved to another row.
import { askName, failure } from "./dialogs.js";
import { h } from "./dom.js";
import { correct, Ticks } from "./edits.js";
import { t, termOr } from "./language.js";
import { fromForm, here, place } from "./route.js";
import { rowKind, rowsQuestion } from "./rows.js";
import { ask, tableOf } from "./source.js";
import { tableTools } from "./takeout.js";
import { button, emptyNote, marked } from "./widgets.js";

/** @typedef {import("./source.js").Row} Row */
/** @typedef {{ kind: string, ticks: Ticks, move: (ids: string[], name?: string) => unknown }} Mover */

const REPORTS_PER_PAGE = 30;

/** The members of a report that are not its own columns. */
const OWN_MEMBERS =
  /^(document|source|text|parts?|wording|confidence|pairs|chain|(cause|effect)_span|(other_)?(cause|effect|setting|request|outcome|measure)s?)$/;

export function withoutReports() {
  return here({ reports: null, about: null, from: null });
}

/** @param {Row} report */
function reportText(report) {
  const spans = [report.cause_span, report.effect_span];
  return report.parts.map((/** @type {Row} */ part) =>
    h(
      "p",
      {},
      report.parts.length > 1 && h("span", { class: "part" }, part.column),
      marked(report.text, spans, part.begin, part.end),
    ),
  );
}

/** @param {Row} report */
function reportFields(report) {
  const cells = Object.entries(report).filter(([name, value]) => value && !OWN_MEMBERS.test(name));
  const items = cells.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", {}, items);
}

/** Its row, and the others that it tells as one-click corrections. */
function reportCodes(/** @type {Row} */ report, /** @type {Mover} */ { kind, move }) {
  const others = report[`other_${kind}s`].map((/** @type {string} */ name) =>
    button(`→ ${name}`, () => move([report.document], name)),
  );
  return h(
    "footer",
    {},
    h("strong", {}, report[kind] ?? termOr(`none.${kind}`)),
    others,
    button(t("move"), () => move([report.document])),
  );
}

/** @param {Row} report @param {Mover | null} mover */
function reportItem(report, mover) {
  const id = report.document;
  const source = report.source && report.source !== id && h("cite", {}, report.source);
  const name = h("cite", {}, id);
  return h(
    "article",
    {},
    h("header", {}, mover ? mover.ticks.box(id, name) : name, source),
    reportText(report),
    reportFields(report),
    mover && reportCodes(report, mover),
  );
}

/** @param {Record<string, string[]>} question @param {string} scope @returns {Mover} */
function makeMover(question, scope) {
  const { topic, event, outcome, settings, row = [] } = question;
  const subject = { topic: topic[0], event, outcome, settings, row: row.slice(0, -1) };
  const kind = rowKind(subject);
  /** @type {Mover["move"]} */
  const move = async (item, given) => {
    const { rows } = tableOf(await ask(rowsQuestion(subject)), "rows");
    const names = rows.map((each) => each[kind]).filter(Boolean);
    const name = given ?? (await askName(t("moveTitle", item.length), t("moveDo"), "", names));
    const message = t("moved", item.length, name || termOr(`none.${kind}`));
    if (name != null) await correct({ kind: "move", scope, name, item }, message);
  };
  const ticks = new Ticks(`${scope} ${place.values.get("reports")}`, (ids) => [
    button(t("move"), () => move(ids), "primary"),
    button(`→ ${termOr(`none.${kind}`)}`, () => move(ids, "")),
  ]);
  return { kind, ticks, move };
}

/** @param {number} from @param {number} shown @param {number} found */
function pager(from, shown, found) {
  const step = (/** @type {number} */ to, /** @type {string} */ text) =>
    h("a", { href: here({ from: Math.max(to, 0) || null }) }, text);
  return h(
    "nav",
    { class: "pager" },
    from > 0 && step(from - REPORTS_PER_PAGE, t("previous")),
    h("span", {}, t("reportRange", from + Math.min(shown, 1), from + shown, found)),
    from + shown < found && step(from + shown, t("next")),
  );
}

/** @param {Record<string, string[]>} question @param {string} title */
async function reportList(question, title) {
  const from = Number(place.values.get("from"));
  const listing = { ...question, documents: question.topic[0] === "documents" ? null : 1 };
  const top = question.topic[0] === "chains" ? question.top : REPORTS_PER_PAGE;
  const answer = await ask({ ...listing, top, skip: from });
  const { rows: all, found } = tableOf(answer, "documents");
  const rows = all.slice(0, REPORTS_PER_PAGE);
  if (!found) return emptyNote(t("reportsGone"));
  const mover = answer.totals.scope ? makeMover(question, answer.totals.scope) : null;
  const key = [
    h("mark", { class: "cause" }, t("cause")),
    h("mark", { class: "effect" }, t("effect")),
  ];
  return [
    h("div", { class: "lead" }, pager(from, rows.length, found), key, tableTools(title, listing)),
    rows.map((report) => reportItem(report, mover)),
    found > REPORTS_PER_PAGE && pager(from, rows.length, found),
    mover?.ticks.bar,
  ];
}

export async function reportsPanel() {
  const question = place.values.get("reports");
  if (!question) return null;
  const title = place.values.get("about") ?? "";
  const close = h("a", { href: withoutReports(), class: "close", "aria-label": t("close") }, "×");
  return h(
    "aside",
    { id: "reports", tabindex: -1, "aria-label": t("reportsOf", title) },
    h("header", {}, h("h2", {}, t("reportsOf", title)), close),
    await reportList(fromForm(question), title).catch(failure),
  );
}
